package program

import (
	"bytes"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

func scanTerraform(data []byte) ([]token, bool) {
	return syntax{
		lineComments:  []string{"#", "//"},
		blockComments: true,
		inWords:       "-",
		linesEnd:      true,
		linesEndIn:    "{",
		literal:       (*scanner).terraformString,
	}.scan(data)
}

func (s *scanner) terraformString() *literal {
	switch {
	case s.has(`"`):
		return s.terraformQuoted()
	case s.has("<<"):
		return s.hereDocument()
	default:
		return nil
	}
}

func (s *scanner) terraformQuoted() *literal {
	l := s.open(`"`, inDoubleQuotes)
	for !s.closes(l, `"`) {
		switch {
		case s.has("\n"):
			s.failed = true
		case s.has(`\`):
			s.backslash(l)
		default:
			s.terraformText(l)
		}
	}
	return l
}

var hereDocumentOpening = pattern.Lazy(`^<<-?([\pL_][\pL\d_-]*)\r?\n`)

func (s *scanner) hereDocument() *literal {
	const longestOpening = 256
	match := hereDocumentOpening().FindSubmatch(s.data[s.at:min(len(s.data), s.at+longestOpening)])
	if match == nil {
		return nil
	}
	l := s.open(string(match[0]), nil)
	for s.at < len(s.data) && !s.failed {
		if s.data[s.at-1] == '\n' {
			lineEnd := text.LineEnd(s.data, s.at)
			if bytes.Equal(bytes.TrimSpace(s.data[s.at:lineEnd]), match[1]) {
				l.body.End = s.at
				s.at = lineEnd
				return l
			}
		}
		s.terraformText(l)
	}
	s.failed = true
	return l
}

// terraformText passes over a tag, the escape of one, or one character that is neither.
func (s *scanner) terraformText(l *literal) {
	switch {
	case s.has("$${"), s.has("%%{"):
		s.escape(l, len("$${"), string(s.data[s.at])+"{")
	case s.has("${"), s.has("%{"):
		s.interpolation(l, "${")
	default:
		s.at++
	}
}
