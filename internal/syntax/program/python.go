package program

import (
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

func scanPython(data []byte) ([]token, bool) {
	return syntax{lineComments: []string{"#"}, linesEnd: true, literal: (*scanner).pythonString}.scan(data)
}

func (s *scanner) pythonString() *literal {
	prefix, quote := s.pythonOpening()
	if quote == "" {
		return nil
	}
	raw := strings.ContainsAny(prefix, "rR")
	formatted := strings.ContainsAny(prefix, "fFtT")
	l := s.open(prefix+quote, nil)
	if !raw {
		l.escaper = pythonEscaper(quote)
	}
	for !s.closes(l, quote) {
		switch {
		case s.has("\n") && len(quote) == 1:
			s.failed = true
		case raw && s.has(`\`):
			s.pythonRawBackslash()
		case s.has(`\`):
			s.pythonBackslash(l)
		case formatted && (s.has("{{") || s.has("}}")):
			s.escape(l, len("{{"), string(s.data[s.at]))
		case formatted && s.has("{"):
			s.pythonField(l)
		default:
			s.at++
		}
	}
	return l
}

// pythonOpening returns the prefix and the quotation marks of a string that starts here.
func (s *scanner) pythonOpening() (prefix, quote string) {
	const longestPrefix = len("rb")
	end := s.at
	for end < len(s.data) && end < s.at+longestPrefix && strings.IndexByte("rRbBuUfFtT", s.data[end]) >= 0 {
		end++
	}
	rest := string(s.data[end:min(len(s.data), end+len(`"""`))])
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if strings.HasPrefix(rest, quote) {
			return string(s.data[s.at:end]), quote
		}
	}
	return "", ""
}

func pythonEscaper(quote string) *strings.Replacer {
	switch quote {
	case `"`:
		return inDoubleQuotes
	case `'`:
		return inSingleQuotes
	default:
		return inTripleQuotes
	}
}

// pythonBackslash adds an escape, which may also take a line break away.
func (s *scanner) pythonBackslash(l *literal) {
	if s.continuesLine() {
		s.escape(l, text.NextLine(s.data, s.at)-s.at, "")
	} else {
		s.backslash(l)
	}
}

// pythonRawBackslash passes over a backslash that stands for itself. Even so, what follows
// it neither closes the string nor ends its line.
func (s *scanner) pythonRawBackslash() {
	switch {
	case s.continuesLine():
		s.at = text.NextLine(s.data, s.at)
	case s.has(`\{`):
		s.at++ // a field may start here
	default:
		s.at = min(len(s.data), s.at+len(`\"`))
	}
}

// pythonField reads a field of an f-string, in whose format "#" starts no comment.
func (s *scanner) pythonField(l *literal) {
	comments := s.lineComments
	s.lineComments = nil
	s.interpolation(l, "{")
	s.lineComments = comments
}
