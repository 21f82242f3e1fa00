package program

import (
	"bytes"
	"slices"
	"sort"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/once"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A code is the tokens of a file, with its brackets paired and its names indexed. That is
// as much of a grammar as it takes to tell how a string is put together, and where it goes.
type code struct {
	file
	tokens []token // without comments
	// unread is the file less its comments and the strings that have been read.
	unread []byte

	definitions map[string][]int // the index of the first token of each value that a name is given
	uses        map[string][]int
	functions   []int // the first token of each

	// These are filled once they are needed.
	ends       map[int]int    // by the first token of an item, its last
	pathsIn    map[int]string // by bracket
	pathValues map[string]string
	mentions   map[string]bool
	searched   int // the bytes that were looked through for mentions
	applies    once.Value[bool]
	setsFields once.Value[bool]
	mostAdded  once.Value[k8s.Addition]
}

// A run is the tokens from first to last, both included.
type run struct{ first, last int }

func newCode(f file, tokens []token) *code {
	c := &code{
		file:        f,
		unread:      bytes.Clone(f.Bytes),
		definitions: map[string][]int{},
		uses:        map[string][]int{},
		ends:        map[int]int{},
		pathsIn:     map[int]string{},
		pathValues:  map[string]string{},
		mentions:    map[string]bool{},
	}
	for _, t := range tokens {
		if t.kind == commentToken {
			c.blank(t.Span)
		}
	}
	c.tokens = slices.DeleteFunc(tokens, func(t token) bool { return t.kind == commentToken })
	c.pair()
	c.index()
	c.blankExamples()
	return c
}

func (c *code) blank(s text.Span) { text.Fill(c.unread[s.Start:s.End], ' ') }

// blankExamples takes the functions that are named as examples for comments.
func (c *code) blankExamples() {
	for i, t := range c.tokens {
		isDeclaration := t.parent == none && t.first == i && c.is(i, "func")
		if isDeclaration && strings.HasPrefix(strings.ToLower(c.word(i+1)), "example") {
			c.blank(c.span(c.from(i)))
		}
	}
}

// pair tells each token its bracket and its item. The scanner has seen to it that brackets are balanced.
func (c *code) pair() {
	parent := none
	first := 0
	for i := range c.tokens {
		t := &c.tokens[i]
		t.partner = i
		if t.kind == closeToken && parent != none {
			open := &c.tokens[parent]
			t.partner = parent
			open.partner = i
			parent = open.parent
			first = open.first
		}
		t.parent = parent
		t.first = first
		if t.kind == openToken {
			parent = i
		}
		if t.kind == openToken || t.kind == separatorToken {
			first = i + 1
		}
	}
}

// index finds where each name is given a value, and where it is used.
func (c *code) index() {
	define := func(name string, value int) { c.definitions[name] = append(c.definitions[name], value) }
	for i, t := range c.tokens {
		if c.is(i, "def") || (c.is(i, "func") && t.parent == none) {
			c.functions = append(c.functions, i)
		}
		switch {
		case c.is(i, "=", ":="):
			define(c.assignedBy(i), i+1)
		case t.kind != wordToken || c.is(i+1, "=", ":="):
		case c.is(i-1, "func"):
			define(c.word(i), i+1)
		case c.is(i-1, "as") && c.is(t.first, "with"):
			define(c.word(i), t.first+1)
		default:
			c.uses[c.word(i)] = append(c.uses[c.word(i)], i)
		}
	}
	delete(c.definitions, "")
}

// assignedBy returns the name that the operator at an index gives a value, or "".
func (c *code) assignedBy(operator int) string {
	first := c.tokens[operator].first
	if c.is(first, "const", "var", "let") {
		first++
	}
	hasType := c.is(first+1, ":") || (c.language == golang && c.kind(first+1) == wordToken)
	switch {
	case first < operator && hasType && !c.is(first, "if", "for", "else", "switch", "with"):
		return c.word(first)
	case c.is(operator-1, "err", "_") && c.is(first-1, ","):
		comma := first - 1
		return c.word(comma - 1)
	default:
		return c.word(operator - 1)
	}
}

// kind returns the kind of a token. Beyond either end of the file all are separators.
func (c *code) kind(i int) kind {
	if i < 0 || i >= len(c.tokens) {
		return separatorToken
	}
	return c.tokens[i].kind
}

// is reports whether a token is written as one of some words or marks.
func (c *code) is(i int, spellings ...string) bool {
	if i < 0 || i >= len(c.tokens) {
		return false
	}
	written := c.written(run{i, i})
	return slices.ContainsFunc(spellings, func(s string) bool { return s == string(written) })
}

// word returns a token if it is a word, and otherwise "".
func (c *code) word(i int) string {
	if c.kind(i) != wordToken {
		return ""
	}
	return string(c.written(run{i, i}))
}

func (c *code) span(r run) text.Span {
	return text.Span{Start: c.tokens[r.first].Start, End: c.tokens[r.last].End}
}

func (c *code) written(r run) []byte {
	if r.last < r.first {
		return nil
	}
	s := c.span(r)
	return c.Bytes[s.Start:s.End]
}

// endsItem reports whether a token comes just after an item.
func (c *code) endsItem(i int) bool { return c.kind(i) == separatorToken || c.kind(i) == closeToken }

// from returns the tokens from one to the end of its item.
func (c *code) from(first int) run {
	if c.endsItem(first) {
		return run{first, first - 1}
	}
	item := c.tokens[first].first
	if _, known := c.ends[item]; !known {
		end := first
		for !c.endsItem(end) {
			end = c.tokens[end].partner + 1
		}
		c.ends[item] = end - 1
	}
	return run{first, c.ends[item]}
}

// items returns the items between a pair of brackets.
func (c *code) items(open int) []run {
	var items []run
	for i := open + 1; i < c.tokens[open].partner; i++ {
		if item := c.from(i); item.last >= item.first {
			items = append(items, item)
			i = item.last + 1
		}
	}
	return items
}

// callee returns the name of the function whose arguments a bracket opens, in lower case, or "".
func (c *code) callee(open int) string {
	if !c.is(open, "(") {
		return ""
	}
	return strings.ToLower(c.word(open - 1))
}

// receiverEnd returns the last token of the value whose method a bracket calls, or none.
func (c *code) receiverEnd(open int) int {
	callee := open - 1
	dot := callee - 1
	if !c.is(dot, ".") {
		return none
	}
	return dot - 1
}

// isMethodCall reports whether a token is the dot that starts a call such as .strip().
func (c *code) isMethodCall(dot int) bool {
	callee := dot + 1
	return c.is(dot, ".") && c.callee(callee+1) != ""
}

// valueOf returns the value of a name that is given only one.
func (c *code) valueOf(name string) (run, bool) {
	if len(c.definitions[name]) != 1 {
		return run{}, false
	}
	return c.from(c.definitions[name][0]), true
}

// usesOf returns the first few uses of the name that the item around a token assigns. If the
// name has other values too, they are those before the next.
func (c *code) usesOf(i int) []int {
	const (
		mostUses    = 16
		longestName = 16 // tokens, with its type
	)
	operator := c.tokens[i].first
	for operator < min(i, c.tokens[i].first+longestName) && !c.is(operator, "=", ":=", "+=") {
		operator++
	}
	if !c.is(operator, "=", ":=", "+=") {
		return nil
	}
	name := c.assignedBy(operator)
	uses := c.uses[name]
	if values := c.definitions[name]; len(values) > 1 {
		uses = uses[sort.SearchInts(uses, i):]
		if next := sort.SearchInts(values, i+1); next < len(values) {
			// The next value may be made of this one.
			uses = uses[:sort.SearchInts(uses, c.from(values[next]).last+1)]
		}
	}
	return uses[:min(len(uses), mostUses)]
}
