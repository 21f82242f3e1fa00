// Package locate turns a range of any text in a file into the lines and columns
// that an editor shows.
package locate

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Location is a range of a file. Lines and columns count from 1, columns in
// code points, and EndColumn is exclusive.
type Location struct {
	Path               string
	Line, Column       int
	EndLine, EndColumn int
}

// String returns the path and the line.
func (l Location) String() string { return fmt.Sprintf("%s:%d", l.Path, l.Line) }

// A Locator locates the ranges of one part of a file. It is not safe for
// concurrent use.
type Locator struct {
	path   string
	cursor *text.Cursor // shared by all parts, so that the file is counted once
	start  int          // the offset of the part
}

// New returns a locator for a whole file.
func New(path string, data []byte) Locator {
	return Locator{path: path, cursor: &text.Cursor{Data: data}}
}

// From returns a locator for the part of the file that starts at an offset.
func (l Locator) From(offset int) Locator {
	l.start = offset
	return l
}

// Named returns a locator that gives the file another path.
func (l Locator) Named(path string) Locator {
	l.path = path
	return l
}

// InFile returns a span of the part as a span of the file.
func (l Locator) InFile(s text.Span) text.Span {
	return text.Span{Start: l.start + s.Start, End: l.start + s.End}
}

// Span returns the location of a span of the part.
func (l Locator) Span(s text.Span) Location {
	s = l.InFile(s)
	at := Location{Path: l.path}
	at.Line, at.Column = l.cursor.Position(s.Start)
	at.EndLine, at.EndColumn = l.cursor.Position(s.End)
	return at
}

// Range returns where an editor shows r, up to the end of its first line.
func (l Locator) Range(r text.Range) Location {
	visible := r.Text.Visible(r.Span)
	lineEnd := text.LineEnd(l.cursor.Data[l.start:l.start+visible.End], visible.Start)
	visible.End = max(visible.Start, lineEnd)
	return l.Span(visible)
}

// Excerpt returns the line on which r starts, and the column at which that text
// starts. Of a long line, such as minified JSON, it returns only the part around r.
func (l Locator) Excerpt(r text.Range) (excerpt string, column int) {
	const (
		before = 100
		after  = 140
	)
	data := l.cursor.Data
	at := l.start + r.Text.Visible(r.Span).Start

	start := max(0, at-before)
	for start < at && !utf8.RuneStart(data[start]) {
		start++
	}
	end := min(len(data), at+after)
	for end > at && end < len(data) && !utf8.RuneStart(data[end]) {
		end--
	}
	start += text.LineStart(data[start:end], at-start)
	end = max(at, text.LineEnd(data[:end], at))

	_, column = l.cursor.Position(at)
	if bytes.IndexByte(data[start:end], 0) >= 0 {
		return "", column // it is no text, as in a compressed file
	}
	return string(data[start:end]), column - utf8.RuneCount(data[start:at])
}
