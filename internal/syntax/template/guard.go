package template

import (
	"bytes"
	"slices"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Guard is a conditional whose tags have lines of their own, with all its branches.
type Guard struct {
	text.Span        // whole lines, with the last line break
	Lines     []Line // all that are not blank
}

// A Line is a line of a [Guard], without its line break.
type Line struct {
	text.Span
	// IsTag is set if it holds only a tag that opens, continues or closes a branch.
	IsTag bool
}

var loop = pattern.Lazy(`^\W*(range|for)\b|\.each|\bdo\b`)

// GuardOf returns the conditional in t that holds the byte at offset, and that lies directly in
// the branch that holds the byte at outside. It reports false if there is none, or if it could not
// stand elsewhere by itself: it loops, sets a variable, shares a line with other text, or
// trims the indentation of the next.
func GuardOf(t *text.Text, offset, outside int) (Guard, bool) {
	tp := Parse(t)
	if tp == nil {
		return Guard{}, false
	}
	outer := tp.branchAt(outside)
	b := tp.branchAt(offset)
	for !b.isDocument() && b.parent != outer {
		b = b.parent
	}
	if b.isDocument() {
		return Guard{}, false
	}
	first := slices.IndexFunc(tp.parts, func(p part) bool { return p.tag != nil && p.tag == b.choice.branches[0].opener })
	last := slices.IndexFunc(tp.parts, func(p part) bool { return p.tag != nil && p.tag.role == closes && p.branch.choice == b.choice })
	if first < 0 || last < 0 {
		return Guard{}, false
	}
	return tp.guardOver(tp.parts[first : last+1])
}

func (tp *Template) guardOver(parts []part) (Guard, bool) {
	data := tp.source.Bytes
	tagLines := map[int]bool{} // by their starts
	for _, p := range parts {
		if p.tag == nil || p.isPlaceholder() {
			continue
		}
		start := text.LineStart(data, p.Start)
		line := data[start:text.LineEnd(data, p.Start)]
		isAlone := bytes.Equal(bytes.TrimSpace(line), tp.bytes(p.Span))
		isComment := p.tag.syntax == goComment || p.tag.syntax == jinjaComment
		isBranch := p.tag.role != silent && p.tag.role != defines && !loop().Match(tp.bytes(p.Span))
		// An engine's options decide whether the indentation of such a tag is written.
		isAmbiguous := p.tag.heedsOptions() && p.Start > start
		takesIndentation := p.tag.trimsAfter == trimAll
		if !isAlone || isAmbiguous || takesIndentation || (!isBranch && !isComment) {
			return Guard{}, false
		}
		tagLines[start] = true
	}
	var g Guard
	g.Start = text.LineStart(data, parts[0].Start)
	g.End = text.NextLine(data, parts[len(parts)-1].Start)
	for span, line := range text.Lines(data[:g.End], g.Start) {
		if !text.Blank(line) {
			g.Lines = append(g.Lines, Line{Span: span, IsTag: tagLines[span.Start]})
		}
	}
	return g, true
}
