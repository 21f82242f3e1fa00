package splice

import (
	"bytes"
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// model returns the entry whose style a new key in the slot copies.
func model(s Target) source.Entry {
	if s.After.Exists() {
		return s.After
	}
	if s.Before.Exists() {
		return s.Before
	}
	if written := s.Mapping.Written(); len(written) > 0 {
		return written[0]
	}
	return s.Owner
}

// insert adds a key that is not there yet.
func (p *Plan) insert(to Target, written string, value source.Scalar, comment string) {
	// An entry that is merged in is not written here, so the new one goes first.
	if to.After.In != to.Mapping.Target() {
		to.After = source.Entry{}
	}
	like := model(to)
	if !p.require(!to.Mapping.Target().Shared(), source.ErrShared) || !p.require(like.Exists(), errLayout) {
		return
	}
	colon, comma := ": ", ", "
	if like.Key.Quote() != "" && like.Value.Start() == like.Key.Span().End+len(":") && !like.Value.Blank() {
		colon, comma = ":", ","
	}
	if written == "" && !to.Mapping.IsFlow() {
		colon = ":"
	}
	entry := like.Key.Quote() + to.Name + like.Key.Quote() + colon + written + comment
	in := intent{name: to.Name, value: value}
	if to.After.Exists() {
		in.action, in.at = follow, like.Key.Address()
		p.insertAfter(like, entry, comma)
	} else {
		in.action, in.at = p.insertFirst(to, like, entry, comma)
	}
	p.intents = append(p.intents, in)
}

func (p *Plan) insertAfter(e source.Entry, entry, comma string) {
	span, ok := e.Span()
	if !p.require(ok, errLayout) || !p.require(p.inOneBranch(span), errBranches) {
		return
	}
	data := p.Text.Bytes
	margin, ownLine := p.margin(e)
	next := span.End + text.Indent(data[span.End:])
	switch {
	case !e.In.IsFlow():
		p.insertLine(span.End, margin+entry)
	case !ownLine:
		p.insertAt(span.End, comma+entry)
	case bytes.HasPrefix(data[next:], []byte(",")) && p.endsLine(next+1):
		p.insertLine(next+1, margin+entry+",")
	case p.endsLine(span.End) && !bytes.HasPrefix(data[text.SkipSpace(data, span.End):], []byte(",")):
		p.insertAt(span.End, ",")
		p.insertLine(span.End, margin+entry)
	default:
		p.insertAt(span.End, ",\n"+margin+entry)
	}
}

// insertFirst puts a new entry on the line after its mapping opens, so that a
// comment or a conditional above the first key stays with that key.
func (p *Plan) insertFirst(to Target, first source.Entry, entry, comma string) (action, text.Address) {
	mapping := to.Mapping.Target()
	margin, ownLine := p.margin(first)
	owned := to.Owner.Exists() && to.Owner.Value == mapping && !to.Before.Exists()
	switch {
	case mapping.Empty():
		if !p.require(owned, errLayout) {
			return begin, text.Address{}
		}
		p.insertAt(mapping.Body()+len("{"), entry)
	case owned && ownLine && mapping.IsFlow():
		p.insertLine(mapping.Body()+len("{"), margin+entry+",")
	case owned && ownLine:
		p.insertLine(to.Owner.Key.Span().End, margin+entry)
	default:
		if !mapping.IsFlow() {
			comma = "\n" + margin
		} else if ownLine {
			comma = ",\n" + margin
		}
		if start := first.Key.Start(); p.require(!owned || first.Key.Branch() == to.Owner.Key.Branch(), errBranches) {
			p.Edits = append(p.Edits, text.Edit{Span: text.Span{Start: start, End: start}, New: entry + comma, Leading: true})
		}
		return precede, first.Key.Address()
	}
	return begin, to.Owner.Key.Address()
}

func (p *Plan) insertAt(offset int, s string) {
	p.Edits = append(p.Edits, text.Edit{Span: text.Span{Start: offset, End: offset}, New: s})
}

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

// insertLine starts a line at the end of the one that holds the byte before offset,
// or at the end of that byte's template branch if that comes first.
func (p *Plan) insertLine(offset int, line string) {
	branch := p.Text.Branch(offset - 1)
	for end := text.LineEnd(p.Text.Bytes, offset); offset < end && p.Text.Branch(offset) == branch; {
		offset++
	}
	// Tied to the line break, it comes after any tags that end the line.
	atBreak := offset < len(p.Text.Bytes) && p.Text.Branch(offset) == branch
	p.Edits = append(p.Edits, text.Edit{Span: text.Span{Start: offset, End: offset}, New: "\n" + line, Leading: atBreak})
}

// comment returns the comment that follows offset on its line, with the space
// before it. The span is empty if there is none.
func (p *Plan) comment(offset int) text.Span {
	if data := p.Text.Bytes; bytes.HasPrefix(bytes.TrimLeft(data[offset:], " \t"), []byte("#")) {
		return text.Span{Start: offset, End: text.LineEnd(data, offset)}
	}
	return text.Span{Start: offset, End: offset}
}

// endsLine reports whether no more than a comment follows offset on its line.
func (p *Plan) endsLine(offset int) bool {
	return text.SkipSpace(p.Text.Bytes, p.comment(offset).End) >= text.LineEnd(p.Text.Bytes, offset)
}

// remove deletes an entry, which spans s, with the punctuation that it needed.
// A comment on its line stays.
func (p *Plan) remove(e source.Entry, s text.Span) {
	if !p.require(!e.Key.Shared() && !e.Value.Shared(), source.ErrShared) {
		return
	}
	data := p.Text.Bytes
	next := text.SkipSpace(data, s.End)
	_, ownLine := p.margin(e)
	switch {
	case e.In.IsFlow() && bytes.HasPrefix(data[next:], []byte(",")):
		s.End = next + 1 + text.Indent(data[next+1:])
	case e.In.IsFlow():
		if comma, ok := e.CommaBefore(); ok && ownLine {
			p.Edits = append(p.Edits, text.Edit{Span: text.Span{Start: comma, End: comma + 1}})
		} else if ok {
			s.Start = comma
		}
	case p.comment(s.End).End > s.End:
		s.End = next
	case !ownLine && len(e.In.Written()) > 1 && e.In.Written()[1].Key.Start() == next:
		s.End = next // the next key moves up behind the list's dash
	}
	p.Edits = append(p.Edits, text.Edit{Span: s, Line: true})
	p.intents = append(p.intents, intent{action: remove, at: e.Key.Address()})
}
