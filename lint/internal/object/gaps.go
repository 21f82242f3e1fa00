package object

import (
	"slices"

	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// gaps returns the gaps in the mapping f.
func (f Field) gaps() []text.Gap {
	t := f.object.Document.Text
	if len(t.Gaps(t.All())) == 0 {
		return nil
	}
	return t.Gaps(f.extent())
}

// extent returns the text from after f's key to the next thing that is not part of f.
func (f Field) extent() text.Span {
	span := f.object.Document.Text.All()
	if f.entry.Exists() {
		span.Start = f.entry.Key.Start() + 1
	}
	for at := &f; at != nil; at = at.parent {
		if next := at.next(); next.Exists() {
			span.End = next.Start()
			break
		}
	}
	return span
}

// next returns the key or the item that is written after f, beside it.
func (f Field) next() source.Node {
	if f.Name() == "" && f.parent != nil {
		return f.parent.Node().Item(f.step.index + 1)
	}
	written := f.entry.In.Written()
	i := slices.Index(written, f.entry)
	if i < 0 || i+1 == len(written) {
		return source.Node{}
	}
	return written[i+1].Key
}
