package splice

import (
	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// SetItem gives a scalar in a list another value.
func (p *Plan) SetItem(item source.Node, scalar source.Scalar) {
	p.step(func() error {
		switch {
		case !item.IsScalar() || item.IsAlias() || item.IsBlock() || item.Blank():
			return errLayout
		case item.Shared():
			return source.ErrShared
		case !p.inOneBranch(item.Span()):
			return errBranches
		}
		written := scalar.Text
		if scalar.Type == source.String {
			written = quoted(scalar.Text, item.Quote())
		}
		p.edit(text.Edit{Span: item.Span(), New: written})
		p.intend(intent{action: set, at: item.Address(), value: scalar})
		return checkUTF8(scalar.Text)
	})
}
