package text

// Without returns t less some spans, which must be in order.
func (t *Text) Without(spans []Span) *Text {
	if len(spans) == 0 {
		return t
	}
	b, done := t.Derive(t.All()), 0
	for _, s := range spans {
		b.Copy(Span{done, s.Start})
		done = s.End
	}
	b.Copy(Span{done, len(t.Bytes)})
	return b.Text()
}
