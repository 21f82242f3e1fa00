package template

import (
	"bytes"
	"slices"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// An Outline tells what surrounds each offset of a file that may be a template.
type Outline struct{ marks []mark }

// A mark is a tag that changes the nesting, or a comment of several lines.
type mark struct {
	text.Span
	comment bool
	nested  bool // a conditional is open after it
}

// NewOutline scans data for the tags that start before end.
func NewOutline(data []byte, end int) Outline {
	var o Outline
	depth := 0
	for t := range scan(data) {
		if t.Start >= end {
			break
		}
		was := depth
		depth = max(0, depth+t.nesting())
		if comment := t.role == silent && bytes.IndexByte(data[t.Start:t.End], '\n') >= 0; comment || (was > 0) != (depth > 0) {
			o.marks = append(o.marks, mark{t.Span, comment, depth > 0})
		}
	}
	return o
}

// At reports whether the line at offset starts in a comment, and whether in a conditional.
func (o Outline) At(offset int) (comment, conditional bool) {
	i, _ := slices.BinarySearchFunc(o.marks, offset, func(m mark, offset int) int { return m.Start - offset })
	if i == 0 {
		return false, false
	}
	return o.marks[i-1].comment && offset < o.marks[i-1].End, o.marks[i-1].nested
}

// WritesNothing reports whether data is only tags that write no text, and comments.
func WritesNothing(data []byte) bool {
	writes := func(literal []byte) bool {
		for _, line := range text.Lines(literal, 0) {
			if hasContent(line) {
				return true
			}
		}
		return false
	}
	done := text.AfterBOM(data)
	for t := range scan(data) {
		if t.role == placeholder {
			continue
		}
		if writes(data[done:t.Start]) {
			return false
		}
		done = t.End
	}
	return !writes(data[done:])
}
