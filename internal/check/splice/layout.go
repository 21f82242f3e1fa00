package splice

import (
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// margin returns the white space that puts a key under e's, and reports whether
// e's is the first thing on its line.
func (p *Plan) margin(e source.Entry) (margin string, ownLine bool) {
	start := e.Key.Start()
	before := p.Text.Bytes[text.LineStart(p.Text.Bytes, start):start]
	if text.Blank(before) {
		return string(before), true
	}
	if e.In.IsFlow() {
		return "", false
	}
	return strings.Repeat(" ", len(before)), false
}

// indentStep returns the white space by which the text indents a nested mapping,
// judging by inner, which lies under outer, or else by the document's outermost keys.
func (p *Plan) indentStep(outer, inner source.Entry) string {
	if step := p.stepBetween(outer, inner); step != "" {
		return step
	}
	for _, e := range inner.Key.Document().Root().Written() {
		nested := e.Value.Written()
		if len(nested) == 0 || e.Value.IsAlias() {
			continue
		}
		if step := p.stepBetween(e, nested[0]); step != "" {
			return step
		}
	}
	return "  "
}

func (p *Plan) stepBetween(outer, inner source.Entry) string {
	if !outer.Exists() {
		return ""
	}
	outerMargin, _ := p.margin(outer)
	innerMargin, _ := p.margin(inner)
	return innerMargin[min(len(outerMargin), len(innerMargin)):]
}

// afterColon returns the offset just after the colon that follows an entry's key.
func (p *Plan) afterColon(e source.Entry) int {
	return text.SkipSpace(p.Text.Bytes, e.Key.Span().End) + len(":")
}

// endsLine reports whether no more than a comment follows offset on its line.
func (p *Plan) endsLine(offset int) bool {
	return text.SkipSpace(p.Text.Bytes, p.comment(offset).End) >= text.LineEnd(p.Text.Bytes, offset)
}

// extent returns the bytes from an entry's key to the end of its value, which may
// be a collection. It reports false if that end cannot be found.
func (p *Plan) extent(e source.Entry) (text.Span, bool) {
	if e.Value.IsScalar() || e.Value.IsAlias() {
		return e.Span()
	}
	end, ok := p.end(e.Value)
	return text.Span{Start: e.Key.Start(), End: end}, ok
}

// end returns the offset just after a node.
func (p *Plan) end(n source.Node) (end int, ok bool) {
	if n.IsScalar() || n.IsAlias() {
		return n.Span().End, !n.Blank()
	}
	end, ok = p.endOfMembers(n)
	data := p.Text.Bytes
	opening := byteAt(data, n.Body())
	hasBrackets := n.IsFlow() && (opening == '{' || opening == '[')
	if !ok || !hasBrackets {
		return end, ok
	}
	for {
		end = text.SkipSpace(data, end)
		switch byteAt(data, end) {
		case ',':
			end++
		case '#':
			end = text.NextLine(data, end)
		case '}', ']':
			return end + 1, true
		default:
			return end, false
		}
	}
}

// endOfMembers returns the offset just after the last member of a collection, or
// after its opening bracket if it has none.
func (p *Plan) endOfMembers(n source.Node) (end int, ok bool) {
	if entries := n.Written(); len(entries) > 0 {
		last, ok := p.extent(entries[len(entries)-1])
		return last.End, ok
	}
	if items := n.Items(); len(items) > 0 {
		return p.end(items[len(items)-1])
	}
	return n.Body() + 1, true
}

// byteAt returns the byte at offset, or 0 past the end of data.
func byteAt(data []byte, offset int) byte {
	if offset >= len(data) {
		return 0
	}
	return data[offset]
}

// afterComma returns the offset after the comma that follows offset on its line,
// or else offset itself.
func (p *Plan) afterComma(offset int) int {
	data := p.Text.Bytes
	if next := offset + text.Indent(data[offset:]); byteAt(data, next) == ',' {
		return next + len(",")
	}
	return offset
}

func (p *Plan) column(e source.Entry) int {
	return e.Key.Start() - text.LineStart(p.Text.Bytes, e.Key.Start())
}
