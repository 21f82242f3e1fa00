package lint

import (
	"unicode/utf8"

	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A spot is a span of one of the texts in a unit.
type spot struct {
	text *text.Text
	text.Span
}

func spotOf(n source.Node) spot { return spot{n.Document().Text, n.Span()} }

func (s spot) place() text.Address { return s.text.Address(s.Start) }

// outward returns the spot in the parent of its text. Past the outermost, its text is nil.
func (s spot) outward() spot { return spot{s.text.Parent, s.text.Outward(s.Span)} }

// visible returns the bytes of the file at which an editor shows s, up to the end
// of their first line.
func (c *check) visible(s spot) text.Span {
	span := s.text.Visible(s.Span)
	span.Start += c.unit.Start
	return text.Span{Start: span.Start, End: max(span.Start, text.LineEnd(c.input.Data[:c.unit.Start+span.End], span.Start))}
}

func (c *check) locate(s spot) Location { return c.location(c.visible(s)) }

func (c *check) location(s text.Span) Location {
	l := Location{Path: c.file.Path}
	l.Line, l.Column = c.cursor.Position(s.Start)
	l.EndLine, l.EndColumn = c.cursor.Position(s.End)
	return l
}

// excerpt returns the line at s, and the column at which that text starts. Of a
// long line, such as minified JSON, it returns only the part around s.
func (c *check) excerpt(s spot, column int) (string, int) {
	const before, after = 100, 140
	data, at := c.input.Data, c.visible(s).Start
	start, end := max(0, at-before), min(len(data), at+after)
	for start < at && !utf8.RuneStart(data[start]) {
		start++
	}
	for end > at && end < len(data) && !utf8.RuneStart(data[end]) {
		end--
	}
	start += text.LineStart(data[start:end], at-start)
	end = max(at, text.LineEnd(data[:end], at))
	return string(data[start:end]), column - utf8.RuneCount(data[start:at])
}
