package chart

import "errors"

// A budget bounds the work on one question, since calls between templates may multiply it without
// end. It allows a fixed number of steps, and one more for each byte of the templates.
type budget struct{ spent, earned int }

const (
	baseSteps = 200_000
	callSteps = 20 // what it costs to enter a named template
	// bytesPerStep is how much of a sketch is read for one step.
	bytesPerStep = 200
)

var errSteps = errors.New("the templates are too large or too tangled to follow")

// spend counts some steps, and reports whether the work may go on.
func (b *budget) spend(steps int) bool {
	b.spent += steps
	return !b.isSpent()
}

func (b *budget) isSpent() bool { return b.spent > baseSteps+b.earned }
