package skim

import (
	"bytes"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

const (
	deepest    = 64  // well below the parser's limit on nesting
	longestKey = 512 // YAML limits a key to 1024 characters
)

// WellFormed reports whether data is certainly one valid YAML document. It
// knows only the style that most manifests are written in: ASCII, block
// collections, and scalars and flow collections that end on their line. For
// anything else it returns false, which says nothing.
func WellFormed(data []byte) bool { return new(outline).read(data) }

func (o *outline) read(data []byte) bool {
	for i, c := range data {
		if (c < ' ' || c > '~') && c != '\n' && (c != '\r' || !bytes.HasPrefix(data[i:], []byte("\r\n"))) {
			return false
		}
	}
	o.open, o.awaiting = make([]block, 0, 16), true
	for s, line := range text.Lines(data, 0) {
		if o.at, o.next = s.Start, text.NextLine(data, s.End); !o.line(line) {
			return false
		}
	}
	o.at = len(data)
	o.leaveBulk(block{column: -1})
	return true
}

// A block is a mapping or a list that further lines may add to.
type block struct {
	column int
	list   bool
}

type outline struct {
	open     []block
	awaiting bool // the last key or dash has no value yet
	started  bool
	scalar   bool // the lines are those of a block scalar
	margin   int  // that scalar's indentation, or 0 before its first line

	at, next   int         // the offsets of this line and of the next
	bulk       []text.Span // see [Bulk]
	inBulk     bool        // the last of them has not ended yet
	bulkColumn int         // the column of its key
}

func (o *outline) line(line []byte) bool {
	column := text.Indent(line)
	rest := line[column:]
	if o.scalar {
		switch {
		case len(rest) == 0:
			return o.margin > 0 || column == 0
		case o.margin == 0 && column > o.open[len(o.open)-1].column:
			o.margin = column
			return true
		case o.margin > 0 && column >= o.margin:
			return true
		}
		o.scalar = false
	}
	if len(rest) == 0 || rest[0] == '#' {
		return true
	}
	if !o.started && string(line) == "---" {
		o.started = true
		return true
	}
	o.started = true
	for rest[0] == '-' && (len(rest) == 1 || rest[1] == ' ') {
		if !o.enter(block{column, true}) {
			return false
		}
		width := 1 + text.Indent(rest[1:])
		if column, rest = column+width, rest[width:]; len(rest) == 0 {
			return true
		}
	}
	if end := scalarEnd(rest, false); end > 0 && end < longestKey && isColon(rest[end:]) {
		ok := usableKey(rest[:end]) && o.enter(block{column, false}) && o.value(rest[end+1+text.Indent(rest[end+1:]):])
		if o.awaiting {
			o.enterBulk(rest[:end], column)
		}
		return ok
	}
	// Only a list's item may be a bare value.
	return column > text.Indent(line) && o.value(rest)
}

// enter moves to the block that a key or a dash belongs to.
func (o *outline) enter(b block) bool {
	o.leaveBulk(b)
	top := block{column: -1}
	if len(o.open) > 0 {
		top = o.open[len(o.open)-1]
	}
	if o.awaiting && (b.column > top.column || b.column == top.column && b.list && !top.list) {
		o.open = append(o.open, b)
		return len(o.open) < deepest
	}
	for len(o.open) > 0 && o.open[len(o.open)-1] != b && o.open[len(o.open)-1].column >= b.column {
		o.open = o.open[:len(o.open)-1]
	}
	o.awaiting = true
	return len(o.open) > 0 && o.open[len(o.open)-1] == b
}

// value checks what follows a key or a dash on its line.
func (o *outline) value(rest []byte) bool {
	if len(rest) == 0 || rest[0] == '#' {
		return true
	}
	o.awaiting = false
	switch string(rest) {
	case "|", "|-", "|+", ">", ">-", ">+":
		o.scalar, o.margin = true, 0
		return true
	}
	end := flowEnd(rest, 0)
	if end <= 0 {
		return false
	}
	tail := bytes.TrimLeft(rest[end:], " ")
	return len(tail) == 0 || tail[0] == '#' && len(tail) < len(rest[end:])
}

func isColon(rest []byte) bool {
	return len(rest) > 0 && rest[0] == ':' && (len(rest) == 1 || rest[1] == ' ')
}

// usableKey rules out keys that are null, or whose escapes may hide a name.
func usableKey(key []byte) bool {
	return !bytes.EqualFold(key, []byte("null")) && bytes.IndexByte(key, '\\') < 0
}

// flowEnd returns the length of the scalar or flow collection that s starts
// with, or 0.
func flowEnd(s []byte, depth int) int {
	if len(s) == 0 || s[0] != '[' && s[0] != '{' {
		return scalarEnd(s, depth > 0)
	}
	closer := s[0] + 2 // "]" or "}"
	at := 1 + text.Indent(s[1:])
	if at < len(s) && s[at] == closer {
		return at + 1
	}
	for depth < deepest {
		if closer == '}' {
			key := scalarEnd(s[at:], true)
			if key == 0 || key >= longestKey || !bytes.HasPrefix(s[at+key:], []byte(": ")) || !usableKey(s[at:at+key]) {
				return 0
			}
			at += key + 1 + text.Indent(s[at+key+1:])
		}
		length := flowEnd(s[at:], depth+1)
		at += length + text.Indent(s[at+length:])
		switch {
		case length == 0 || at == len(s) || s[at] != closer && s[at] != ',':
			return 0
		case s[at] == closer:
			return at + 1
		}
		at += 1 + text.Indent(s[at+1:])
	}
	return 0
}

// scalarEnd returns the length of the scalar that s starts with, or 0.
func scalarEnd(s []byte, inFlow bool) int {
	if len(s) == 0 {
		return 0
	}
	switch c := s[0]; {
	case c == '"' || c == '\'':
		return quotedEnd(s)
	case c == '-' && len(s) > 1 && s[1] != ' ' && s[1] != '.' && !bytes.HasPrefix(s, []byte("---")) && !inFlow:
	case 'a' <= c|0x20 && c|0x20 <= 'z', '0' <= c && c <= '9', c == '/', c == '_', c == '$':
	default:
		return 0
	}
	end := 0
	for i, c := range s {
		switch {
		case c == ':' && (inFlow || isColon(s[i:])), c == '#' && s[i-1] == ' ':
			return end
		case inFlow && (c == ',' || c == '?' || c|0x20 == '{' || c|0x20 == '}'): // and "[" and "]"
			return end
		case c != ' ':
			end = i + 1
		}
	}
	return end
}

func quotedEnd(s []byte) int {
	for i := 1; i < len(s); i++ {
		switch {
		case s[0] == '\'' && bytes.HasPrefix(s[i:], []byte("''")):
			i++
		case s[i] == s[0]:
			return i + 1
		case s[0] == '"' && s[i] == '\\':
			if i++; i == len(s) || bytes.IndexByte([]byte(`\"nt`), s[i]) < 0 {
				return 0
			}
		}
	}
	return 0
}
