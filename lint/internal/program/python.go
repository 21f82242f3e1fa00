package program

import (
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/text"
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
		case s.has(`\`):
			s.pythonBackslash(l, raw)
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

func (s *scanner) pythonBackslash(l *literal, raw bool) {
	continuesLine := s.has("\\\n") || s.has("\\\r\n")
	switch {
	case raw && continuesLine:
		s.at = text.NextLine(s.data, s.at)
	case raw && !s.has(`\{`):
		s.at = min(len(s.data), s.at+len(`\"`)) // even here, the quotation mark does not close the string
	case raw:
		s.at++
	case continuesLine:
		s.escape(l, text.NextLine(s.data, s.at)-s.at, "")
	default:
		s.backslash(l)
	}
}

// pythonField reads a field of an f-string, in whose format "#" starts no comment.
func (s *scanner) pythonField(l *literal) {
	comments := s.lineComments
	s.lineComments = nil
	s.interpolation(l, "{")
	s.lineComments = comments
}
