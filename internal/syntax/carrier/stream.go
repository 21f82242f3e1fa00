package carrier

import (
	"iter"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/template"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// stream reads each document of a stream of YAML or JSON.
func (r *Reading) stream(t *text.Text, origin Origin) {
	for span, origin := range r.file.split(t.Bytes, origin) {
		r.document(t.Slice(span), origin)
	}
}

var jsonObject = pattern.Lazy(`^\s*\{\s*"`)

// split yields the documents of a stream. For a large List it yields the items.
func (f *File) split(data []byte, stream Origin) iter.Seq2[text.Span, Origin] {
	return func(yield func(text.Span, Origin) bool) {
		documents, tags := f.documentsIn(data, stream)
		for i, span := range documents {
			origin := stream
			origin.Conditional = stream.Conditional || tags.InConditional(span.Start)
			origin.Later = i > 1
			if i == 1 {
				origin.Later = !template.WritesNothing(data[:span.Start])
			}
			var items []text.Span
			origin.List, items = source.SplitList(data[span.Start:span.End])
			if items == nil {
				items = []text.Span{{End: span.End - span.Start}}
			}
			for _, item := range items {
				if !yield(text.Span{Start: span.Start + item.Start, End: span.Start + item.End}, origin) {
					return
				}
			}
		}
	}
}

// documentsIn returns the documents of a stream, and the template tags around their starts.
func (f *File) documentsIn(data []byte, stream Origin) ([]text.Span, template.Outline) {
	var tags template.Outline
	// To a kubelet, all of a file that starts as JSON is one value.
	if stream.Route == k8s.KubeletDirectory && !stream.marked && jsonObject().Match(data) {
		return []text.Span{{End: len(data)}}, tags
	}
	markers := source.Markers(data)
	if len(markers) > 0 && (!f.Shortcuts.On() || template.MayHaveBranches(data[:markers[len(markers)-1]])) {
		tags = template.NewOutline(data, markers[len(markers)-1])
	}
	return source.SplitAt(data, slices.DeleteFunc(markers, tags.InComment)), tags
}
