package skim

import (
	"bytes"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// deepest is well below the parser's limit on nesting.
const deepest = 64

// A block is a mapping or a list that further lines may add to.
type block struct {
	column int
	list   bool
}

// topLevel is the block around all others.
var topLevel = block{column: -1}

// nestsIn reports whether b can be a value in outer. A list need not be indented
// further than its key.
func (b block) nestsIn(outer block) bool {
	if b.column == outer.column {
		return b.list && !outer.list
	}
	return b.column > outer.column
}

// An outline follows the blocks of a document from line to line, to find its bulk. Since that
// is then not parsed, the outline has to vouch for its syntax. It knows only the style that most
// manifests are written in: ASCII, block collections, and scalars and flow collections that end
// on their line. Its methods return false at the first thing that is anything else.
type outline struct {
	open       []block
	started    bool // a line has had content
	needsValue bool // the last key or dash has no value yet
	justOpened bool // it is the first of its block

	inScalar     bool // the lines are those of a block scalar
	scalarIndent int  // 0 before that scalar's first line

	thisLine, nextLine int // offsets
	bulk               []bulkField
	inBulk             bool // the last of them has not ended yet
}

func (o *outline) read(data []byte) bool {
	if !isPlainASCII(data) {
		return false
	}
	const usualCount = 8
	o.open = make([]block, 0, usualCount)
	o.bulk = make([]bulkField, 0, usualCount)
	o.needsValue = true
	for o.thisLine < len(data) {
		o.nextLine = text.NextLine(data, o.thisLine)
		if !o.line(data[o.thisLine:text.WithoutBreak(data, o.thisLine, o.nextLine)]) {
			return false
		}
		o.thisLine = o.nextLine
	}
	o.leaveBulk(topLevel)
	return true
}

// isPlainASCII reports whether data has only printable characters, LF and CRLF.
func isPlainASCII(data []byte) bool {
	for i, c := range data {
		if !isPrintableOrLF[c] && !bytes.HasPrefix(data[i:], []byte("\r\n")) {
			return false
		}
	}
	return true
}

var isPrintableOrLF = func() (table [256]bool) {
	for c := ' '; c <= '~'; c++ {
		table[c] = true
	}
	table['\n'] = true
	return table
}()

func (o *outline) innermost() block {
	if len(o.open) == 0 {
		return topLevel
	}
	return o.open[len(o.open)-1]
}

func (o *outline) line(line []byte) bool {
	column := text.Indent(line)
	content := line[column:]
	if o.inScalar {
		if len(content) == 0 {
			// Spaces on a blank first line would count towards the indentation.
			return o.scalarIndent > 0 || column == 0
		}
		if o.continuesScalar(column) {
			return true
		}
		o.inScalar = false
	}
	if isEmpty(content) {
		return true
	}
	isMarker := !o.started && string(line) == "---"
	o.started = true
	return isMarker || o.content(content, column)
}

// continuesScalar reports whether a line that starts at column is part of the
// block scalar. Its first line sets its indentation.
func (o *outline) continuesScalar(column int) bool {
	if o.scalarIndent == 0 && column > o.innermost().column {
		o.scalarIndent = column
	}
	return o.scalarIndent > 0 && column >= o.scalarIndent
}

// content takes the dashes, the key and the value of a line.
func (o *outline) content(rest []byte, column int) bool {
	isItem := false
	for startsWithMark(rest, '-') {
		if !o.enter(block{column: column, list: true}) {
			return false
		}
		width := 1 + text.Indent(rest[1:])
		column += width
		rest = rest[width:]
		isItem = true
	}
	if len(rest) == 0 {
		return true
	}
	key := rest[:scalarLength(rest, blockContext)]
	afterKey := rest[len(key):]
	if len(key) == 0 || !startsWithMark(afterKey, ':') {
		return isItem && o.value(rest) // only a list's item may be a bare value
	}
	if !isUsableKey(key) || !o.enter(block{column: column}) || !o.value(skipMark(afterKey)) {
		return false
	}
	o.enterBulk(key, column)
	return true
}

// enter moves to the block that a key or a dash belongs to.
func (o *outline) enter(b block) bool {
	o.leaveBulk(b)
	o.justOpened = o.needsValue && b.nestsIn(o.innermost())
	if o.justOpened {
		o.open = append(o.open, b)
		return len(o.open) < deepest
	}
	for o.innermost() != b && o.innermost().column >= b.column {
		o.open = o.open[:len(o.open)-1]
	}
	o.needsValue = true
	return o.innermost() == b
}

// value takes what follows a key or a dash on its line.
func (o *outline) value(rest []byte) bool {
	if isEmpty(rest) {
		return true
	}
	o.needsValue = false
	switch string(rest) {
	case "|", "|-", "|+", ">", ">-", ">+":
		o.inScalar = true
		o.scalarIndent = 0
		return true
	}
	length := valueLength(rest, 0)
	if length == 0 {
		return false
	}
	tail := rest[length:]
	spaces := text.Indent(tail)
	return len(tail) == 0 || (spaces > 0 && isEmpty(tail[spaces:]))
}

// isEmpty reports whether the rest of a line is nothing, or a comment.
func isEmpty(rest []byte) bool { return len(rest) == 0 || rest[0] == '#' }
