package text

// A Builder derives a text from its parent, piece by piece and in order.
type Builder struct {
	// Branch is the template branch of the pieces added next, or 0 for none.
	Branch int

	text *Text
}

// Derive starts a text that stands for a span of t.
func (t *Text) Derive(within Span) *Builder {
	return &Builder{text: &Text{Parent: t, Within: within, Bytes: make([]byte, 0, within.End-within.Start)}}
}

// Render starts a rendering of the template t. What the rendering leaves out
// is template text, which no edit may cover.
func (t *Text) Render(within Span) *Builder {
	b := t.Derive(within)
	b.text.rendered = true
	return b
}

// RenderVariant is like [Text.Render], for one of the renderings that a template may
// have. The name tells it from the others.
func (t *Text) RenderVariant(within Span, name string) *Builder {
	b := t.Render(within)
	b.text.isVariant = true
	b.text.variant = name
	return b
}

// Copy adds a span of the parent as it is.
func (b *Builder) Copy(from Span) {
	t := b.text
	if from.Empty() {
		return
	}
	if last := len(t.pieces) - 1; last >= 0 && t.pieces[last].goesOnAt(from.Start, b.Branch) {
		t.pieces[last].from.End = from.End
	} else {
		t.pieces = append(t.pieces, piece{at: len(t.Bytes), from: from, branch: b.Branch})
	}
	t.Bytes = append(t.Bytes, t.Parent.Bytes[from.Start:from.End]...)
}

// Put adds s in place of a span of the parent.
func (b *Builder) Put(from Span, s string) {
	if s == "" {
		return
	}
	t := b.text
	t.pieces = append(t.pieces, piece{at: len(t.Bytes), from: from, atomic: true, branch: b.Branch})
	t.Bytes = append(t.Bytes, s...)
}

// LeaveOut records that something else writes text here, in place of a span of the parent. See [Gap] for the column.
func (b *Builder) LeaveOut(from Span, unseen Unseen, column int) {
	t := b.text
	t.gaps = append(t.gaps, Gap{Unseen: unseen, Offset: len(t.Bytes), Source: Range{t.Parent, from}, Column: column})
}

// Text returns the text built so far.
func (b *Builder) Text() *Text { return b.text }

// Without returns t less some spans, which must be in order.
func (t *Text) Without(spans []Span) *Text {
	if len(spans) == 0 {
		return t
	}
	size := len(t.Bytes)
	for _, s := range spans {
		size -= s.End - s.Start
	}
	b := Builder{text: &Text{Parent: t, Within: t.All(), Bytes: make([]byte, 0, size), pieces: make([]piece, 0, len(spans)+1)}}
	done := 0
	for _, s := range spans {
		b.Copy(Span{done, s.Start})
		done = s.End
	}
	b.Copy(Span{done, len(t.Bytes)})
	return b.Text()
}
