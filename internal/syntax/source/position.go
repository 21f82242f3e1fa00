package source

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Start returns the offset at which n is written, with any anchor and tag.
func (n Node) Start() int {
	d := n.doc
	if d.json {
		return n.y.Column
	}
	data := d.Text.Bytes
	if d.lines == nil {
		d.lines = lineStarts(data)
	}
	if n.y.Line > len(d.lines) {
		return len(data)
	}
	// Going on from the last position keeps a long line from being counted again and again.
	at := &d.cursor
	if at.line != n.y.Line || n.y.Column < at.column/2 {
		*at = position{line: n.y.Line, column: 1, offset: d.lines[n.y.Line-1]}
	}
	for ; at.column > n.y.Column; at.column-- {
		_, size := utf8.DecodeLastRune(data[:at.offset])
		at.offset -= size
	}
	for ; at.column < n.y.Column && at.offset < len(data); at.column++ {
		_, size := utf8.DecodeRune(data[at.offset:])
		at.offset += size
	}
	return at.offset
}

// A position is a line and a column as kyaml counts them, with their offset.
type position struct{ line, column, offset int }

// lineStarts counts lines as kyaml does, from after a BOM.
func lineStarts(data []byte) []int {
	starts := []int{len(text.MarkOf(data))}
	for at := starts[0]; at < len(data); {
		end, next := lineEnd(data, at)
		if end < next {
			starts = append(starts, next)
		}
		at = next
	}
	return starts
}

// lineEnd returns the offsets of the next line break and of the line after it.
func lineEnd(data []byte, offset int) (end, next int) {
	for i := offset; i < len(data); i++ {
		if !startsBreak[data[i]] {
			continue
		}
		if length := breakLength(data[i:]); length > 0 {
			return i, i + length
		}
	}
	return len(data), len(data)
}

// lineBreaks are what ends a line to kyaml, and startsBreak holds their first bytes.
var (
	lineBreaks  = []string{"\n", "\r\n", "\r", "\u0085", "\u2028", "\u2029"}
	startsBreak = [256]bool{'\n': true, '\r': true, 0xC2: true, 0xE2: true}
)

// breakLength returns the length of the line break that data starts with, or 0.
func breakLength(data []byte) int {
	if len(data) == 0 || !startsBreak[data[0]] {
		return 0
	}
	for _, lineBreak := range lineBreaks {
		if bytes.HasPrefix(data, []byte(lineBreak)) {
			return len(lineBreak)
		}
	}
	return 0
}

// nextToken skips white space, line breaks and comments.
func nextToken(data []byte, offset int) int {
	for {
		offset = text.SkipSpace(data, offset)
		comment := bytes.HasPrefix(data[offset:], []byte("#"))
		if !comment && breakLength(data[offset:]) == 0 {
			return offset
		}
		_, offset = lineEnd(data, offset)
	}
}

// Address returns the identity of n among all renderings of its template.
func (n Node) Address() text.Address { return n.doc.Text.Address(n.Start()) }

// Branch returns the template branch in which n starts.
func (n Node) Branch() text.Branch { return n.doc.Text.Branch(n.Start()) }

// Body returns the offset of n's own text, after any anchor and tag.
func (n Node) Body() int {
	data := n.doc.Text.Bytes
	offset := n.Start()
	if n.doc.json {
		return offset
	}
	for offset < len(data) && (data[offset] == '&' || data[offset] == '!') {
		offset += len(property().Find(data[offset:]))
		if n.Blank() {
			return offset
		}
		offset = nextToken(data, offset)
	}
	return offset
}

// property matches an anchor or a tag.
var property = pattern.Lazy(`^(&[\w-]*|![!-~]*)`)

// Blank reports whether n is a value of which nothing at all is written.
func (n Node) Blank() bool {
	return n.y.Kind == yaml.ScalarNode && n.y.Value == "" && n.y.Style&^yaml.TaggedStyle == 0
}

// Quote returns the quotation mark around a scalar, or "".
func (n Node) Quote() string {
	switch {
	case n.y.Style&yaml.DoubleQuotedStyle != 0:
		return `"`
	case n.y.Style&yaml.SingleQuotedStyle != 0:
		return "'"
	default:
		return ""
	}
}

// IsBlock reports whether n is a scalar that starts with "|" or ">".
func (n Node) IsBlock() bool { return n.y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 }

// Span returns the bytes of a scalar or an alias, without anchor and tag. For a
// collection it returns the first character.
func (n Node) Span() text.Span {
	if operation := n.Operation(); operation.Exists() {
		return operation.Get("path").Span()
	}
	data := n.doc.Text.Bytes
	start := n.Body()
	end := min(start+1, len(data))
	switch {
	case n.IsAlias():
		end = start + 1 + len(n.y.Value)
	case n.y.Kind != yaml.ScalarNode:
	case n.Quote() != "":
		end = text.QuoteEnd(data, start)
	case n.IsBlock():
		header, _ := lineEnd(data, start)
		end = matchEnd(data, header, n.y.Value)
	default:
		end = matchEnd(data, start, n.y.Value)
	}
	return text.Span{Start: start, End: max(start, end)}
}

// matchEnd returns the offset at which value ends in data, if the two differ
// only in white space.
func matchEnd(data []byte, offset int, value string) int {
	for i := range len(value) {
		if !text.Space(value[i]) {
			offset += bytes.IndexByte(data[offset:], value[i]) + 1
		}
	}
	return offset
}

// Span returns the bytes from the entry's key to the end of its value. It
// reports false if the value is a collection, whose end is not known.
func (e Entry) Span() (text.Span, bool) {
	data := e.Key.doc.Text.Bytes
	key := e.Key.Span()
	if e.Value.Blank() && e.Value.Anchor() == "" && e.Value.Tag() == "" {
		colon := text.SkipSpace(data, key.End)
		return text.Span{Start: e.Key.Start(), End: colon + 1}, bytes.HasPrefix(data[colon:], []byte(":"))
	}
	return text.Span{Start: e.Key.Start(), End: e.Value.Span().End}, e.Value.IsScalar() || e.Value.IsAlias()
}

// CommaBefore returns the offset of the comma between an entry of a flow mapping
// and the one before it, and reports whether there is one.
func (e Entry) CommaBefore() (comma int, found bool) {
	i := slices.Index(e.In.y.Content, e.Key.y)
	if i == 0 {
		return 0, false
	}
	// After the last scalar there are only brackets, commas and comments.
	last := Node{e.In.doc, e.In.y.Content[i-1]}
	for len(last.y.Content) > 0 {
		last.y = last.y.Content[len(last.y.Content)-1]
	}
	data := last.doc.Text.Bytes[:e.Key.Start()]
	lastEnd := min(last.Span().End, len(data))
	for at := nextToken(data, lastEnd); at < len(data); at = nextToken(data, at+1) {
		comma = at
		found = data[at] == ','
	}
	return comma, found
}

// Range returns [Node.Span] with the text that it is a span of.
func (n Node) Range() text.Range { return text.Range{Text: n.doc.Text, Span: n.Span()} }

// Extent returns the text from the start of n, or of what it is an alias of, to the end of the last scalar in it.
func (n Node) Extent() text.Range {
	n = n.Target()
	last := n.y
	for len(last.Content) > 0 {
		last = last.Content[len(last.Content)-1]
	}
	start := n.Start()
	return text.Range{Text: n.doc.Text, Span: text.Span{Start: start, End: max(start, Node{n.doc, last}.Span().End)}}
}
