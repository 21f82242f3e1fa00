package text

import (
	"bytes"
	"iter"
	"unicode/utf8"
)

// LineStart returns the offset at which the line that holds offset starts.
func LineStart(data []byte, offset int) int { return bytes.LastIndexByte(data[:offset], '\n') + 1 }

// StartsLine reports whether only indentation comes before an offset on its line.
func StartsLine(data []byte, offset int) bool {
	before := bytes.TrimRight(data[:offset], " \t")
	return len(before) == 0 || before[len(before)-1] == '\n'
}

// LineEnd returns the offset of the line break that ends the line at offset,
// or the end of data.
func LineEnd(data []byte, offset int) int {
	i := bytes.IndexByte(data[offset:], '\n')
	if i < 0 {
		return len(data)
	}
	if end := offset + i; end > 0 && data[end-1] == '\r' {
		return end - 1
	}
	return offset + i
}

// NextLine returns the offset of the line after the one at offset, or the end
// of data.
func NextLine(data []byte, offset int) int {
	if i := bytes.IndexByte(data[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(data)
}

// Lines yields each line from offset on, without its line break.
func Lines(data []byte, offset int) iter.Seq2[Span, []byte] {
	return func(yield func(Span, []byte) bool) {
		for start := offset; start < len(data); {
			next := NextLine(data, start)
			end := WithoutBreak(data, start, next)
			if !yield(Span{start, end}, data[start:end]) {
				return
			}
			start = next
		}
	}
}

// WithoutBreak returns the end of the line that is data[start:next], less its line break.
func WithoutBreak(data []byte, start, next int) int {
	switch {
	case data[next-1] != '\n':
		return next
	case next-1 > start && data[next-2] == '\r':
		return next - len("\r\n")
	default:
		return next - len("\n")
	}
}

// Space reports whether c is a space, a tab or part of a line break.
func Space(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }

// SkipSpace returns the offset of the first byte from offset on that is not
// white space, or the end of data.
func SkipSpace(data []byte, offset int) int {
	for offset < len(data) && Space(data[offset]) {
		offset++
	}
	return offset
}

// TrimmedEnd returns the offset at which data[:end] ends, less its trailing white space.
func TrimmedEnd(data []byte, end int) int {
	for end > 0 && Space(data[end-1]) {
		end--
	}
	return end
}

// Blank reports whether data holds only white space.
func Blank(data []byte) bool { return SkipSpace(data, 0) == len(data) }

// Indent returns the number of spaces that line starts with.
func Indent(line []byte) int {
	n := 0
	for n < len(line) && line[n] == ' ' {
		n++
	}
	return n
}

// A Cursor turns offsets into the lines and columns that an editor shows. It
// costs only the distance between one offset and the next.
type Cursor struct {
	Data []byte

	offset, line, column int
}

// Position returns the line and the column, in code points, counted from 1.
func (c *Cursor) Position(offset int) (line, column int) {
	from := c.offset
	to := offset
	between := c.Data[min(from, to):max(from, to)]
	sign := 1
	if to < from {
		sign = -1
	}
	if breaks := bytes.Count(between, []byte("\n")); breaks > 0 {
		c.line += sign * breaks
		c.column = utf8.RuneCount(c.Data[LineStart(c.Data, to):to])
	} else {
		c.column += sign * utf8.RuneCount(between)
	}
	c.offset = to
	return c.line + 1, c.column + 1
}

// Fill sets each byte of data to c.
func Fill(data []byte, c byte) {
	for i := range data {
		data[i] = c
	}
}
