package text

// A Range is a span of one text.
type Range struct {
	Text *Text
	Span
}

// Address returns the identity of the range's first byte.
func (r Range) Address() Address { return r.Text.Address(r.Start) }

// Outward returns the range of the parent that r came from. Past the outermost
// text, its Text is nil.
func (r Range) Outward() Range { return Range{r.Text.Parent, r.Text.Outward(r.Span)} }

// Plain returns the range that r came from in the nearest text that is written out as it stands:
// the file's own, or a decoded payload.
func (r Range) Plain() Range {
	for r.Text.Parent != nil && r.Text.encode == nil {
		r = r.Outward()
	}
	return r
}
