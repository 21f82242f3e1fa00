package template

import "slices"

// assumptions are what one rendering takes to be true and false.
type assumptions struct {
	truth map[claim]bool
	equal map[string]string // the literal that a subject is known to equal
	log   []claim           // the claims in the order in which they were settled
}

// known returns the truth of c, if the assumptions settle it.
func (a *assumptions) known(c condition) (truth, ok bool) {
	truth, ok = a.knownClaim(c.claim)
	if !ok && len(c.parts) > 0 {
		truth, ok = a.knownAll(c.parts)
	}
	return truth != c.negated, ok
}

func (a *assumptions) knownClaim(c claim) (truth, ok bool) {
	if truth, ok := a.truth[c]; ok {
		return truth, true
	}
	if literal, ok := a.equal[c.subject]; ok && c.literal != "" {
		return literal == c.literal, true
	}
	return false, false
}

// knownAll returns the truth of a conjunction, if the assumptions settle it.
func (a *assumptions) knownAll(parts []condition) (truth, ok bool) {
	allKnown := true
	for _, part := range parts {
		truth, ok := a.known(part)
		if ok && !truth {
			return false, true
		}
		allKnown = allKnown && ok
	}
	return true, allKnown
}

// assume makes c true, and reports whether the earlier assumptions allow that.
func (a *assumptions) assume(c condition) bool {
	if c.subject == "" {
		return true
	}
	if truth, ok := a.known(c); ok {
		return truth
	}
	a.truth[c.claim] = !c.negated
	a.log = append(a.log, c.claim)
	if c.negated {
		// One part has to be false, so the first that can be is taken to be.
		return len(c.parts) == 0 || slices.ContainsFunc(c.parts, func(part condition) bool { return a.assume(part.not()) })
	}
	if c.literal != "" {
		a.equal[c.subject] = c.literal
	}
	for _, part := range c.parts {
		if !a.assume(part) {
			return false
		}
	}
	return true
}

// forget undoes all but the first n assumptions.
func (a *assumptions) forget(n int) {
	for _, c := range a.log[n:] {
		if a.truth[c] && c.literal != "" {
			delete(a.equal, c.subject)
		}
		delete(a.truth, c)
	}
	a.log = a.log[:n]
}
