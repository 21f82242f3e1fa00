package lint

import (
	"fmt"

	"github.com/prioritylint/prioritylint/lint/internal/source"
)

// A Change is one step of a fix. The linter turns it into bytes.
type Change struct {
	verb     verb
	from, to Field
	value    source.Scalar
}

type verb int

const (
	set verb = iota
	move
	drop
)

// Set gives a field a value, and adds the field if it is absent. A new priority
// goes right after the class, and any other new key first in its mapping.
func Set[T string | int32 | bool](f Field, value T) Change {
	scalar := source.Scalar{Type: source.String, Text: fmt.Sprint(value)}
	switch any(value).(type) {
	case int32:
		scalar.Type = source.Number
	case bool:
		scalar.Type = source.Bool
	}
	return Change{verb: set, to: f, value: scalar}
}

// Move takes a field's value to another field, which is absent. Within one
// mapping that renames the key.
func Move(from, to Field) Change { return Change{verb: move, from: from, to: to} }

// relocates reports whether the change takes a field to another mapping.
func (c Change) relocates() bool {
	return c.verb == move && c.from.parent != nil && c.to.parent != nil && c.from.parent.node() != c.to.parent.node()
}

// Drop deletes a field that says no more than one that is kept. It is declined if
// the two lie in different branches of a template.
func Drop(f, kept Field) Change { return Change{verb: drop, from: f, to: kept} }
