package object

import (
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/template"
)

// IsFallback reports whether a field may be written only for some clusters. It lies in a
// template's branch whose test is about the cluster's version or APIs, or in one that chooses the
// field apart from the object. So may all that a named template writes, or that is merely data.
func (o *Object) IsFallback(f Field) bool {
	if !o.Conditional(f) {
		return false
	}
	isData := o.Nested && !o.Listed
	if o.Document.Definition || isData {
		return true
	}
	at := f.Node().Range()
	if at.Text.Branch(at.End-1) != o.Root.Get("kind").Node().Branch() {
		return true
	}
	for ; at.Text.Parent != nil; at = at.Outward() {
		if template.EndsInClusterTest(at.Text.Bytes[:at.Start]) {
			return true
		}
	}
	return template.EndsInClusterTest(slices.Concat(o.Document.Preceding, at.Text.Bytes[:at.Start]))
}
