package template

import (
	"slices"
	"sort"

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
}

// Without returns the rendering less the branch that holds an offset of its text.
// It reports false if there is no such branch, or if that mentions priority.
func (r Rendering) Without(offset int) (Rendering, bool) {
	if r.template == nil {
		return r, false
	}
	at, parts := r.Text.Outward(text.Span{Start: offset, End: offset}).Start, r.template.parts
	unwanted := parts[min(len(parts)-1, sort.Search(len(parts), func(i int) bool { return parts[i].End > at }))].branch
	if unwanted.choice == nil {
		return r, false
	}
	taken := map[*branch]bool{r.document: true}
	for _, b := range r.template.branches[r.document.id+1:] {
		taken[b] = r.taken[b] && taken[b.parent] && b != unwanted
		if r.taken[b] && !taken[b] && b.priority {
			return r, false
		}
	}
	return r.template.rendering(r.document, taken), true
}

func (tp *Template) rendering(document *branch, taken map[*branch]bool) Rendering {
	return Rendering{tp.render(document, taken), document.parent != nil, tp, document, taken}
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
// Complete is false if branches that mention priority had to be left out.
func (tp *Template) Renderings() (renderings []Rendering, complete bool) {
	members := map[*branch][]*branch{}
	for _, b := range tp.branches {
		members[b.document] = append(members[b.document], b)
	}
	complete = true
	for _, document := range tp.branches {
		if document.choice != nil {
			continue
		}
		// Branches that mention priority go first, so that they are seen together.
		wanted := slices.Concat(filter(members[document], true), filter(members[document], false))
		for count, size := 0, 0; len(wanted) > 0; count++ {
			if count >= fewest && size > budget {
				complete = complete && !wanted[0].priority
				break
			}
			taken := choose(document, members[document], wanted)
			r := tp.rendering(document, taken)
			renderings, size = append(renderings, r), size+r.Text.Within.End-r.Text.Within.Start
			wanted = slices.DeleteFunc(wanted, func(b *branch) bool { return taken[b] })
		}
	}
	return renderings, complete
}

func filter(branches []*branch, priority bool) []*branch {
	return slices.DeleteFunc(slices.Clone(branches), func(b *branch) bool { return b.priority != priority })
}

// A selection is a set of branches whose conditions can all hold.
type selection struct {
	facts
	taken   map[*branch]bool
	decided map[*choice]bool
}

// choose takes the first wanted branch, whatever its conditions, then all other
// wanted ones that fit, then the first that fits of each remaining choice.
func choose(document *branch, all, wanted []*branch) map[*branch]bool {
	s := selection{
		facts:   facts{truth: map[claim]bool{}, equal: map[string]string{}},
		taken:   map[*branch]bool{document: true},
		decided: map[*choice]bool{},
	}
	for i, b := range wanted {
		s.take(b, i == 0)
	}
	for _, b := range all {
		if s.taken[b.parent] {
			s.take(b, false)
		}
	}
	return s.taken
}

// take adds b and the branches around it, if they fit or if forced.
func (s *selection) take(b *branch, force bool) {
	var path []*branch
	for ; !s.taken[b]; b = b.parent {
		if s.decided[b.choice] {
			return
		}
		path = append(path, b)
	}
	settled := len(s.log)
	for _, b := range slices.Backward(path) {
		if !s.reach(b) && !force {
			s.forget(settled)
			return
		}
	}
	for _, b := range path {
		s.taken[b], s.decided[b.choice] = true, true
	}
}

// reach assumes that the branches before b are passed over and that b is not.
func (s *selection) reach(b *branch) bool {
	for _, earlier := range b.choice.branches {
		if earlier == b {
			break
		}
		if !s.assume(earlier.condition.not()) {
			return false
		}
	}
	return s.assume(b.condition)
}
