package splice

import (
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/template"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A comparison checks that one tree is another with some intents met.
type comparison struct {
	intents map[text.Address][]intent
	inPatch bool // see [Plan.InPatch]
	// payloads judges two scalars if the old one holds documents, and reports whether it does.
	payloads func(old, now source.Node) (same, isPayload bool)
	// changed, if set, is called for each old mapping that an intent changes.
	changed func(mapping source.Node)
}

// same compares two nodes. The entries in first are expected at the start of now.
func (c comparison) same(old, now source.Node, first []expected) bool {
	switch {
	case old.Anchor() != now.Anchor() || old.IsAlias() != now.IsAlias() || old.Tag() != now.Tag():
		return false
	case old.IsAlias():
		return true // what it refers to is compared where that is written
	case old.IsMapping():
		if c.changed != nil && (len(first) > 0 || slices.ContainsFunc(old.Written(), c.isChanged)) {
			c.changed(old)
		}
		// A block mapping that loses its last entry becomes null.
		isMapping := now.IsMapping() || (now.Empty() && !c.inPatch)
		return isMapping && c.hasEntries(now, slices.Concat(first, c.expect(old)))
	case len(first) > 0:
		// A line of placeholders reads as a value only until a key joins it.
		wasOpen := old.Scalar().Type == source.Null || old.Value() == text.Filler
		return wasOpen && c.hasEntries(now, first)
	case old.IsList():
		return now.IsList() && slices.EqualFunc(old.Items(), now.Items(), c.sameItem)
	case !old.Exists():
		return !now.Exists()
	default:
		return now.IsScalar() && c.sameScalar(old, now)
	}
}

func (c comparison) sameScalar(old, now source.Node) bool {
	if same, isPayload := c.payloads(old, now); isPayload {
		return same
	}
	return old.Value() == now.Value() && old.Quote() == now.Quote() && sameTags(old.Display(), now.Display())
}

// sameTags compares two values as they are written. A class that a tag falls back on is a document
// of its own, and is compared as such.
func sameTags(old, now string) bool {
	return old == now || template.WithoutDefaults(old) == template.WithoutDefaults(now)
}

func (c comparison) isChanged(e source.Entry) bool {
	return slices.ContainsFunc(c.intents[e.Key.Address()], func(in intent) bool { return in.action != begin })
}

func (c comparison) sameItem(old, now source.Node) bool {
	if old.IsScalar() {
		for _, in := range c.intents[old.Address()] {
			if in.action == set {
				return now.Scalar() == in.value
			}
		}
	}
	return c.same(old, now, nil)
}

func (c comparison) hasEntries(mapping source.Node, want []expected) bool {
	return slices.EqualFunc(want, mapping.Written(), c.matches)
}

// An expected entry has a new value, or the old one's, or only new entries.
type expected struct {
	name  string
	value *source.Scalar
	old   source.Node
	first []expected // the new entries at the start of its value
}

// expect returns the entries that a mapping should have once the intents are met.
func (c comparison) expect(mapping source.Node) (want []expected) {
	for _, e := range mapping.Written() {
		own := expected{name: e.Name(), old: e.Value}
		kept := true
		var following []expected
		for _, in := range c.intents[e.Key.Address()] {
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

func (c comparison) matches(want expected, got source.Entry) bool {
	switch {
	case got.Name() != want.name:
		return false
	case want.value != nil:
		return got.Value.Scalar() == *want.value
	default:
		return c.same(want.old, got.Value, want.first)
	}
}
