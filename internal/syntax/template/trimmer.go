package template

import (
	"bytes"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A trimmer lists the parts of a rendering, less the white space that tags trim.
//
// It works on one interval at a time: the white space and silent tags between two
// things that are written. An interval is trimmed just as the engine trims it, with
// one exception. A placeholder that may write whole lines is trusted to bring the
// line breaks that were trimmed around it, as nindent does, so such an interval
// is kept as it is written.
type trimmer struct {
	*Template
	out []part

	// The interval at hand, in both forms.
	asWritten, asTrimmed []part
	afterLines           bool // the interval follows a placeholder that may write lines
	last                 byte // of what was written before the interval, or 0 at the start
}

// trimmedParts returns the parts of a document that lie in the branches taken.
func (tp *Template) trimmedParts(document *branch, taken map[*branch]bool, o options) []part {
	// The first line of a definition is indented by whatever calls it.
	t := trimmer{Template: tp, afterLines: document.parent != nil}
	t.out = make([]part, 0, len(taken)*2)
	for i := document.firstPart; i < document.endPart; i++ {
		switch p := tp.parts[i]; {
		case !taken[p.branch]:
		case p.tag == nil:
			t.addLiteral(p, tp.trimmed(i, o))
		case p.isPlaceholder():
			t.addPlaceholder(p)
		default:
			t.asWritten = append(t.asWritten, p)
			t.asTrimmed = append(t.asTrimmed, p)
		}
	}
	return append(t.out, t.asWritten...) // white space at the very end decides no depth
}

// joint goes before a line that trimming joins to the output of a placeholder, with
// another indentation than it is written with. Where it lands depends on that output.
var joint = &tag{statement: statement{role: silent}}

// addLiteral adds literal text, of which the span left survives trimming.
func (t *trimmer) addLiteral(p part, left text.Span) {
	data := t.source.Bytes[:p.End]
	start := text.SkipSpace(data, p.Start)
	t.addSpace(p.branch, text.Span{Start: p.Start, End: start}, left)
	if start == p.End {
		return
	}
	end := text.TrimmedEnd(data, p.End)
	isJoined := t.afterLines && t.last != 0 && t.shiftsLine(start)
	t.endInterval(t.afterLines)
	if isJoined {
		t.out = append(t.out, part{Span: text.At(start), tag: joint, branch: p.branch})
	}
	t.out = appendLiteral(t.out, text.Span{Start: start, End: end}, p.branch)
	t.afterLines = false
	t.last = data[end-1]
	t.addSpace(p.branch, text.Span{Start: end, End: p.End}, left)
}

func (t *trimmer) addSpace(b *branch, space, left text.Span) {
	t.asWritten = appendLiteral(t.asWritten, space, b)
	t.asTrimmed = appendLiteral(t.asTrimmed, text.Span{Start: max(space.Start, left.Start), End: min(space.End, left.End)}, b)
}

// linesCode matches code that may well write several lines.
var linesCode = pattern.Lazy(`(?i)include|template|tpl|yaml|indent|render|file|print|\\n|\w\(`)

func (t *trimmer) addPlaceholder(p part) {
	startsLine := t.last == 0 || t.breaksLine(t.asWritten)
	continuesWord := strings.IndexByte("-_./=", t.last) >= 0 && !t.breaksLine(t.asTrimmed)
	writesLines := startsLine && !continuesWord
	if !writesLines && t.mayBeTrimmed(p) {
		writesLines = linesCode().Match(t.bytes(p.Span))
	}
	t.endInterval(t.afterLines || writesLines)
	t.out = append(t.out, p)
	t.afterLines = writesLines
	t.last = t.source.Bytes[p.End-1]
}

// mayBeTrimmed reports whether white space beside a placeholder may be trimmed. That
// is rare within a line, so it spares most placeholders a closer look.
func (t *trimmer) mayBeTrimmed(p part) bool {
	data := t.source.Bytes
	next := text.SkipSpace(data, p.End)
	tagFollows := next < len(data) && startsTag[data[next]]
	tagPrecedes := len(t.asWritten) > 1
	isMarked := p.tag.trimsBefore != unmarked || p.tag.trimsAfter != unmarked
	return tagFollows || tagPrecedes || isMarked || p.tag.heedsOptions()
}

// endInterval writes the interval at hand. If it lies beside a placeholder that may
// write lines, it keeps a line break that trimming would take.
func (t *trimmer) endInterval(besideLines bool) {
	interval := t.asTrimmed
	if besideLines && !t.breaksLine(interval) {
		interval = t.asWritten
	}
	for _, p := range interval {
		if p.tag == nil {
			t.out = appendLiteral(t.out, p.Span, p.branch)
		} else {
			t.out = append(t.out, p)
		}
	}
	t.asWritten = t.asWritten[:0]
	t.asTrimmed = t.asTrimmed[:0]
}

// shiftsLine reports whether trimming takes the line break before the text at an
// offset, and leaves white space of another width than its indentation.
func (t *trimmer) shiftsLine(offset int) bool {
	if t.breaksLine(t.asTrimmed) || !t.breaksLine(t.asWritten) {
		return false
	}
	width := 0
	for _, p := range t.asTrimmed {
		if p.tag == nil {
			width += p.End - p.Start
		}
	}
	return width != text.Indent(t.source.Bytes[text.LineStart(t.source.Bytes, offset):])
}

func (t *trimmer) breaksLine(interval []part) bool {
	for _, p := range interval {
		if p.tag == nil && bytes.IndexByte(t.bytes(p.Span), '\n') >= 0 {
			return true
		}
	}
	return false
}

// appendLiteral adds a span of literal text to parts, joined to the last one if
// the two touch.
func appendLiteral(parts []part, s text.Span, b *branch) []part {
	if s.Empty() {
		return parts
	}
	if last := len(parts) - 1; last >= 0 && parts[last].tag == nil && parts[last].End == s.Start {
		parts[last].End = s.End
		return parts
	}
	return append(parts, part{Span: s, branch: b})
}
