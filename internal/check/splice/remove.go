package splice

import (
	"bytes"
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

func (p *Plan) delete(e source.Entry) error {
	if err := p.checkWritten(e); err != nil {
		return err
	}
	span, ok := p.extent(e)
	if !ok {
		return errLayout
	}
	if !p.inOneBranch(span) {
		return errBranches
	}
	isBlockCollection := !e.Value.IsScalar() && !e.Value.IsAlias() && !e.Value.IsFlow()
	if isBlockCollection && p.hasGapUnder(span) {
		return errOpenEnd
	}
	return p.remove(e, span)
}

func (p *Plan) drop(e, kept source.Entry) error {
	if err := p.checkWritten(e, kept); err != nil {
		return err
	}
	span, isScalar := e.Span()
	if !isScalar {
		return errLayout
	}
	if e.Key.Branch() != kept.Key.Branch() || !p.inOneBranch(span) {
		return errBranches
	}
	if e.In == kept.In && p.mayBeSetBetween(e, kept) {
		return errOverride
	}
	if _, ownLine := p.margin(e); !ownLine {
		return p.remove(e, span) // the line stays, and its comments with it
	}
	above := p.commentsAbove(e)
	beside := p.comment(p.afterComma(span.End))
	if err := p.removeWithComment(e, span, beside); err != nil {
		return err
	}
	p.giveComments(kept, above, beside)
	return nil
}

// mayBeSetBetween reports whether a gap between two entries of one mapping may write a third.
func (p *Plan) mayBeSetBetween(a, b source.Entry) bool {
	margin, _ := p.margin(a)
	between := text.Span{Start: min(a.Key.Start(), b.Key.Start()), End: max(a.Key.Start(), b.Key.Start())}
	return slices.ContainsFunc(p.Text.Gaps(between), func(gap text.Gap) bool { return gap.Column <= len(margin) })
}

// remove deletes an entry, which spans s, with the punctuation that it needed.
// A comment on its line stays.
func (p *Plan) remove(e source.Entry, s text.Span) error {
	return p.removeWithComment(e, s, text.Span{})
}

// removeWithComment is like [Plan.remove], but also deletes the given comment.
func (p *Plan) removeWithComment(e source.Entry, s, comment text.Span) error {
	if e.Key.Shared() || e.Value.Shared() {
		return source.ErrShared
	}
	if p.hasGapUnder(text.Span{Start: s.End - 1, End: s.End}) && p.followsTaggedLine(e) {
		return errJoins
	}
	if holder, ok := p.prunable[e.In]; ok {
		if e.In.IsFlow() && e.In.Len() == 1 {
			return p.delete(holder)
		}
		if err := p.loseEntry(holder); err != nil {
			return err
		}
	}
	data := p.Text.Bytes
	next := text.SkipSpace(data, s.End)
	_, ownLine := p.margin(e)
	switch {
	case e.In.IsFlow() && byteAt(data, next) == ',':
		s.End = next + len(",")
		s.End += text.Indent(data[s.End:])
	case e.In.IsFlow() && len(e.In.Written()) == 1:
		p.dropSeparators(e.In)
	case e.In.IsFlow():
		if comma, ok := e.CommaBefore(); ok && ownLine {
			p.edit(text.Edit{Span: text.Span{Start: comma, End: comma + len(",")}})
		} else if ok {
			s.Start = comma
		}
	case !p.comment(s.End).Empty():
		s.End = next
	case !ownLine && len(e.In.Written()) > 1 && e.In.Written()[1].Key.Start() == next:
		s.End = next // the next key moves up behind the list's dash
	}
	if !comment.Empty() {
		s.End = comment.End
	}
	p.edit(text.Edit{Span: s, Line: true})
	p.intend(intent{action: remove, at: e.Key.Address()})
	return nil
}

// followsTaggedLine reports whether the last line of content before an entry ends in a tag that may take its line break.
func (p *Plan) followsTaggedLine(e source.Entry) bool {
	data := p.Text.Bytes
	start := text.LineStart(data, e.Key.Start())
	if above := p.commentsAbove(e); len(above) > 0 {
		start = text.LineStart(data, above[0].Start)
	}
	end := len(bytes.TrimRight(data[:start], " \t\r\n"))
	return end > 0 && !p.keepsLineBreak(end, text.LineEnd(data, end))
}

// loseEntry counts an entry that goes from under a prunable key, and removes that key with the last.
func (p *Plan) loseEntry(holder source.Entry) error {
	p.removed[holder.Value]++
	if holder.Value.IsFlow() || p.removed[holder.Value] < holder.Value.Len() {
		return nil
	}
	if whole, _ := p.extent(holder); p.hasGapUnder(whole) {
		return errOpenEnd
	}
	return p.remove(holder, text.Span{Start: holder.Key.Start(), End: p.afterColon(holder)})
}

// hasGapUnder reports whether a placeholder may write lines under the entry that spans s.
func (p *Plan) hasGapUnder(s text.Span) bool {
	return len(p.Text.Gaps(text.Span{Start: s.Start + 1, End: text.NextLine(p.Text.Bytes, s.End)})) > 0
}

// dropSeparators takes the comma off what the plan puts first in a flow mapping,
// since no entry is left to follow it.
func (p *Plan) dropSeparators(mapping source.Node) {
	for _, in := range p.insertions {
		if in.target.Mapping.Target() == mapping {
			in.suffix = ""
			p.rewrite(in)
		}
	}
}
