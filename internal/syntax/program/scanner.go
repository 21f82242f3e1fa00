package program

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A syntax is what a scanner has to know of a language.
type syntax struct {
	lineComments  []string
	blockComments bool   // between /* and */
	inWords       string // the marks that may be part of a name, besides "_"
	// linesEndIn has the brackets in which a line break ends a statement, and
	// linesEnd is set if it does outside all brackets.
	linesEndIn string
	linesEnd   bool
	// literal reads the string that starts at the scanner's offset, or returns nil if none does.
	literal func(*scanner) *literal
}

// A scanner cuts source into tokens.
type scanner struct {
	syntax
	data   []byte
	at     int
	depth  int // of code inside strings
	failed bool
}

// deepest bounds code in a string in code, and so on.
const deepest = 32

// scan returns the tokens of a file, and reports whether all its strings and brackets are closed.
func (sx syntax) scan(data []byte) ([]token, bool) {
	s := scanner{syntax: sx, data: data}
	var tokens []token
	s.code(func(t token) {
		tokens = append(tokens, t)
		s.failed = s.failed || len(tokens) > maxTokens
	})
	return tokens, !s.failed && s.at == len(data)
}

// code reads up to the end, or to a bracket that it did not open.
func (s *scanner) code(add func(token)) {
	var open []byte
	for s.at < len(s.data) && !s.failed {
		c := s.data[s.at]
		if text.Space(c) {
			if c == '\n' && s.endsStatement(open) {
				add(token{Span: text.At(s.at), kind: separatorToken})
			}
			s.at++
			continue
		}
		switch bracketKind(c) {
		case openToken:
			open = append(open, c)
		case closeToken:
			if len(open) == 0 {
				return
			}
			open = open[:len(open)-1]
		default:
		}
		add(s.token())
	}
	s.failed = s.failed || len(open) > 0
}

func (s *scanner) endsStatement(open []byte) bool {
	if len(open) == 0 {
		return s.linesEnd
	}
	return strings.IndexByte(s.linesEndIn, open[len(open)-1]) >= 0
}

// token reads the token at the scanner's offset.
func (s *scanner) token() token {
	t := token{Span: text.At(s.at), literal: s.literal(s)}
	switch {
	case t.literal != nil:
		t.kind = stringToken
	case s.comment():
		t.kind = commentToken
	case s.word():
		t.kind = wordToken
	default:
		t.kind = bracketKind(s.data[s.at])
		s.at++
		if t.kind == operatorToken && s.has("=") && strings.IndexByte("=!<>+-:", s.data[t.Start]) >= 0 {
			s.at++
		}
	}
	t.End = s.at
	return t
}

// comment passes over a comment, or over a backslash that continues a line.
func (s *scanner) comment() bool {
	switch {
	case s.continuesLine():
		s.at = text.NextLine(s.data, s.at)
		return true
	case s.blockComments && s.skip("/*"):
		length := bytes.Index(s.data[s.at:], []byte("*/"))
		s.failed = s.failed || length < 0
		if length >= 0 {
			s.at += length + len("*/")
		}
		return true
	case slices.ContainsFunc(s.lineComments, s.has):
		s.at = text.LineEnd(s.data, s.at)
		return true
	default:
		return false
	}
}

func (s *scanner) word() bool {
	if !isWordByte(s.data[s.at]) {
		return false
	}
	for s.at < len(s.data) && (isWordByte(s.data[s.at]) || strings.IndexByte(s.inWords, s.data[s.at]) >= 0) {
		s.at++
	}
	return true
}

func isWordByte(c byte) bool {
	isLetter := 'a' <= c|0x20 && c|0x20 <= 'z'
	isDigit := '0' <= c && c <= '9'
	return isLetter || isDigit || c == '_' || c >= utf8.RuneSelf
}

func (s *scanner) has(prefix string) bool { return bytes.HasPrefix(s.data[s.at:], []byte(prefix)) }

// continuesLine reports whether a backslash ends the line here.
func (s *scanner) continuesLine() bool { return s.has("\\\n") || s.has("\\\r\n") }

// skip passes over a prefix, and reports whether it was there.
func (s *scanner) skip(prefix string) bool {
	found := s.has(prefix)
	if found {
		s.at += len(prefix)
	}
	return found
}

// open starts a literal whose opening lies at the scanner's offset.
func (s *scanner) open(opening string, escaper *strings.Replacer) *literal {
	s.at += len(opening)
	return &literal{opening: opening, body: text.At(s.at), escaper: escaper}
}

// closes reports whether a literal ends here, as it does at the end of the source.
func (s *scanner) closes(l *literal, closing string) bool {
	l.body.End = s.at
	s.failed = s.failed || s.at == len(s.data)
	return s.failed || s.skip(closing)
}

// escape adds the next bytes to a literal as an escape.
func (s *scanner) escape(l *literal, length int, value string) {
	end := min(len(s.data), s.at+length)
	l.parts = append(l.parts, part{Span: text.Span{Start: s.at, End: end}, value: value})
	s.at = end
}

// backslash adds an escape that is written as in Go. Any other backslash stands for itself.
func (s *scanner) backslash(l *literal) {
	const longestEscape = len(`\U0010FFFF`)
	written := string(s.data[s.at:min(len(s.data), s.at+longestEscape)])
	if strings.HasPrefix(written, `\'`) {
		s.escape(l, len(`\'`), "'")
		return
	}
	value, _, rest, err := strconv.UnquoteChar(written, '"')
	if err != nil {
		s.at++
		return
	}
	s.escape(l, len(written)-len(rest), string(value))
}

// interpolation adds to a literal the code from an opening to its closing brace.
func (s *scanner) interpolation(l *literal, opening string) {
	start := s.at
	s.at += len(opening)
	s.depth++
	s.failed = s.failed || s.depth > deepest
	s.code(func(token) {})
	s.depth--
	if !s.skip("}") {
		s.failed = true
	}
	l.parts = append(l.parts, part{Span: text.Span{Start: start, End: s.at}, isCode: true})
}
