package template

import (
	"bytes"
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A trim is what a tag takes from the literal text on one side of it.
type trim uint8

const (
	unmarked      trim = iota // nothing, unless the engine's options say so
	trimNothing               // Jinja's "+", which overrides those options
	trimAll                   // all white space: "-" in Go and Jinja
	trimLine                  // white space as far as one line goes: Terraform's "~"
	trimMargin                // the indentation, if the tag starts its line: "<%-"
	trimLineBreak             // a line break that follows at once: "-%>"
)

// options are the settings of an engine that trim white space with no mark. They
// have Jinja's names. Erubis, which Chef uses for ERB, acts much like lstripBlocks.
type options struct{ trimBlocks, lstripBlocks bool }

var (
	bothOptions = options{trimBlocks: true, lstripBlocks: true}
	allOptions  = []options{{}, {trimBlocks: true}, {lstripBlocks: true}, bothOptions}
)

// marks returns the trims that a whole tag is marked with.
func marks(s syntax, tag []byte) (before, after trim) {
	const delimiter = 2 // the length of every opening one, and of most closing ones
	if len(tag) <= 2*delimiter {
		return unmarked, unmarked
	}
	first := tag[delimiter]
	last := tag[len(tag)-delimiter-1]
	switch s {
	case braces, goComment:
		isNegativeNumber := isDigit(tag[delimiter+1])
		return trimIf(first == '-' && !isNegativeNumber, trimAll), trimIf(last == '-', trimAll)
	case jinjaStatement, jinjaComment:
		return jinjaMark(first), jinjaMark(last)
	case erbTag:
		return trimIf(first == '-', trimMargin), trimIf(last == '-', trimLineBreak)
	default:
		return trimIf(first == '~' && tag[1] == '{', trimLine), trimIf(bytes.HasSuffix(tag, []byte("~}")), trimLine)
	}
}

func trimIf(marked bool, t trim) trim {
	if marked {
		return t
	}
	return unmarked
}

func jinjaMark(c byte) trim {
	if c == '+' {
		return trimNothing
	}
	return trimIf(c == '-', trimAll)
}

// trimmed returns what the tags beside it leave of the literal text in parts[i].
func (tp *Template) trimmed(i int, o options) text.Span {
	whole := tp.parts[i].Span
	left := whole
	if i > 0 {
		left.Start = trimStart(tp.source.Bytes, whole, tp.parts[i-1].tag.after(o))
	}
	if i+1 < len(tp.parts) {
		left.End = trimEnd(tp.source.Bytes, whole, tp.parts[i+1].tag.before(tp.source.Bytes, o))
	}
	left.End = max(left.Start, left.End)
	return left
}

// before returns what t takes from the text before it in data.
func (t *tag) before(data []byte, o options) trim {
	if t.trimsBefore != unmarked || !o.lstripBlocks || !t.heedsOptions() {
		return t.trimsBefore
	}
	if t.syntax == erbTag { // Erubis trims only around a tag that has its line to itself
		return trimIf(t.End == len(data) || data[t.End] == '\n' || data[t.End] == '\r', trimMargin)
	}
	return trimMargin
}

// after returns what t takes from the text after it.
func (t *tag) after(o options) trim {
	if t.trimsAfter == unmarked && o.trimBlocks && t.heedsOptions() && t.syntax != erbTag {
		return trimLineBreak
	}
	return t.trimsAfter
}

// trimStart returns where literal text starts once the tag before it has trimmed it.
func trimStart(data []byte, literal text.Span, t trim) int {
	data = data[:literal.End]
	switch t {
	case trimAll:
		return text.SkipSpace(data, literal.Start)
	case trimLine:
		return text.SkipSpace(data[:text.NextLine(data, literal.Start)], literal.Start)
	case trimLineBreak:
		if text.LineEnd(data, literal.Start) == literal.Start {
			return text.NextLine(data, literal.Start)
		}
	default:
	}
	return literal.Start
}

// trimEnd returns where literal text ends once the tag after it has trimmed it.
func trimEnd(data []byte, literal text.Span, t trim) int {
	own := data[literal.Start:literal.End]
	switch t {
	case trimAll:
		return literal.Start + text.TrimmedEnd(own, len(own))
	case trimLine:
		// Terraform cuts literal text after each line break, and trims only the last piece.
		return literal.Start + max(text.LineStart(own, len(own)-1), text.TrimmedEnd(own, len(own)))
	case trimMargin:
		lineStart := text.LineStart(own, len(own))
		startsLine := lineStart > 0 || literal.Start == 0
		if startsLine && text.Blank(own[lineStart:]) {
			return literal.Start + lineStart
		}
	default:
	}
	return literal.End
}

// ShiftingMark returns the first tag of a conditional whose trim mark moves the line after it to another depth, and
// reports whether there is one. Which mapping that line belongs to then depends on the inputs, in more ways than
// the renderings show.
func ShiftingMark(data []byte) (text.Span, bool) {
	column := func(offset int) int { return offset - text.LineStart(data, offset) }
	tags := slices.Collect(scan(data))
	for i, t := range tags {
		next := text.SkipSpace(data, t.End)
		if t.role == placeholder || t.role == silent || t.trimsAfter != trimAll || next == len(data) || text.LineEnd(data, t.End) > next {
			continue
		}
		if i+1 < len(tags) && tags[i+1].Start == next && (tags[i+1].role == placeholder || tags[i+1].trimsBefore == trimAll) {
			continue // that tag sees to its own line
		}
		if t.trimsBefore == trimAll || !text.StartsLine(data, t.Start) || column(t.Start) != column(next) {
			return t.Span, true
		}
	}
	return text.Span{}, false
}
