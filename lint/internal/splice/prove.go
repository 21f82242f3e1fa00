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
		want := slices.Concat(first, p.expect(old))
		// A block mapping that loses its last entry becomes null.
		return (now.IsMapping() || now.Empty()) && slices.EqualFunc(want, now.Written(), p.matches)
	case old.IsList():
		return now.IsList() && slices.EqualFunc(old.Items(), now.Items(), func(a, b source.Node) bool { return p.same(a, b, nil) })
	case p.before.Opened(old):
		return p.after.Opened(now) // the documents in it are compared as such
	case !old.Exists():
		return !now.Exists()
	default:
		return len(first) == 0 && now.IsScalar() && old.Value() == now.Value() && old.Quote() == now.Quote() && old.Display() == now.Display()
	}
}

// An expected entry has either a new value, or the old one's.
type expected struct {
	name  string
	value *source.Scalar
	old   source.Node
	first []expected
}

// expect returns the entries that a mapping should have once the intents are met.
func (p proof) expect(mapping source.Node) (want []expected) {
	for _, e := range mapping.Written() {
		own, kept := expected{name: e.Name(), old: e.Value}, true
		var following []expected
		for _, in := range p.intents[e.Key.Address()] {
			added := expected{name: in.name, value: &in.value}
			switch in.action {
			case set:
				own.value = &in.value
			case rename:
				own.name = in.name
			case remove:
				kept = false
			case follow:
				following = append(following, added)
			case precede:
				want = append(want, added)
			case begin:
				own.first = append(own.first, added)
			}
		}
		if kept {
			want = append(want, own)
		}
		want = append(want, following...)
	}
	return want
}

func (p proof) matches(want expected, got source.Entry) bool {
	if want.value != nil {
		return got.Name() == want.name && got.Value.Scalar() == *want.value
	}
	return got.Name() == want.name && p.same(want.old, got.Value, want.first)
}
