package template

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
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
// Where several branches mention priority, further renderings combine them in the
// other ways that their conditions allow.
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
	if len(relevant) < 2 || tp.mentionsOnlyClass(extent) {
		return selections, covered
	}

	for _, decisions := range combinations(document) {
		if !hasRoom() {
			break
		}
		s, _ := decide(document, decisions)
		selections = append(selections, s.finish(relevant))
	}
	return distinct(document, selections), covered
}

// mentionsOnlyClass reports whether all that a span says of priority is the key of the
// class, as in most charts. There is then no second field for it to disagree with.
func (tp *Template) mentionsOnlyClass(s text.Span) bool {
	data := bytes.ToLower(tp.bytes(s))
	return bytes.Count(data, []byte(k8s.NumberKey)) == bytes.Count(tp.bytes(s), []byte(k8s.ClassKey))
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
