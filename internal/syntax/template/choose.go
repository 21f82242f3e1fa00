package template

import "slices"

// A selection is a set of branches whose conditions can all hold.
type selection struct {
	assumptions
	document *branch
	taken    map[*branch]bool
	decided  map[*choice]bool
}

func newSelection(document *branch) *selection {
	return &selection{
		assumptions: assumptions{truth: map[claim]bool{}, equal: map[string]string{}},
		document:    document,
		taken:       map[*branch]bool{document: true},
		decided:     map[*choice]bool{},
	}
}

// chooseMost takes the first wanted branch, whatever its conditions, and then all
// other wanted ones that fit.
func chooseMost(document *branch, wanted []*branch) map[*branch]bool {
	s := newSelection(document)
	s.force(wanted[0])
	return s.finish(wanted)
}

// finish takes the wanted branches that fit, and then the first that fits of each
// remaining choice.
func (s *selection) finish(wanted []*branch) map[*branch]bool {
	for _, b := range wanted {
		s.take(b)
	}
	for _, b := range s.document.members {
		if s.taken[b.parent] {
			s.take(b)
		}
	}
	return s.taken
}

// take adds b and the branches around it if they fit, and reports whether they do.
func (s *selection) take(b *branch) bool {
	path, ok := s.pathTo(b)
	if !ok {
		return false
	}
	settled := len(s.log)
	for _, b := range path {
		if !s.reach(b) {
			s.forget(settled)
			return false
		}
	}
	s.add(path)
	return true
}

// force adds b and the branches around it, even if their conditions contradict.
func (s *selection) force(b *branch) {
	path, _ := s.pathTo(b)
	for _, b := range path {
		s.reach(b)
	}
	s.add(path)
}

// skip takes no branch of a choice if that fits, and reports whether it does.
func (s *selection) skip(c *choice) bool {
	settled := len(s.log)
	if !s.passOver(c.branches) {
		s.forget(settled)
		return false
	}
	s.decided[c] = true
	return true
}

// pathTo returns the branches that have yet to be taken on the way to b, outermost
// first. It reports false if one of their choices has gone another way.
func (s *selection) pathTo(b *branch) (path []*branch, ok bool) {
	for ; !s.taken[b]; b = b.parent {
		if s.decided[b.choice] {
			return nil, false
		}
		path = append(path, b)
	}
	slices.Reverse(path)
	return path, true
}

func (s *selection) add(path []*branch) {
	for _, b := range path {
		s.taken[b] = true
		s.decided[b.choice] = true
	}
}

// reach assumes that the branches before b are passed over and that b is not.
func (s *selection) reach(b *branch) bool {
	earlier := b.choice.branches[:slices.Index(b.choice.branches, b)]
	return s.passOver(earlier) && s.assume(b.condition)
}

// passOver assumes that the condition of each branch is false.
func (s *selection) passOver(branches []*branch) bool {
	for _, b := range branches {
		if !s.assume(b.condition.not()) {
			return false
		}
	}
	return true
}
