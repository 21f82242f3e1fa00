package text

import (
	"bytes"
	"strings"
)

// fitLines gives ordered edits the line breaks of t, and widens the deletions that
// take their line along.
func (t *Text) fitLines(edits []Edit) []Edit {
	var fitted []Edit
	for _, e := range edits {
		// What replaces a whole text is its encoder's work, and may be binary.
		if strings.Contains(e.New, "\n") && e.Span != t.All() {
			e.New = strings.ReplaceAll(e.New, "\r\n", "\n")
			e.New = strings.ReplaceAll(e.New, "\n", t.lineBreak(e.Start))
		}
		if e.Line {
			e.Span, e.Line = t.wholeLine(e.Span)
		}
		last := len(fitted) - 1
		joinsLast := last >= 0 && e.Line && fitted[last].Line && fitted[last].End == e.Start
		if joinsLast {
			fitted[last].End = e.End
		} else {
			fitted = append(fitted, e)
		}
	}
	for i := range fitted {
		e := &fitted[i]
		// A last line with no line break gives up the break before it instead.
		if e.Line && e.Start > 0 && t.Bytes[e.End-1] != '\n' {
			e.Start = LineEnd(t.Bytes, e.Start-1)
		}
		e.Line = false
	}
	return fitted
}

// wholeLine widens s to its line, if the rest of that line is blank.
func (t *Text) wholeLine(s Span) (Span, bool) {
	line := Span{LineStart(t.Bytes, s.Start), NextLine(t.Bytes, s.End)}
	if Blank(t.Bytes[line.Start:s.Start]) && Blank(t.Bytes[s.End:line.End]) {
		return line, true
	}
	return s, false
}

// lineBreak returns the line break in use at offset.
func (t *Text) lineBreak(offset int) string {
	end := NextLine(t.Bytes, offset)
	if !bytes.HasSuffix(t.Bytes[:end], []byte("\n")) {
		end = LineStart(t.Bytes, offset)
	}
	if bytes.HasSuffix(t.Bytes[:end], []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}
