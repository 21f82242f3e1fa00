package template

import (
	"bytes"
	"slices"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A line is one line of a rendering.
type line struct {
	parts []part
	shape []byte // its text without the line break, with a NUL for each placeholder
	bare  bool   // it has tags and, but for a comment, no text of its own
}

// render writes out the parts of a document that lie in the branches taken.
func (tp *Template) render(document *branch, taken map[*branch]bool) *text.Text {
	parts := tp.parts[document.parts[0]:document.parts[1]]
	var within text.Span
	if len(parts) > 0 {
		within = text.Span{Start: parts[0].Start, End: parts[len(parts)-1].End}
	}
	r := renderer{data: tp.source.Bytes, out: tp.source.Render(within)}
	lines := r.split(parts, taken)
	var previous []byte // the shape of the last line written that has content
	next := 0           // the index of the next such line
	for i, l := range lines {
		for next < len(lines) && (next <= i || lines[next].bare || !hasContent(lines[next].shape)) {
			next++
		}
		var following []byte
		if next < len(lines) {
			following = lines[next].shape
		}
		switch {
		case !l.bare:
			r.write(l, opensBlock(l.shape, following))
			if hasContent(l.shape) {
				previous = l.shape
			}
		case bytes.IndexByte(l.shape, 0) >= 0 && awaitsValue(previous) && !nests(previous, following):
			r.writeValue(l, keyColumn(previous)+2)
			previous = nil
		default:
			r.leaveOut(l.parts...)
		}
	}
	return r.out.Text()
}

type renderer struct {
	data []byte
	out  *text.Builder
}

func (r renderer) split(parts []part, taken map[*branch]bool) (lines []line) {
	var l line
	finish := func() {
		tagged := slices.ContainsFunc(l.parts, func(p part) bool { return p.tag != nil })
		own := bytes.TrimLeft(bytes.TrimPrefix(l.shape, []byte(text.BOM)), " \t\x00")
		l.bare = tagged && (len(own) == 0 || own[0] == '#' && l.shape[text.SkipSpace(l.shape, 0)] == 0)
		lines, l = append(lines, l), line{}
	}
	for _, p := range parts {
		switch {
		case !taken[p.branch]:
		case p.tag != nil:
			l.parts = append(l.parts, p)
			if p.tag.role == placeholder {
				l.shape = append(l.shape, 0)
			}
		default:
			for s, content := range text.Lines(r.data[:p.End], p.Start) {
				s.End = text.NextLine(r.data[:p.End], s.End)
				l.parts, l.shape = append(l.parts, part{Span: s, branch: p.branch}), append(l.shape, content...)
				if r.data[s.End-1] == '\n' {
					finish()
				}
			}
		}
	}
	finish()
	return lines
}

// write adds a line. A placeholder that cannot be part of a scalar is left out:
// one that follows a closed quote, or one that writes the start of a block.
func (r renderer) write(l line, block bool) {
	quoted, closed := false, false
	tail := len(l.parts)
	for block && tail > 0 && (l.parts[tail-1].tag != nil || text.Blank(r.bytes(l.parts[tail-1]))) {
		tail--
	}
	for i, p := range l.parts {
		r.out.Branch = p.branch.id
		switch {
		case p.tag == nil:
			r.out.Copy(p.Span)
			literal := bytes.TrimRight(r.bytes(p), " ")
			quotes := bytes.Count(literal, []byte(`"`)) - bytes.Count(literal, []byte(`\"`))
			quoted = quoted != (quotes%2 == 1)
			closed = !quoted && bytes.HasSuffix(literal, []byte(`"`)) || closed && len(literal) == 0
		case p.tag.role != placeholder:
		case i >= tail, closed && !p.tag.weak:
			r.leaveOut(p)
		default:
			r.out.Put(p.Span, text.Filler)
		}
	}
}

// writeValue adds a line of placeholders as the value of the key above it.
func (r renderer) writeValue(l line, column int) {
	r.leaveOut(l.parts...)
	p := l.parts[slices.IndexFunc(l.parts, func(p part) bool { return p.tag != nil && p.tag.role == placeholder })]
	r.out.Branch = p.branch.id
	r.out.Put(text.Span{Start: p.Start, End: p.Start}, string(bytes.Repeat([]byte(" "), column)))
	r.out.Put(p.Span, text.Filler)
	r.out.Put(text.Span{Start: p.End, End: l.parts[len(l.parts)-1].End}, "\n")
}

func (r renderer) leaveOut(parts ...part) {
	for _, p := range parts {
		if p.tag != nil && p.tag.role == placeholder && mentionsPriority(r.bytes(p)) {
			r.out.LeaveOut(text.Unseen{MentionsPriority: true}, 0)
		}
	}
}

func (r renderer) bytes(p part) []byte { return r.data[p.Start:p.End] }

func hasContent(shape []byte) bool {
	i := text.SkipSpace(shape, 0)
	return i < len(shape) && shape[i] != '#'
}

// awaitsValue reports whether a line ends in a key, or in a list's dash.
func awaitsValue(shape []byte) bool {
	shape = bytes.TrimSpace(shape)
	return bytes.HasSuffix(shape, []byte(":")) || string(shape) == "-"
}

// opensBlock reports whether the placeholders that end a line write the first
// entries of a block that the following line continues.
func opensBlock(shape, following []byte) bool {
	head := bytes.TrimRight(shape, " \x00")
	return bytes.IndexByte(shape[len(head):], 0) >= 0 && awaitsValue(head) && nests(head, following)
}

// nests reports whether the following line is part of the value that a line
// awaits.
func nests(shape, following []byte) bool {
	if string(bytes.TrimSpace(shape)) == "-" {
		return text.Indent(following) > text.Indent(shape)
	}
	indent, column := text.Indent(following), keyColumn(shape)
	return indent > column || indent == column && bytes.HasPrefix(following[indent:], []byte("-"))
}

// keyColumn returns the column of a line's key, past any dashes of lists.
func keyColumn(shape []byte) int {
	column := text.Indent(shape)
	for bytes.HasPrefix(shape[column:], []byte("- ")) {
		column += 1 + text.Indent(shape[column+1:])
	}
	return column
}
