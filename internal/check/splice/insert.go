package splice

import (
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// An insertion is one edit that adds keys to a mapping. Later steps of the plan
// may add more keys to it.
type insertion struct {
	target Target // the first that it was made for
	style  style
	fields field
	intent intent

	// The new text is prefix, the fields and suffix.
	prefix, suffix string
	edit           text.Edit
	index          int // of the edit in the plan
}

// insert adds a key that is not there yet.
func (p *Plan) insert(to Target, v value) error {
	if to.isNull() {
		to.Mapping = to.Owner.Value
	}
	// An entry that is merged in is not written here, so the new one goes first.
	if to.After.In != to.Mapping.Target() {
		to.After = source.Entry{}
	}
	if to.Mapping.Target().Shared() {
		return source.ErrShared
	}
	if !to.model().Exists() {
		return errLayout
	}
	if in := p.insertionFor(to); in != nil {
		return p.extend(in, to, v)
	}
	in := p.newInsertion(to)
	if err := p.position(in); err != nil {
		return err
	}
	return p.start(in, to, v)
}

// insertionFor returns the insertion that adds the first key on the way to a
// target, or else the one at the same position, or else nil.
func (p *Plan) insertionFor(to Target) (found *insertion) {
	for _, in := range p.insertions {
		switch {
		case in.target.Mapping.Target() != to.Mapping.Target():
		case in.fields.child(to.path()[0]) != nil:
			return in
		case in.target.After == to.After && in.target.Before == to.Before:
			found = in
		}
	}
	return found
}

// newInsertion returns an insertion in the style of a target, with no position yet.
func (p *Plan) newInsertion(to Target) *insertion {
	model := to.model()
	margin, ownLine := p.margin(model)
	touchesColon := !model.Value.Blank() && model.Value.Start() == model.Key.Span().End+len(":")
	in := &insertion{target: to}
	in.style = style{
		flow:     model.In.IsFlow(),
		ownLines: ownLine,
		compact:  model.Key.Quote() != "" && touchesColon,
		quote:    model.Key.Quote(),
		margin:   margin,
		step:     p.indentStep(to.Owner, model),
	}
	in.intent = intent{at: model.Key.Address(), added: &in.fields}
	return in
}

// start adds an insertion to the plan, with its first value.
func (p *Plan) start(in *insertion, to Target, v value) error {
	in.index = len(p.Edits)
	p.edit(in.edit)
	p.intend(in.intent)
	p.insertions = append(p.insertions, in)
	return p.extend(in, to, v)
}

// extend adds a value to an insertion.
func (p *Plan) extend(in *insertion, to Target, v value) error {
	if err := in.fields.add(to.path(), v); err != nil {
		return err
	}
	p.rewrite(in)
	return nil
}

func (p *Plan) rewrite(in *insertion) {
	p.Edits[in.index].New = in.prefix + in.style.entries(&in.fields) + in.suffix
}

// position decides where an insertion goes, and with what punctuation.
func (p *Plan) position(in *insertion) error {
	to := in.target
	owned := to.Owner.Exists() && to.Owner.Value == to.Mapping.Target() && !to.Before.Exists()
	switch {
	case to.After.Exists():
		in.intent.action = follow
		return p.positionAfter(in, to.After)
	case owned && (to.Mapping.Empty() || in.style.ownLines):
		in.intent.action = begin
		in.intent.at = to.Owner.Key.Address()
		return p.positionFirst(in, to.Owner)
	case to.Mapping.Empty():
		return errLayout
	case owned && to.model().Key.Branch() != to.Owner.Key.Branch():
		return errBranches
	default:
		in.intent.action = precede
		in.edit = text.Edit{Span: text.At(to.model().Key.Start()), Leading: true}
		in.suffix = in.style.separator()
		return nil
	}
}

func (p *Plan) positionAfter(in *insertion, e source.Entry) error {
	span, ok := p.extent(e)
	if !ok {
		return errLayout
	}
	if !p.inOneBranch(span) {
		return errBranches
	}
	if !in.style.flow {
		return p.positionOnNewLine(in, span.End)
	}
	data := p.Text.Bytes
	next := text.SkipSpace(data, span.End)
	hasComma := byteAt(data, next) == ','
	commaEndsLine := hasComma && next < text.LineEnd(data, span.End) && p.endsLine(next+len(","))
	switch {
	case in.style.ownLines && commaEndsLine:
		in.suffix = ","
		return p.positionOnNewLine(in, next+len(","))
	case in.style.ownLines && !hasComma && p.endsLine(span.End):
		p.edit(text.Edit{Span: text.At(span.End), New: ","})
		return p.positionOnNewLine(in, span.End)
	default:
		in.edit.Span = text.At(span.End)
		in.prefix = in.style.separator()
		return nil
	}
}

// positionFirst puts an insertion right where the value of owner opens, so that a
// comment or a conditional above the first key stays with that key.
func (p *Plan) positionFirst(in *insertion, owner source.Entry) error {
	mapping := owner.Value
	switch {
	case !mapping.IsMapping():
		return p.positionOverNull(in, owner)
	case mapping.Empty():
		in.style.flow = true
		in.style.ownLines = false
		in.edit.Span = text.At(mapping.Body() + len("{"))
		return nil
	case mapping.IsFlow():
		in.suffix = ","
		return p.positionOnNewLine(in, mapping.Body()+len("{"))
	default:
		return p.positionOnNewLine(in, p.afterColon(owner))
	}
}

// positionOverNull makes an insertion the mapping that replaces the null of owner.
func (p *Plan) positionOverNull(in *insertion, owner source.Entry) error {
	null := owner.Value
	span, ok := owner.Span()
	if !ok || null.Anchor() != "" || null.Tag() != "" {
		return errLayout
	}
	if !p.inOneBranch(span) {
		return errBranches
	}
	outer := in.style
	in.style = outer.nested()
	if !outer.flow {
		if !null.Blank() {
			p.edit(text.Edit{Span: text.Span{Start: text.TrimmedEnd(p.Text.Bytes, null.Start()), End: span.End}})
		}
		return p.positionOnNewLine(in, span.End)
	}
	in.prefix = "{"
	in.suffix = "}"
	if outer.ownLines {
		in.prefix = "{\n" + in.style.margin
		in.suffix = "\n" + outer.margin + "}"
	}
	in.edit.Span = null.Span()
	if null.Blank() {
		in.edit.Span = text.At(span.End)
		in.prefix = " " + in.prefix
	}
	return nil
}

// positionOnNewLine starts a line for an insertion, after the line that holds the
// byte before offset.
func (p *Plan) positionOnNewLine(in *insertion, offset int) error {
	in.prefix = "\n" + in.style.margin
	data := p.Text.Bytes
	end := text.LineEnd(data, offset)
	if p.keepsLineBreak(offset, end) {
		// Tied to the line break, the new line comes after any tags that end this one.
		in.edit = text.Edit{Span: text.At(end), Leading: end < len(data)}
		return nil
	}
	// The new line comes before the tags, which then do to it what they did to this one.
	last := offset
	for last < end && p.Text.Branch(last) == p.Text.Branch(offset-1) {
		last++
	}
	last = max(offset, text.TrimmedEnd(data, last))
	if len(p.Text.Gaps(text.Span{Start: last, End: end})) > 0 {
		return errOpenEnd
	}
	in.edit.Span = text.At(last)
	return nil
}

// keepsLineBreak reports whether the line break at end is written whenever the
// byte before offset is, and on the same line of the template.
func (p *Plan) keepsLineBreak(offset, end int) bool {
	if end == len(p.Text.Bytes) {
		return p.Text.Contiguous(text.Span{Start: offset - 1, End: end})
	}
	rest := text.Span{Start: offset - 1, End: end + 1}
	if p.Text.Contiguous(rest) {
		return true
	}
	written := strings.TrimRight(string(p.Text.Source(rest)), "\r\n")
	// Jinja's trim_blocks drops the line break after a statement or a comment.
	mayDropBreak := strings.HasSuffix(written, "%}") || strings.HasSuffix(written, "#}")
	return p.inOneBranch(rest) && !mayDropBreak && !strings.Contains(written, "\n")
}
