package template

import (
	"bytes"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// yttLine matches a line of ytt's code. Its group is a keyword, or an annotation such
// as overlay/match.
var yttLine = pattern.Lazy(`^#@(?: +((?:if|for|def)(?:/end)?|elif|else|end)\b| |(\w+/))`)

// ytt reads a line of ytt's code, which YAML takes for a comment.
func (s *scanner) ytt(at int) (tag, bool) {
	if s.data[at] != '#' || s.data[at+1] != '@' || !text.StartsLine(s.data, at) {
		return tag{}, false
	}
	t := tag{Span: text.Span{Start: at, End: text.LineEnd(s.data, at)}, syntax: yttControl}
	line := string(s.data[t.Start:t.End])
	match := yttLine().FindStringSubmatch(line)
	if match == nil {
		return tag{}, false
	}
	keyword, endsWithNode := strings.CutSuffix(match[1], "/end")
	test := strings.Trim(line[len(match[0]):], ": \t")
	read := statement{role: silent}
	switch keyword {
	case "if":
		read = statement{role: opens, test: test}
	case "for":
		read.role = opens
	case "def":
		read.role = defines
	case "elif", "else":
		read = statement{role: continues, test: test}
	case "end":
		read.role = closes
	default:
		if isAnnotation := match[2] != ""; !isAnnotation {
			t.syntax = yttStatement
		}
	}
	if endsWithNode {
		s.impliedEnds = append(s.impliedEnds, nodeEnd(s.data, t.End))
	}
	s.statements = append(s.statements[:0], read)
	return t, true
}

// nodeEnd returns the offset after the lines of the first entry, item or document that
// follows an offset.
func nodeEnd(data []byte, offset int) int {
	end := text.NextLine(data, offset)
	var first []byte
	for span, line := range text.Lines(data, end) {
		indent := text.Indent(line)
		if text.Blank(line) || line[indent] == '#' {
			continue
		}
		if first == nil {
			first = line
		} else if !isUnder(first, line) {
			break
		}
		end = text.NextLine(data, span.End)
	}
	return end
}

// isUnder reports whether a line belongs to the entry, item or document that starts with first.
func isUnder(first, line []byte) bool {
	marker := []byte("---")
	if bytes.HasPrefix(first, marker) || bytes.HasPrefix(line, marker) {
		return !bytes.HasPrefix(line, marker)
	}
	column := text.Indent(first)
	if indent := text.Indent(line); indent != column {
		return indent > column
	}
	return line[column] == '-' && first[column] != '-'
}

// YttControl returns the first comment in a file by which ytt decides what becomes of the
// keys around it, and reports whether there is one.
func YttControl(data []byte) (text.Span, bool) {
	if !bytes.Contains(data, []byte("#@")) {
		return text.Span{}, false
	}
	for t := range scan(data) {
		code := data[t.Start:t.End]
		writesKeys := bytes.HasPrefix(code, []byte("#@")) && bytes.Contains(code, []byte("template.replace"))
		if t.syntax == yttControl || writesKeys {
			return t.Span, true
		}
	}
	return text.Span{}, false
}
