package splice

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// comment returns the comment that follows offset on its line, with the space
// before it. The span is empty if there is none.
func (p *Plan) comment(offset int) text.Span {
	data := p.Text.Bytes
	if bytes.HasPrefix(bytes.TrimLeft(data[offset:], " \t"), []byte("#")) {
		return text.Span{Start: offset, End: text.LineEnd(data, offset)}
	}
	return text.At(offset)
}

// commentsAbove returns the comments on the lines directly above an entry that
// starts its line, from the top. Those that open the text speak of all of it, and
// do not count.
func (p *Plan) commentsAbove(e source.Entry) []text.Span {
	data := p.Text.Bytes
	margin, _ := p.margin(e)
	var comments []text.Span
	for start := text.LineStart(data, e.Key.Start()); start > 0; {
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

func (p *Plan) moveComments(from source.Entry, to Target) error {
	if _, ownLine := p.margin(from); !ownLine {
		return nil
	}
	above := p.commentsAbove(from)
	in := p.insertionFor(to)
	switch _, toOwnLine := p.margin(cmp.Or(to.Entry, from)); {
	case len(above) == 0:
	case to.Entry.Exists() && toOwnLine:
		p.giveComments(to.Entry, above, text.Span{})
	case !to.Entry.Exists() && in != nil && in.style.ownLines:
		moved := &in.fields
		for _, name := range to.path() {
			moved = moved.child(name)
		}
		for _, comment := range above {
			p.edit(text.Edit{Span: comment, Line: true})
			moved.above = append(moved.above, p.words(comment))
		}
		p.rewrite(in)
	case strings.Contains(p.words(above[len(above)-1]), "prioritylint"):
		return errIgnore // there is no line above the field to put it on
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
	// A tag that ends the line may take its line break, and the comment would then hide the next line.
	rest := text.Span{Start: span.End - 1, End: min(len(p.Text.Bytes), text.LineEnd(p.Text.Bytes, span.End)+1)}
	hasRoom = !e.In.IsFlow() && !e.Value.IsBlock() && p.inOneBranch(span) && p.Text.Contiguous(rest)
	return comments, end, hasRoom
}

// words returns a comment as it is written, without the white space around it.
func (p *Plan) words(comment text.Span) string { return strings.TrimSpace(p.asWritten(comment)) }
