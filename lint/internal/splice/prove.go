package splice

import (
	"errors"
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/lint/internal/carrier"
	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A Result is a set of plans, carried out on a unit and proved.
type Result struct {
	Edits    []text.Edit // to the unit's own bytes
	Rewrites []text.Rewrite
}

var errUnproved = errors.New("the edited text would not parse to the original plus the intended change")

// Apply carries out plans on the unit that was read as before. It parses the
// result again, through every layer and in every rendering, and returns an error
// unless that equals the original with just the intended changes.
func Apply(unit carrier.Unit, before *carrier.Reading, plans []*Plan) (Result, error) {
	all := text.Edits{}
	p := proof{before: before, intents: map[text.Address][]intent{}}
	for _, plan := range plans {
		if plan.err != nil {
			return Result{}, plan.err
		}
		if len(plan.Edits) == 0 {
			continue
		}
		all[plan.Text] = append(all[plan.Text], plan.Edits...)
		for _, in := range plan.intents {
			p.intents[in.at] = append(p.intents[in.at], in)
		}
	}
	edits, rewrites, err := all.Lift()
	if err != nil {
		return Result{}, err
	}
	p.after = unit.ReadAs(text.Apply(unit.Bytes(), edits))
	switch {
	case p.after.Limit != nil && before.Limit == nil:
		return Result{}, fmt.Errorf("the result %w", p.after.Limit)
	case len(p.after.Faults) > len(before.Faults), !slices.EqualFunc(before.Documents, p.after.Documents, p.sameDocument):
		return Result{}, errUnproved
	}
	return Result{edits, rewrites}, nil
}

type proof struct {
	before, after *carrier.Reading
	intents       map[text.Address][]intent
}

func (p proof) sameDocument(old, now carrier.Document) bool {
	return (old.NotJSON == nil) == (now.NotJSON == nil) && p.same(old.Root(), now.Root(), nil)
}

// same compares two nodes. The entries in first are expected at the start of now.
func (p proof) same(old, now source.Node, first []expected) bool {
	switch {
	case old.Anchor() != now.Anchor() || old.IsAlias() != now.IsAlias() || old.Tag() != now.Tag():
		return false
	case old.IsAlias():
		return true // what it refers to is compared where that is written
	case old.IsMapping():
		// A block mapping that loses its last entry becomes null.
		isMapping := now.IsMapping() || now.Empty()
		return isMapping && p.hasEntries(now, slices.Concat(first, p.expect(old)))
	case len(first) > 0:
		return old.Scalar().Type == source.Null && p.hasEntries(now, first)
	case old.IsList():
		return now.IsList() && slices.EqualFunc(old.Items(), now.Items(), p.sameItem)
	case p.before.Opened(old):
		return p.after.Opened(now) // the documents in it are compared as such
	case !old.Exists():
		return !now.Exists()
	default:
		return now.IsScalar() && old.Value() == now.Value() && old.Quote() == now.Quote() && old.Display() == now.Display()
	}
}

func (p proof) sameItem(old, now source.Node) bool { return p.same(old, now, nil) }

func (p proof) hasEntries(mapping source.Node, want []expected) bool {
	return slices.EqualFunc(want, mapping.Written(), p.matches)
}

// An expected entry has a new value, or the old one's, or only new entries.
type expected struct {
	name  string
	value *source.Scalar
	old   source.Node
	first []expected // the new entries at the start of its value
}

// expect returns the entries that a mapping should have once the intents are met.
func (p proof) expect(mapping source.Node) (want []expected) {
	for _, e := range mapping.Written() {
		own := expected{name: e.Name(), old: e.Value}
		kept := true
		var following []expected
		for _, in := range p.intents[e.Key.Address()] {
			switch in.action {
			case set:
				own.value = &in.value
			case rename:
				own.name = in.name
			case remove:
				kept = false
			case follow:
				following = append(following, expectNew(in.added)...)
			case precede:
				want = append(want, expectNew(in.added)...)
			case begin:
				own.first = append(own.first, expectNew(in.added)...)
			}
		}
		if kept {
			want = append(want, own)
		}
		want = append(want, following...)
	}
	return want
}

// expectNew returns the entries that the children of a new field should be read as.
func expectNew(parent *field) (want []expected) {
	for _, f := range parent.children {
		entry := expected{name: f.name, first: expectNew(f)}
		if f.value != nil {
			entry.value = &f.value.meaning
		}
		want = append(want, entry)
	}
	return want
}

func (p proof) matches(want expected, got source.Entry) bool {
	switch {
	case got.Name() != want.name:
		return false
	case want.value != nil:
		return got.Value.Scalar() == *want.value
	default:
		return p.same(want.old, got.Value, want.first)
	}
}
