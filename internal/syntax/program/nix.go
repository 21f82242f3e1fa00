package program

import (
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

func scanNix(data []byte) ([]token, bool) {
	return syntax{lineComments: []string{"#"}, blockComments: true, inWords: "'-", literal: (*scanner).nixString}.scan(data)
}

var (
	inNixQuotes   = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "${", `\${`)
	inNixIndented = strings.NewReplacer("''", "'''", "${", "''${")
)

func (s *scanner) nixString() *literal {
	switch {
	case s.has(`"`):
		return s.nixQuoted()
	case s.has("''"):
		return s.nixIndented()
	default:
		return nil
	}
}

func (s *scanner) nixQuoted() *literal {
	l := s.open(`"`, inNixQuotes)
	for !s.closes(l, `"`) {
		if s.has(`\`) {
			s.nixEscape(l, `\`)
		} else {
			s.nixText(l)
		}
	}
	return l
}

func (s *scanner) nixIndented() *literal {
	l := s.open("''", inNixIndented)
	if firstBreak := text.SkipSpace(s.data, s.at); text.LineStart(s.data[s.at:], firstBreak-s.at) > 0 {
		s.escape(l, text.NextLine(s.data, s.at)-s.at, "") // an empty first line is dropped
	}
	for {
		switch {
		case s.has("'''"):
			s.escape(l, len("'''"), "''")
		case s.has("''$"):
			s.escape(l, len("''$"), "$")
		case s.has(`''\`):
			s.nixEscape(l, `''\`)
		case s.closes(l, "''"):
			return l
		default:
			s.nixText(l)
		}
	}
}

// nixText passes over an interpolation, or over one character that is none.
func (s *scanner) nixText(l *literal) {
	switch {
	case s.skip("$$"):
	case s.has("${"):
		s.interpolation(l, "${")
	default:
		s.at++
	}
}

// nixEscape adds the escape that starts with a mark. After that, all but three letters stand for themselves.
func (s *scanner) nixEscape(l *literal, mark string) {
	start := s.at + len(mark)
	value := string(s.data[start:min(len(s.data), start+1)])
	if control := strings.Index("nrt", value); value != "" && control >= 0 {
		value = string("\n\r\t"[control])
	}
	s.escape(l, len(mark)+1, value)
}
