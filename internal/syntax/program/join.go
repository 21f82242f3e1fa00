package program

import (
	"bytes"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A value is a string with its literals joined and its escapes undone. It still has
// the code that is filled in.
type value struct {
	*text.Text
	code []text.Span // in order
}

// join works out the value of a string.
func (c *code) join(e expression) value {
	out := c.Render(c.span(e.run))
	var v value
	addCode := func(add func()) {
		start := len(out.Text().Bytes)
		add()
		v.code = append(v.code, text.Span{Start: start, End: len(out.Text().Bytes)})
	}
	for i, operand := range e.operands {
		l := c.literalOf(operand)
		if l == nil {
			addCode(func() { out.Put(c.withJoints(e, i), asPlaceholder(c.written(operand))) })
			continue
		}
		done := l.body.Start
		for _, p := range l.parts {
			out.Copy(text.Span{Start: done, End: p.Start})
			if p.isCode {
				addCode(func() { out.Copy(p.Span) })
			} else {
				out.Put(p.Span, p.value)
			}
			done = p.End
		}
		out.Copy(text.Span{Start: done, End: l.body.End})
	}
	v.Text = out.Text()
	v.Escape = c.escaperOf(e)
	return v
}

// asPlaceholder returns code as a message shows it, so that it is not taken for its own value.
func asPlaceholder(code []byte) string { return "${" + string(code) + "}" }

// withJoints returns the span of an operand that is code, with all that lies between it and
// the bodies of the literals beside it. Text that is put beside it then lands in a literal.
func (c *code) withJoints(e expression, i int) text.Span {
	span := c.span(e.operands[i])
	if before := c.literalOf(e.operands[i-1]); before != nil {
		span.Start = before.body.End
	}
	if i+1 == len(e.operands) {
		return span
	}
	if after := c.literalOf(e.operands[i+1]); after != nil {
		span.End = after.body.Start
	}
	return span
}

// escaperOf returns what writes new text as the longest literal of a string has its own.
// If the text lands in a literal of another sort, the fix fails its proof.
func (c *code) escaperOf(e expression) func(string) string {
	var literals []*literal
	for _, operand := range e.operands {
		if l := c.literalOf(operand); l != nil {
			literals = append(literals, l)
		}
	}
	longest := slices.MaxFunc(literals, func(a, b *literal) int { return a.length() - b.length() })
	lineBreak := c.lineBreakOf(longest, literals)
	return func(s string) string {
		if longest.escaper != nil {
			s = longest.escaper.Replace(s)
		}
		return strings.ReplaceAll(s, "\n", lineBreak)
	}
}

func (l *literal) length() int { return l.body.End - l.body.Start }

// lineBreakOf returns how a line ends in the longest of some literals. Where each line is
// a literal of its own, a new line is one too.
func (c *code) lineBreakOf(longest *literal, literals []*literal) string {
	if c.hasOwnLineBreak(longest) {
		return "\n"
	}
	if slices.ContainsFunc(literals, func(l *literal) bool { return l.opening != longest.opening }) {
		return `\n`
	}
	for i, next := range literals[1:] {
		joint := c.Bytes[literals[i].body.End:next.body.Start]
		between := bytes.TrimSuffix(joint, []byte(next.opening))
		isPlain := len(bytes.Trim(between, "\"'+\\ \t\r\n")) == 0
		if isPlain && bytes.IndexByte(joint, '\n') >= 0 {
			return `\n` + string(joint)
		}
	}
	return `\n`
}

// hasOwnLineBreak reports whether a literal has a line break that is no part of an escape or of code.
func (c *code) hasOwnLineBreak(l *literal) bool {
	done := l.body.Start
	for _, p := range l.parts {
		if bytes.IndexByte(c.Bytes[done:p.Start], '\n') >= 0 {
			return true
		}
		done = p.End
	}
	return bytes.IndexByte(c.Bytes[done:l.body.End], '\n') >= 0
}

// withoutMargin takes off the white space that all lines of t start with, as Nix and
// Terraform do, and as a program does that indents its strings with its code.
func withoutMargin(t *text.Text) *text.Text {
	margin := marginOf(t.Bytes)
	if len(margin) == 0 {
		return t
	}
	out := t.Derive(t.All())
	for span, line := range text.Lines(t.Bytes, 0) {
		start := span.Start + len(commonPrefix(margin, line))
		if text.Blank(line) {
			start = span.End
		}
		out.Copy(text.Span{Start: start, End: text.NextLine(t.Bytes, span.End)})
	}
	out.Text().Escape = strings.NewReplacer("\n", "\n"+string(margin)).Replace
	return out.Text()
}

// marginOf leaves out the lines that start with a placeholder or a tag, which may stand anywhere.
func marginOf(data []byte) []byte {
	var margin []byte
	isFirst := true
	for _, line := range text.Lines(data, 0) {
		content := bytes.TrimLeft(line, " \t")
		startsWith := func(tag string) bool { return bytes.HasPrefix(content, []byte(tag)) }
		if text.Blank(content) || slices.ContainsFunc([]string{text.Filler, "${", "%{", "{{", "{%"}, startsWith) {
			continue
		}
		indentation := line[:len(line)-len(content)]
		if isFirst {
			margin = indentation
			isFirst = false
		}
		margin = commonPrefix(margin, indentation)
	}
	return margin
}

func commonPrefix(a, b []byte) []byte {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return a[:n]
}
