package text

// Template returns the text whose conditional the branch is an arm of. It is nil for the zero Branch.
func (b Branch) Template() *Text {
	if b.text == nil {
		return nil
	}
	return b.text.Parent
}

// In returns r as a range of a text that its own is derived from. It reports false if there
// is no such text, or if that does not show r line for line.
func (r Range) In(outer *Text) (Range, bool) {
	for r.Text != nil && r.Text != outer && !r.Text.Obscure {
		r = r.Outward()
	}
	return r, r.Text != nil && r.Text == outer
}
