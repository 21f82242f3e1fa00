package check

import (
	"errors"
	"slices"

	"github.com/prioritylint/prioritylint/internal/check/splice"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// The rules see a JSON patch as the mapping that it merges in. A change to that
// mapping is a change to the path or the value of one operation.

var errOperation = errors.New("the JSON patch would need another operation, or one fewer")

// isGrafted reports whether a field's key, or where it would go, is a step of an
// operation's path.
func isGrafted(f object.Field) bool {
	if f.Entry().Exists() {
		return f.Entry().Key.Operation().Exists()
	}
	parent, ok := f.Parent()
	if ok && !parent.Node().Exists() {
		return isGrafted(parent)
	}
	return parent.Node().Operation().Exists()
}

func spliceOperation(plan *splice.Plan, c Change) error {
	subject := c.to.field
	if c.verb == move {
		subject = c.from.field
	}
	operation := subject.Entry().Key.Operation()
	// Any other operation has a value that is not written, or one with more keys in its path.
	hasValue := operation.Exists() && operation.Get("value") == subject.Node()
	if !hasValue || !c.writes() {
		return errOperation
	}
	if c.verb == move {
		pointer := source.Scalar{Type: source.String, Text: source.Pointer(keysTo(c.to.field))}
		plan.Set(targetIn(operation, "path"), pointer)
	}
	if c.value.Type != source.Null {
		plan.Set(targetIn(operation, "value"), c.value)
	}
	return nil
}

func targetIn(operation source.Node, key string) splice.Target {
	return splice.Target{Name: key, Entry: operation.Lookup(key), Mapping: operation}
}

// keysTo returns the keys that lead from the root to a field.
func keysTo(f object.Field) []string {
	var keys []string
	for parent, ok := f.Parent(); ok; parent, ok = f.Parent() {
		keys = append(keys, f.Name())
		f = parent
	}
	slices.Reverse(keys)
	return keys
}
