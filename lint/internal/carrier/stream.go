package carrier

import (
	"bytes"
	"iter"
	"regexp"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/skim"
	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/template"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// stream reads each document of a stream of YAML or JSON.
func (r *Reading) stream(t *text.Text, origin Origin) {
	for span, origin := range split(t.Bytes, origin) {
		r.document(t.Slice(span), origin)
	}
}

var jsonObject = regexp.MustCompile(`^\s*\{\s*"`)

// split yields the documents of a stream. For a large List it yields the items.
func split(data []byte, stream Origin) iter.Seq2[text.Span, Origin] {
	return func(yield func(text.Span, Origin) bool) {
		tags := lazyOutline{data: data}
		documents := []text.Span{{End: len(data)}}
		// To a kubelet, all of a file that starts as JSON is one value.
		if stream.Route != k8s.KubeletDirectory || !jsonObject.Match(data) {
			documents = source.Split(data, tags.inComment)
		}
		for i, span := range documents {
			origin := stream
			origin.Conditional = stream.Conditional || tags.inConditional(span.Start)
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

// A lazyOutline tells which template tags surround the start of a document. It
// scans for them only once there is a second document.
type lazyOutline struct {
	data    []byte
	scanned bool
	outline template.Outline
}

func (l *lazyOutline) at(offset int) (comment, conditional bool) {
	if offset == 0 {
		return false, false
	}
	if !l.scanned {
		l.scanned = true
		if skim.MayHaveTags(l.data) {
			lastMarker := max(bytes.LastIndex(l.data, []byte("\n---")), bytes.LastIndex(l.data, []byte("\n...")))
			l.outline = template.NewOutline(l.data, lastMarker+len("\n..."))
		}
	}
	return l.outline.At(offset)
}

func (l *lazyOutline) inComment(offset int) bool {
	comment, _ := l.at(offset)
	return comment
}

func (l *lazyOutline) inConditional(offset int) bool {
	_, conditional := l.at(offset)
	return conditional
}
