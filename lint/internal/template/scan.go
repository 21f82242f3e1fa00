package template

import (
	"bytes"
	"iter"
	"regexp"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A role is what a tag does to the text around it.
type role int

const (
	placeholder role = iota // stands for text that is unknown
	silent                  // writes nothing: a comment or an assignment
	opens                   // starts a conditional or a loop
	defines                 // starts text that is written elsewhere, if at all
	continues               // starts the next branch
	closes
)

// A tag is one piece of template syntax.
type tag struct {
	text.Span
	role role
	test string // for a branch, its condition, or "" if it has none that can be compared
	// weak marks $VAR and its kin, which shell commands in plain manifests hold too.
	weak bool
}

// A dialect is a pair of delimiters and the reading of what lies between them.
type dialect struct {
	open, close string
	quotes      bool // a quoted string may hold the closing delimiter
	read        func(code string) (role role, test string, ok bool)
}

// dialects lists longer openings before the shorter ones that they start with.
var dialects = []dialect{
	{"{{/*", "}}", false, readComment},
	{"{{- /*", "}}", false, readComment},
	{"{{", "}}", true, readGo},
	{"{%", "%}", true, readJinja},
	{"{#", "#}", false, readComment},
	{"%{", "}", true, readTerraform},
	{"<%", "%>", false, readERB},
}

// variable matches $VAR, {VAR} and __VAR__.
var variable = regexp.MustCompile(`^(\$[A-Za-z_]\w*|\{[A-Za-z_][\w.]*\}|__[A-Za-z]\w*?__)`)

// reach bounds the search for the end of a tag that holds quotes or brackets,
// so that unbalanced ones cannot make the scan quadratic.
const reach = 4096

// startsTag holds the first bytes of all tags, and of [text.Filler].
var startsTag = [256]bool{'{': true, '%': true, '<': true, '$': true, '_': true, '#': true, 0xEE: true}

type scanner struct {
	data []byte
	// closer holds, for each dialect, the offset of its next closing delimiter
	// as last looked for, or len(data) if there is none.
	closer []int
}

// scan yields the tags in data, in order.
func scan(data []byte) iter.Seq[tag] {
	return func(yield func(tag) bool) {
		s := scanner{data, make([]int, len(dialects))}
		for i := 0; i < len(data)-1; i++ {
			if !startsTag[data[i]] {
				continue
			}
			t, ok := s.delimited(i)
			if !ok {
				t, ok = s.shellStyle(i)
			}
			if !ok {
				continue
			}
			if i = t.End - 1; !yield(t) {
				return
			}
		}
	}
}

func (s *scanner) delimited(at int) (tag, bool) {
	for n, d := range dialects {
		if s.data[at+1] != d.open[1] || !bytes.HasPrefix(s.data[at:], []byte(d.open)) {
			continue
		}
		if d.open == "{#" && at > 0 && s.data[at-1] == '$' {
			return tag{}, false // the shell's ${#list}
		}
		start := at + len(d.open)
		end := s.closing(n, start)
		if end == len(s.data) {
			return tag{}, false
		}
		role, test, ok := d.read(string(s.data[start:min(end, start+reach)]))
		return tag{Span: text.Span{Start: at, End: end + len(d.close)}, role: role, test: test}, ok
	}
	return tag{}, false
}

// closing returns the offset of the delimiter that closes a tag of dialect n
// whose code starts at from, or the end of the data.
func (s *scanner) closing(n, from int) int {
	d := dialects[n]
	if bytes.HasSuffix([]byte(d.open), []byte("/*")) {
		from = s.next(n, from, "*/")
		if i := bytes.Index(s.data[from:min(from+8, len(s.data))], []byte(d.close)); i >= 0 {
			return from + i
		}
		return len(s.data)
	}
	first := s.next(n, from, d.close)
	if d.quotes && first < len(s.data) {
		if i := balanced(s.data[from:min(len(s.data), from+reach)], '{', '}', d.close); i >= 0 {
			return from + i
		}
	}
	return first
}

func (s *scanner) next(n, from int, delimiter string) int {
	if s.closer[n] < from {
		s.closer[n] = len(s.data)
		if i := bytes.Index(s.data[from:], []byte(delimiter)); i >= 0 {
			s.closer[n] = from + i
		}
	}
	return s.closer[n]
}

// balanced returns the offset of the first delimiter in code that is outside
// all quotes and brackets, or -1.
func balanced(code []byte, left, right byte, delimiter string) int {
	depth := 0
	for i := 0; i < len(code); i++ {
		switch c := code[i]; {
		case depth == 0 && bytes.HasPrefix(code[i:], []byte(delimiter)):
			return i
		case c == left:
			depth++
		case c == right:
			depth = max(0, depth-1)
		case c == '\\':
			i++
		case c == '"' || c == '\'' || c == '`':
			if i = closingQuote(code, i); i < 0 {
				return -1
			}
		}
	}
	return -1
}

// closingQuote returns the offset of the quote that matches the one at open,
// or -1. Only a back-quoted string may span lines.
func closingQuote(code []byte, open int) int {
	quote := code[open]
	for i := open + 1; i < len(code); i++ {
		switch c := code[i]; {
		case c == quote:
			return i
		case quote == '`':
		case c == '\n':
			return -1
		case c == '\\':
			i++
		}
	}
	return -1
}

// shellStyle reads ${VAR}, $(VAR), $VAR, {VAR} and __VAR__, each within a line. It
// also reads a value that ytt computes, and a placeholder of an outer template.
func (s *scanner) shellStyle(at int) (tag, bool) {
	rest := s.data[at:min(len(s.data), at+reach)]
	length := 0
	switch first, second := rest[0], rest[1]; {
	case bytes.HasPrefix(rest, []byte(text.Filler)):
		length = len(text.Filler)
	case first == '#' && second == '@' && bytes.HasSuffix(s.data[:at], []byte(": ")):
		length = text.LineEnd(rest, 0)
	case first == '$' && (second == '{' || second == '('):
		if bytes.HasPrefix(rest, []byte("${{")) {
			break
		}
		right := byte('}')
		if second == '(' {
			right = ')'
		}
		if i := balanced(rest[2:max(2, text.LineEnd(rest, 0))], second, right, string(right)); i >= 0 {
			length = i + 3
		}
	case first == '$', first == '{' && second != '"' && !text.Space(second), first == '_' && second == '_':
		length = len(variable.Find(rest[:min(len(rest), 128)]))
	}
	return tag{Span: text.Span{Start: at, End: at + length}, weak: true}, length > 0
}
