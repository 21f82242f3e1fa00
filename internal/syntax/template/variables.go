package template

import (
	"bytes"
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

const longestVariable = 128

// shellStyle reads ${VAR}, $(VAR), $VAR, {VAR} and __VAR__. It also reads a value
// that ytt computes, and a placeholder of an outer template.
func (s *scanner) shellStyle(at int) (tag, bool) {
	rest := s.data[at:min(len(s.data), at+reach)]
	first := rest[0]
	second := rest[1]
	length := 0
	switch {
	case bytes.HasPrefix(rest, []byte(text.Filler)):
		length = len(text.Filler)
	case first == '#' && second == '@' && bytes.HasSuffix(s.data[:at], []byte(": ")):
		length = text.LineEnd(rest, 0)
	case bytes.HasPrefix(rest, []byte("${{")): // the braces are a tag of their own
	case first == '$' && second == '{':
		length = bracketed(rest, '{', '}')
	case first == '$' && second == '(':
		length = bracketed(rest, '(', ')')
	default:
		length = variableLength(rest[:min(len(rest), longestVariable)])
	}
	s.statements = append(s.statements[:0], statement{role: placeholder})
	return tag{Span: text.Span{Start: at, End: at + length}}, length > 0
}

// variableLength returns the length of the $VAR, {VAR} or __VAR__ that data starts with, or 0.
func variableLength(data []byte) int {
	switch {
	case data[0] == '$' && startsName(data[1]):
		return nameEnd(data, 1, "")
	case data[0] == '{' && startsName(data[1]):
		if end := nameEnd(data, 1, "."); bytes.HasPrefix(data[end:], []byte("}")) {
			return end + len("}")
		}
	case bytes.HasPrefix(data, []byte("__")):
		name, _, isClosed := bytes.Cut(data[len("__"):nameEnd(data, 0, "")], []byte("__"))
		if isClosed && len(name) > 0 && isLetter(name[0]) {
			return len("__") + len(name) + len("__")
		}
	}
	return 0
}

func startsName(c byte) bool { return c == '_' || isLetter(c) }

// nameEnd returns the offset after the letters, digits, "_" and other given bytes that start at an offset.
func nameEnd(data []byte, at int, others string) int {
	for ; at < len(data); at++ {
		if !startsName(data[at]) && !isDigit(data[at]) && strings.IndexByte(others, data[at]) < 0 {
			break
		}
	}
	return at
}

// bracketed returns the length of the ${…} or $(…) that data starts with, or 0.
// It may span lines if its first line plainly goes on.
func bracketed(data []byte, left, right byte) int {
	const start = len("${")
	lineEnd := max(start, text.LineEnd(data, 0))
	end := balanced(data[start:lineEnd], left, right, string(right))
	if end < 0 && goesOn(data[:lineEnd]) {
		end = balanced(data[start:], left, right, string(right))
	}
	if end < 0 {
		return 0
	}
	return start + end + 1
}

// goesOn reports whether a line that is not blank ends in a bracket, a comma or an operator.
func goesOn(line []byte) bool {
	last := line[text.TrimmedEnd(line, len(line))-1]
	return strings.IndexByte(`({[,\?|&~`, last) >= 0
}
