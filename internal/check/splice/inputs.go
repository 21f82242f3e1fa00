package splice

import (
	"cmp"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/template"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// holdsForOtherInputs reports whether an edited template still writes what it did,
// plus the intended change, under other inputs and other options of its engine.
func (p proof) holdsForOtherInputs(old, now *text.Text) bool {
	counterparts, ok := template.Counterparts(old, now)
	if !ok {
		return false
	}
	for pairs := range counterparts {
		if !p.holdsUnderAllOptions(pairs) {
			return false
		}
	}
	return true
}

// holdsUnderAllOptions compares each pair whose old side parses. The change was
// chosen by one reading of the priority fields around it, so the options must not
// move any of those to another mapping either.
func (p proof) holdsUnderAllOptions(pairs []template.Pair) bool {
	var first *trial
	for _, pair := range pairs {
		t := &trial{proof: p, gaps: len(pair.Old.Gaps(pair.Old.All()))}
		if !t.same(pair.Old, pair.Edited) {
			return false
		}
		if len(t.neighbours) == 0 {
			continue
		}
		first = cmp.Or(first, t)
		if first.gaps != t.gaps || !slices.EqualFunc(first.neighbours, t.neighbours, slices.Equal) {
			return false
		}
	}
	return true
}

// A trial compares one pair of renderings.
type trial struct {
	proof
	gaps int // in the old text; an option that joins a line to a placeholder adds one
	// neighbours has the keys that mention priority in each mapping that is changed.
	neighbours [][]text.Address
}

// same compares two texts, unless the old one is no mapping or list.
func (t *trial) same(old, now *text.Text) bool {
	before, err := source.Parse(old, source.Options{Template: true})
	if err != nil || !before.Root().Exists() || before.Root().IsScalar() {
		return true
	}
	after, err := source.Parse(now, source.Options{Template: true})
	if err != nil {
		return false
	}
	c := comparison{intents: t.intents, inPatch: t.inPatch, payloads: t.samePayload, changed: t.noteNeighbours}
	return c.same(before.Root(), after.Root(), nil)
}

func (t *trial) samePayload(old, now source.Node) (same, isPayload bool) {
	if old.Value() == now.Value() || !t.payloads[old.Address()] {
		return false, false
	}
	return t.same(old.Content(), now.Content()), true
}

func (t *trial) noteNeighbours(mapping source.Node) {
	var keys []text.Address
	for _, e := range mapping.Written() {
		if k8s.MentionsPriority([]byte(e.Name())) {
			keys = append(keys, e.Key.Address())
		}
	}
	t.neighbours = append(t.neighbours, keys)
}
