package lint

import (
	"slices"

	"github.com/prioritylint/prioritylint/lint/internal/source"
)

// A Field is a value in an object, or the place where one would be. It is valid
// only during the [Pass] that it came from.
type Field struct {
	object *Object
	parent *Field // nil for the object's root
	name   string // "" for an item of a list
	index  int
	entry  source.Entry // where it is written; only Value is set for an item or the root

	// A field that a mending rule reported reads as its fix would leave it.
	mendedBy *report
	value    *source.Scalar
	invalid  bool
}

// A State is what is known about a field's value.
type State int

// The states.
const (
	Absent    State = iota // not written, null or ""
	Known                  // written, with a value that can be read
	Templated              // written, with a placeholder in its value
	Invalid                // a priority field, with a value that Kubernetes refuses
	Possible               // not written here, but a placeholder or another branch of the template may set it
)

// Get returns the field at a path of keys. Of repeated and merged keys, it takes
// the one that Kubernetes does.
func (f Field) Get(path ...string) Field {
	for _, name := range path {
		parent := f
		if mended, ok := f.object.mended[slot{f.node().Target(), name}]; ok {
			f = mended
		} else {
			f = Field{object: f.object, name: name, entry: f.node().Lookup(name)}
		}
		if f.parent = &parent; f.mendedBy == nil && f.Written() && f.object.document.Strict() && f.isSetting() {
			f.entry = decisive(parent.node(), f.entry)
		}
	}
	return f
}

// Fields returns all fields of a mapping as they are written, in order, with
// repeated keys and with those that merge keys bring in.
func (f Field) Fields() []Field {
	var fields []Field
	for e := range f.node().Entries() {
		fields = append(fields, Field{object: f.object, parent: &f, name: e.Name(), entry: e})
	}
	slices.Reverse(fields)
	return fields
}

// Repeats reports whether f sets again a key that other, which is written in the
// same mapping, has set. Overriding a merged key is no repetition.
func (f Field) Repeats(other Field) bool {
	return f.entry != other.entry && f.entry.In == other.entry.In && f.name == other.name
}

// Items returns the items of a list.
func (f Field) Items() []Field {
	nodes := f.node().Items()
	items := make([]Field, len(nodes))
	for i, n := range nodes {
		items[i] = Field{object: f.object, parent: &f, index: i, entry: source.Entry{Value: n}}
	}
	return items
}

// Parent returns the mapping or list that holds f. It reports false for the root.
func (f Field) Parent() (Field, bool) {
	if f.parent == nil {
		return Field{}, false
	}
	return *f.parent, true
}

// Name returns the field's key.
func (f Field) Name() string { return f.name }

// Written reports whether the field's key is there, if only with an empty value.
func (f Field) Written() bool { return f.node().Exists() }

// IsScalar reports whether the field is written, and is no mapping or list.
func (f Field) IsScalar() bool { return f.node().IsScalar() }

// Text returns a scalar as it is written, without quotes and with its placeholders.
func (f Field) Text() string {
	if s := f.scalar(); f.value != nil || s.Type == source.String {
		return s.Text
	}
	return f.node().Display()
}

// Str returns the value if it is a string without placeholders.
func (f Field) Str() (string, bool) {
	if s := f.scalar(); s.Type == source.String {
		return s.Text, true
	}
	return "", false
}

// Int returns the value if Kubernetes takes it for a 32-bit integer.
func (f Field) Int() (int32, bool) { return f.scalar().Int() }

// Bool returns the value if Kubernetes takes it for a boolean.
func (f Field) Bool() (value, ok bool) {
	s := f.scalar()
	return s.Type == source.Bool && s.Text == "true", s.Type == source.Bool
}

// Equal reports whether two scalars mean the same, or hold the same placeholders.
func (f Field) Equal(other Field) bool {
	if f.node().Templated() {
		return f.Text() == other.Text()
	}
	return f.scalar() == other.scalar() && f.scalar().Type != source.Other
}

// State returns what is known about the value.
func (f Field) State() State {
	switch s := f.scalar(); {
	case f.value == nil && f.node().Templated():
		return Templated
	case f.invalid || s.Type != source.Null && f.isSetting() && !acceptable(f.name, s):
		return Invalid
	case s.Type == source.Other || s.Text != "":
		return Known
	case f.object.mayHave(f):
		return Possible
	default:
		return Absent
	}
}

// Location returns where the field's key is, or else the nearest key above it.
func (f Field) Location() Location { return f.object.check.locate(f.spot()) }

func (f Field) node() source.Node { return f.entry.Value }

// isSetting reports whether f is one of the fields that the rules are about, and
// not, say, the "value" of an environment variable.
func (f Field) isSetting() bool {
	if f.object.Role == PolicyRole {
		return f.parent != nil && f.parent.name == "schedulePriority"
	}
	return f.parent != nil && f.parent.node() == f.object.Spec.node()
}

func (f Field) scalar() source.Scalar {
	switch {
	case f.value != nil:
		return *f.value
	case f.invalid || f.node().Templated():
		return source.Scalar{Type: source.Other}
	default:
		return f.node().Scalar()
	}
}

func (f Field) spot() spot {
	switch {
	case f.entry.Exists():
		return spotOf(f.entry.Key)
	case f.name == "" && f.parent != nil && f.IsScalar():
		return spotOf(f.node())
	case f.parent != nil:
		return f.parent.spot()
	case f.node().LookupFold("kind").Exists():
		return spotOf(f.node().LookupFold("kind").Key)
	default:
		return spotOf(f.node())
	}
}
