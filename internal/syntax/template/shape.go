package template

import (
	"bytes"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A shape is the text of a line without its line break, with a [hole] for each
// placeholder.
type shape []byte

const hole = "\x00"

func (s shape) hasPlaceholder() bool { return bytes.Contains(s, []byte(hole)) }

// hasContent reports whether the line is neither blank nor a comment.
func (s shape) hasContent() bool {
	i := text.SkipSpace(s, 0)
	return i < len(s) && s[i] != '#'
}

// hasOwnText reports whether the line has more than placeholders and a comment
// that follows them.
func (s shape) hasOwnText() bool {
	line := bytes.TrimLeft(s, " \t")
	own := bytes.TrimLeft(line, " \t"+hole)
	commentsOnPlaceholder := len(own) < len(line) && bytes.HasPrefix(own, []byte("#"))
	return len(own) > 0 && !commentsOnPlaceholder
}

func (s shape) isDash() bool { return string(bytes.TrimSpace(s)) == "-" }

// lacksValue reports whether the line ends in a key, or in a list's dash.
func (s shape) lacksValue() bool {
	return bytes.HasSuffix(bytes.TrimSpace(s), []byte(":")) || s.isDash()
}

// blockHeader matches a key whose value is a block scalar, with any digit for its indentation.
var blockHeader = pattern.Lazy(`:\s+[|>][-+]?([1-9]?)[-+]?\s*$`)

// valueColumn returns the column for a value on the next line, and reports whether
// the line leaves its value to that one.
func (s shape) valueColumn() (column int, ok bool) {
	const usualStep = 2
	if s.lacksValue() {
		return s.keyColumn() + usualStep, true
	}
	match := blockHeader().FindSubmatch(s)
	if match == nil {
		return 0, false
	}
	if digit := match[1]; len(digit) > 0 {
		return s.keyColumn() + int(digit[0]-'0'), true
	}
	return s.keyColumn() + usualStep, true
}

// opensBlock reports whether the placeholders that end the line write the first
// entries of a block that the following line continues.
func (s shape) opensBlock(following shape) bool {
	head := shape(bytes.TrimRight(s, " "+hole))
	return s[len(head):].hasPlaceholder() && head.lacksValue() && head.encloses(following)
}

// encloses reports whether the following line is part of the value that s lacks.
func (s shape) encloses(following shape) bool {
	indent := text.Indent(following)
	if s.isDash() {
		return indent > text.Indent(s)
	}
	if indent == s.keyColumn() {
		return bytes.HasPrefix(following[indent:], []byte("-"))
	}
	return indent > s.keyColumn()
}

// keyColumn returns the column of the line's key, past any dashes of lists.
func (s shape) keyColumn() int {
	column := text.Indent(s)
	for bytes.HasPrefix(s[column:], []byte("- ")) {
		column++
		column += text.Indent(s[column:])
	}
	return column
}
