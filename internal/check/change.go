package check

import (
	"errors"
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// A Change is one step of a fix. The linter turns it into bytes.
type Change struct {
	verb     verb
	from, to Field
	value    source.Scalar // null if the change gives no value
}

type verb int

const (
	set verb = iota
	move
	drop
	remove
)

// Set gives a field a value, and adds the field and any missing parents if it is
// absent. A new priority goes right after the class, and any other new key first
// in its mapping.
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

// Drop deletes a field that says no more than one that is kept. It is declined if
// the two lie in different branches of a template.
func Drop(f, kept Field) Change { return Change{verb: drop, from: f, to: kept} }

// Delete deletes a field.
func Delete(f Field) Change { return Change{verb: remove, from: f} }

var (
	errForeignField = errors.New("the rule's change is to a field that is not of this object")
	errNothingKept  = errors.New("the rule drops a field and names none that is kept; Delete needs none")
)

// validate returns an error unless the change's fields are those of o.
func (c Change) validate(o *Object) error {
	hasFrom := c.from.field.BelongsTo(o.object)
	hasTo := c.to.field.BelongsTo(o.object)
	switch {
	case c.verb != set && !hasFrom:
		return errForeignField
	case c.verb == drop && !hasTo:
		return errNothingKept
	case c.verb != remove && !hasTo:
		return errForeignField
	default:
		return nil
	}
}

// writes reports whether the change puts something into its field "to".
func (c Change) writes() bool { return c.verb == set || c.verb == move }

// relocates reports whether the change takes a field to another mapping.
func (c Change) relocates() bool {
	from, _ := c.from.field.Parent()
	to, _ := c.to.field.Parent()
	return c.verb == move && from.Node() != to.Node()
}

// combine returns the net effect of changes that are made in turn, as changes to
// the fields as they are written. A move then has a value if it also changes that.
func combine(changes []Change) []Change {
	var net []Change
	for _, c := range changes {
		subject := c.to
		if c.verb == move {
			subject = c.from
		}
		i := slices.IndexFunc(net, func(earlier Change) bool { return earlier.writes() && earlier.to.field.SameAs(subject.field) })
		switch {
		case i < 0 || !c.writes():
			net = append(net, c)
		case c.verb == set:
			net[i].value = c.value
		case net[i].verb == move:
			net[i].to = c.to
		default:
			net[i] = Change{verb: move, from: net[i].to, to: c.to, value: net[i].value}
		}
	}
	return net
}
