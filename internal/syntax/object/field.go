package object

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Field is a value in an object, or where one would be. The zero Field belongs
// to no object, and reads as absent.
type Field struct {
	object     *Object
	parent     *Field // nil for the root
	step       step
	entry      source.Entry // only Value is set for an item or the root
	isSpec     bool
	correction *Correction // nil if it reads as it is written
}

// A State is what is known about a field's value.
type State int

// The states, which package lint describes.
const (
	Absent State = iota
	Known
	Templated
	Invalid
	Possible
)

// Get returns the field at a path of keys. Of repeated and merged keys, it takes
// the one that Kubernetes does.
func (f Field) Get(path ...string) Field {
	for _, key := range path {
		f = f.child(key)
	}
	return f
}

func (f Field) child(key string) Field {
	if f.object == nil {
		return Field{}
	}
	if f.isSpec && f.object.layers != nil {
		return f.object.layered(key)
	}
	return f.own(key)
}

// own returns a field of the mapping f as this layer of the object has it.
func (f Field) own(key string) Field {
	child := Field{object: f.object, parent: f.asParent(), step: step{key: key}}
	if len(f.object.corrections) > 0 {
		if correction, ok := f.object.corrections[child.key()]; ok {
			child.entry = correction.Entry
			child.correction = new(correction)
			return child
		}
	}
	child.entry = f.Node().Lookup(key)
	if child.entry.Exists() && f.object.Document.Strict() && child.IsSetting() {
		child.entry = decisiveInJSON(f.Node(), child.entry)
	}
	return child
}

// asParent returns a pointer to f. Most parents are the spec or the root, which the object holds already.
func (f Field) asParent() *Field {
	switch {
	case f.isSpec:
		return &f.object.Spec
	case f.parent == nil:
		return &f.object.Root
	default:
		return new(f)
	}
}

func (f Field) item(index int) Field {
	return Field{object: f.object, parent: f.asParent(), step: step{index: index}, entry: source.Entry{Value: f.Node().Item(index)}}
}

func (f Field) follow(s step) Field {
	if s.key == "" {
		return f.item(s.index)
	}
	return f.child(s.key)
}

// Fields returns all fields of a mapping as they are written, in order, with
// repeated keys and with those that merge keys bring in.
func (f Field) Fields() []Field {
	if !f.Node().IsMapping() {
		return nil
	}
	parent := f.asParent()
	fields := make([]Field, 0, f.Node().Len())
	for e := range f.Node().Entries() {
		fields = append(fields, Field{object: f.object, parent: parent, step: step{key: e.Name()}, entry: e})
	}
	slices.Reverse(fields)
	return fields
}

// Items returns the items of a list.
func (f Field) Items() []Field {
	if !f.Node().IsList() {
		return nil
	}
	parent := f.asParent()
	items := make([]Field, f.Node().Len())
	for i := range items {
		items[i] = Field{object: f.object, parent: parent, step: step{index: i}, entry: source.Entry{Value: f.Node().Item(i)}}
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

// Name returns the field's key, and "" for an item or the root.
func (f Field) Name() string { return f.step.key }

// Entry returns the key and the value that f reads. After a correction they may be
// written under another name, or in another mapping.
func (f Field) Entry() source.Entry { return f.entry }

// Node returns the value that f reads.
func (f Field) Node() source.Node { return f.entry.Value }

// Written reports whether the field's key is there, if only with an empty value.
func (f Field) Written() bool { return f.Node().Exists() }

// Scalar returns what the value means to Kubernetes. Its type is [source.Other]
// if that is not known.
func (f Field) Scalar() source.Scalar {
	switch {
	case f.hasNewValue():
		return *f.correction.Value
	case f.isRejected() || f.Node().Templated():
		return source.Scalar{Type: source.Other}
	default:
		return f.Node().Scalar()
	}
}

// Text returns a scalar as it is written, without quotes and with its placeholders.
func (f Field) Text() string {
	if scalar := f.Scalar(); f.hasNewValue() || scalar.Type == source.String {
		return scalar.Text
	}
	return f.Node().Display()
}

// Str returns the value if it is a string without placeholders.
func (f Field) Str() (string, bool) {
	if scalar := f.Scalar(); scalar.Type == source.String {
		return scalar.Text, true
	}
	return "", false
}

// Int returns the value if Kubernetes takes it for a 32-bit integer.
func (f Field) Int() (int32, bool) { return f.Scalar().Int() }

// Bool returns the value if Kubernetes takes it for a boolean.
func (f Field) Bool() (value, ok bool) {
	scalar := f.Scalar()
	ok = scalar.Type == source.Bool
	return ok && scalar.Text == "true", ok
}

// State returns what is known about the value.
func (f Field) State() State {
	scalar := f.Scalar()
	isSet := scalar.Type != source.Null
	switch {
	case f.isTemplated():
		return Templated
	case f.isRejected(), isSet && f.IsSetting() && !acceptable(f.Name(), scalar):
		return Invalid
	case scalar.Type == source.Other || scalar.Text != "":
		return Known
	case f.mayBeSetElsewhere():
		return Possible
	default:
		return Absent
	}
}

// IsSetting reports whether f is one of the fields that the rules are about, and
// not, say, the "value" of an environment variable.
func (f Field) IsSetting() bool {
	switch {
	case f.parent == nil || f.object.Shape == ClassName:
		return false
	case f.object.Shape == Policy:
		return f.parent.Name() == k8s.ScheduleKey
	default:
		return f.parent.Node() == f.object.Spec.Node()
	}
}

// Range returns the field's key, or else the nearest key above it.
func (f Field) Range() text.Range {
	switch {
	case f.entry.Exists():
		return f.entry.Key.Range()
	case f.parent == nil:
		return rootKey(f.Node()).Range()
	case f.Name() == "" && f.Node().IsScalar():
		return f.Node().Range()
	default:
		return f.parent.Range()
	}
}

// Location returns where an editor shows [Field.Range].
func (f Field) Location() locate.Location {
	if f.object == nil {
		return locate.Location{}
	}
	return f.object.locator.Range(f.Range())
}

// BelongsTo reports whether f is a field of the same document as o.
func (f Field) BelongsTo(o *Object) bool {
	return f.object != nil && f.object.Document.Document == o.Document.Document
}

// Pointer returns the field's path from the root of its object, as a JSON patch writes it.
func (f Field) Pointer() string {
	if f.parent == nil {
		return ""
	}
	return f.parent.Pointer() + source.Pointer([]string{cmp.Or(f.step.key, strconv.Itoa(f.step.index))})
}
