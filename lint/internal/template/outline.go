package template

import (
	"slices"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// An Outline tells what surrounds each offset of a file that may be a template.
type Outline struct {
	tags  []tag
	depth []int // the number of conditionals open after each tag
}

// NewOutline scans data for tags.
func NewOutline(data []byte) Outline {
	o := Outline{tags: slices.DeleteFunc(scan(data), func(t tag) bool { return t.weak })}
	depth := 0
	for _, t := range o.tags {
		depth = max(0, depth+t.nesting())
		o.depth = append(o.depth, depth)
	}
	return o
}

// At reports whether offset lies in a comment, and whether in a conditional.
func (o Outline) At(offset int) (comment, conditional bool) {
	i, _ := slices.BinarySearchFunc(o.tags, offset, func(t tag, offset int) int { return t.Start - offset })
	if i == 0 {
		return false, false
	}
	return o.tags[i-1].role == silent && offset < o.tags[i-1].End, o.depth[i-1] > 0
}

// WritesNothing reports whether data is only tags that write no text, and comments.
func WritesNothing(data []byte) bool {
	var literal []byte
	done := text.AfterBOM(data)
	for _, t := range scan(data) {
		if t.role != placeholder {
			literal, done = append(literal, data[done:t.Start]...), t.End
		}
	}
	for _, line := range text.Lines(append(literal, data[done:]...), 0) {
		if hasContent(line) {
			return false
		}
	}
	return true
}
