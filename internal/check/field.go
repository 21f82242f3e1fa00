package check

import (
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// A Field is a value in an object, or where one would be. It is valid only during
// the [Pass] that it came from. The zero Field is absent.
type Field struct {
	field    object.Field
	unparsed *unparsedReads // nil if all of the object was parsed
}

// A State is what is known about a field's value.
type State int

// The states.
const (
	Absent    = State(object.Absent)    // not written, null or ""
	Known     = State(object.Known)     // written, with a value that can be read
	Templated = State(object.Templated) // written, with a placeholder in its value
	Invalid   = State(object.Invalid)   // a priority field, with a value that Kubernetes refuses
	Possible  = State(object.Possible)  // not written here, but a placeholder or another branch of the template may set it
)

// Get returns the field at a path of keys. Of repeated and merged keys, it takes
// the one that Kubernetes does.
func (f Field) Get(path ...string) Field {
	for _, key := range path {
		f.field = f.read().Get(key)
	}
	return f
}

// Fields returns all fields of a mapping as they are written, in order, with
// repeated keys and with those that merge keys bring in.
func (f Field) Fields() []Field { return f.wrap(f.read().Fields()) }

// Items returns the items of a list.
func (f Field) Items() []Field { return f.wrap(f.read().Items()) }

// Parent returns the mapping or list that holds f. It reports false for the root.
func (f Field) Parent() (Field, bool) {
	parent, ok := f.field.Parent()
	if !ok {
		return Field{}, false
	}
	return Field{parent, f.unparsed}, true
}

// Name returns the field's key.
func (f Field) Name() string { return f.field.Name() }

// Written reports whether the field's key is there, if only with an empty value.
func (f Field) Written() bool { return f.read().Node().Exists() }

// IsScalar reports whether the field is written, and is no mapping or list.
func (f Field) IsScalar() bool { return f.read().Node().IsScalar() }

// Text returns a scalar as it is written, without quotes and with its placeholders.
func (f Field) Text() string { return f.read().Text() }

// Str returns the value if it is a string without placeholders.
func (f Field) Str() (string, bool) { return f.read().Str() }

// Int returns the value if Kubernetes takes it for a 32-bit integer.
func (f Field) Int() (int32, bool) { return f.read().Scalar().Int() }

// Bool returns the value if Kubernetes takes it for a boolean.
func (f Field) Bool() (value, ok bool) { return f.read().Bool() }

// Equal reports whether two scalars mean the same, or hold the same placeholders.
func (f Field) Equal(other Field) bool {
	if f.field.Node().Templated() {
		return f.Text() == other.Text()
	}
	value := f.read().Scalar()
	return value.Type != source.Other && value == other.read().Scalar()
}

// State returns what is known about the value.
func (f Field) State() State { return State(f.read().State()) }

// Location returns where the field's key is, or else the nearest key above it.
func (f Field) Location() Location { return f.field.Location() }

// wrap returns other fields of f's object.
func (f Field) wrap(fields []object.Field) []Field {
	wrapped := make([]Field, len(fields))
	for i, field := range fields {
		wrapped[i] = Field{field, f.unparsed}
	}
	return wrapped
}

// read returns the field for its value to be read.
func (f Field) read() object.Field {
	if f.unparsed != nil && f.unparsed.shortcuts.MaySkip(f.Name()) && f.field.Node().Empty() {
		f.unparsed.key = f.Name()
	}
	return f.field
}

// unparsedReads catches a rule that reads a value which the shortcuts left
// unparsed, and which would seem to be absent or empty.
type unparsedReads struct {
	shortcuts skim.Shortcuts
	key       string
}

// take returns the key of such a value, if one was read since the last call.
func (u *unparsedReads) take() string {
	if u == nil {
		return ""
	}
	key := u.key
	u.key = ""
	return key
}
