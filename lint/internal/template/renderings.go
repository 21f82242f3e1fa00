package template

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A Rendering is what a template may write for one set of inputs.
type Rendering struct {
	Text *text.Text
	// Definition is set for the body of a named template or a macro.
	Definition bool

	template *Template
	document *branch
	taken    map[*branch]bool
	options  options
}

func (tp *Template) rendering(document *branch, taken map[*branch]bool, o options) Rendering {
	return Rendering{
		Text:       tp.render(document, taken, o),
		Definition: document.parent != nil,
		template:   tp,
		document:   document,
		taken:      taken,
		options:    o,
	}
}

// variant names a rendering among those of its template. Edits to literal text do
// not change it.
func variant(document *branch, taken map[*branch]bool, o options) string {
	var name []byte
	for _, b := range document.members {
		if taken[b] && b.id != 0 {
			name = strconv.AppendInt(append(name, ' '), int64(b.id), 10)
		}
	}
	if o != (options{}) {
		name = fmt.Append(name, o)
	}
	return string(name)
}

// Without returns the rendering to try next, if this one does not parse at an
// offset of its text. That is the rendering less the branch at that offset, unless
// the branch mentions priority. Failing that, it is the rendering under the options
// that trim most. It reports false if there is nothing left to try.
func (r Rendering) Without(offset int) (Rendering, bool) {
	tp := r.template
	if tp == nil {
		return r, false
	}
	unwanted := tp.branchAt(r.Text.Outward(text.At(offset)).Start)
	if taken, ok := r.takenWithout(unwanted); ok {
		return tp.rendering(r.document, taken, r.options), true
	}
	if tp.hasOptions && r.options != bothOptions {
		return tp.rendering(r.document, r.taken, bothOptions), true
	}
	return r, false
}

// takenWithout returns the branches of r less one and all within it. It reports
// false if those are a whole document, or mention priority.
func (r Rendering) takenWithout(unwanted *branch) (map[*branch]bool, bool) {
	if unwanted.isDocument() {
		return nil, false
	}
	taken := map[*branch]bool{r.document: true}
	for _, b := range r.document.members[1:] {
		taken[b] = r.taken[b] && taken[b.parent] && b != unwanted
		if r.taken[b] && !taken[b] && b.priority {
			return nil, false
		}
	}
	return taken, true
}

// A document gets renderings until they add up to budget bytes, and at least
// fewest of them. Only a very long else-if chain needs more.
const (
	budget = 4 << 20
	fewest = 16
)

// Renderings returns renderings that between them hold every branch. Each one
// takes as many new branches as their conditions allow together, so their
// number depends on the longest else-if chain and not on how many there are.
// A conditional that mentions priority is also left out of one, if the text
// around it does so too.
// Complete is false if branches that mention priority had to be left out.
func (tp *Template) Renderings() (renderings []Rendering, complete bool) {
	complete = true
	for _, document := range tp.branches {
		if !document.isDocument() {
			continue
		}
		selections, covered := tp.selections(document)
		for _, taken := range selections {
			renderings = append(renderings, tp.rendering(document, taken, options{}))
		}
		complete = complete && covered
	}
	return renderings, complete
}

// selections returns the branches that each rendering of a document takes, and
// reports whether all that mention priority are among them.
func (tp *Template) selections(document *branch) (selections []map[*branch]bool, covered bool) {
	extent := tp.extent(document)
	hasRoom := func() bool {
		return len(selections) < fewest || len(selections)*(extent.End-extent.Start) <= budget
	}
	// Branches that mention priority go first, so that they are seen together.
	relevant, others := byPriority(document.members)
	wanted := slices.Concat(relevant, others)
	for len(wanted) > 0 && hasRoom() {
		taken := chooseMost(document, wanted)
		selections = append(selections, taken)
		wanted = slices.DeleteFunc(wanted, func(b *branch) bool { return taken[b] })
	}
	covered = len(wanted) == 0 || !wanted[0].priority
	if len(relevant) < 2 {
		return selections, covered
	}

	seen := map[string]bool{}
	for _, taken := range selections {
		seen[variant(document, taken, options{})] = true
	}
	skippable := worthSkipping(document)
	for _, c := range skippable[:min(len(skippable), fewest)] {
		taken, ok := chooseAllBut(document, c, relevant)
		if name := variant(document, taken, options{}); ok && !seen[name] && hasRoom() {
			seen[name] = true
			selections = append(selections, taken)
		}
	}
	return selections, covered
}

func byPriority(branches []*branch) (mentioning, others []*branch) {
	for _, b := range branches {
		if b.priority {
			mentioning = append(mentioning, b)
		} else {
			others = append(others, b)
		}
	}
	return mentioning, others
}

// worthSkipping returns the conditionals with no else that hold some of a
// document's mentions of priority, but not all.
func worthSkipping(document *branch) (choices []*choice) {
	mentions := map[*branch]int{} // the branches at or under each that mention priority
	within := map[*choice]int{}
	for _, b := range slices.Backward(document.members) {
		if b.priority {
			mentions[b]++
		}
		mentions[b.parent] += mentions[b]
		within[b.choice] += mentions[b]
	}
	for _, b := range document.members[1:] {
		c := b.choice
		hasNoElse := b == c.branches[len(c.branches)-1] && b.condition.subject != ""
		if hasNoElse && within[c] > 0 && within[c] < mentions[document] {
			choices = append(choices, c)
		}
	}
	return choices
}
