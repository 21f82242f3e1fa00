package splice

import (
	"bytes"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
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
	under := text.Span{Start: span.Start + 1, End: text.NextLine(p.Text.Bytes, span.End)}
	if isBlockCollection && len(p.Text.Gaps(under)) > 0 {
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

// afterComma returns the offset after the comma that follows offset on its line,
// or else offset itself.
func (p *Plan) afterComma(offset int) int {
	data := p.Text.Bytes
	if next := offset + text.Indent(data[offset:]); byteAt(data, next) == ',' {
		return next + len(",")
	}
	return offset
}

// commentsAbove returns the comments on the lines directly above an entry that
// starts its line, from the top. Those that open the text speak of all of it, and
// do not count.
func (p *Plan) commentsAbove(e source.Entry) []text.Span {
	data := p.Text.Bytes
	margin, _ := p.margin(e)
	var comments []text.Span
	for start := text.LineStart(data, e.Key.Start()); start > text.AfterBOM(data); {
		start = text.LineStart(data, start-1)
		comment := text.Span{Start: start + len(margin), End: text.LineEnd(data, start)}
		if !bytes.HasPrefix(data[start:], []byte(margin+"#")) || p.Text.Branch(comment.Start) != e.Key.Branch() {
			slices.Reverse(comments)
			return comments
		}
		comments = append(comments, comment)
	}
	return nil
}

// giveComments moves the comments above a dropped entry to above the one that is
// kept, and the comment beside it to beside that one if there is room. What the
// kept entry says already is not repeated.
func (p *Plan) giveComments(kept source.Entry, above []text.Span, beside text.Span) {
	said, end, hasRoom := p.commentsOf(kept)
	var lines []string
	for _, comment := range above {
		p.edit(text.Edit{Span: comment, Line: true})
		if words := p.words(comment); !slices.Contains(said, words) {
			lines = append(lines, words)
		}
	}
	switch {
	case beside.Empty() || slices.Contains(said, p.words(beside)):
	case hasRoom:
		p.edit(text.Edit{Span: text.At(end), New: p.asWritten(beside)})
	default:
		lines = append(lines, p.words(beside))
	}
	if len(lines) == 0 {
		return
	}
	data := p.Text.Bytes
	top := kept.Key.Start()
	if own := p.commentsAbove(kept); len(own) > 0 {
		top = own[0].Start // an ignore comment has to stay right above its key
	}
	start := text.LineStart(data, top)
	first := text.SkipSpace(data, start)
	lineBreak := "\n" + string(data[start:first])
	p.edit(text.Edit{Span: text.At(first), New: strings.Join(lines, lineBreak) + lineBreak, Leading: true})
}

// commentsOf returns the comments above and beside an entry. If there is room for
// one beside it, end is where that would go.
func (p *Plan) commentsOf(e source.Entry) (comments []string, end int, hasRoom bool) {
	span, isScalar := e.Span()
	if _, ownLine := p.margin(e); !ownLine || !isScalar {
		return nil, 0, false
	}
	for _, comment := range p.commentsAbove(e) {
		comments = append(comments, p.words(comment))
	}
	end = p.afterComma(span.End)
	if beside := p.comment(end); !beside.Empty() {
		return append(comments, p.words(beside)), 0, false
	}
	// In flow style the comma may go with the entry that is dropped.
	hasRoom = !e.In.IsFlow() && !e.Value.IsBlock() && p.inOneBranch(span)
	return comments, end, hasRoom
}

// words returns a comment as it is written, without the white space around it.
func (p *Plan) words(comment text.Span) string { return strings.TrimSpace(p.asWritten(comment)) }
