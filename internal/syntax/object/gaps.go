package object

import (
	"bytes"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Gaps returns the gaps that may write a priority field of a pod, a class or a policy.
func (o *Object) Gaps() []text.Gap {
	if t := o.Document.Text; len(t.Gaps(t.All())) == 0 && !bytes.Contains(t.Bytes, []byte(text.Filler)) {
		return nil
	}
	switch o.Shape {
	case PodSpec, Class:
		return o.Spec.gaps()
	case Policy:
		return append(o.Spec.gaps(), o.Spec.Get(k8s.ScheduleKey).gaps()...)
	default:
		return nil
	}
}

// gaps returns the gaps that lie where a key of the mapping f could start. One
// inside a value that goes on after it can only add to that value.
func (f Field) gaps() []text.Gap {
	if !f.Node().Exists() {
		return nil
	}
	entries := f.Node().Written()
	var gaps []text.Gap
	for _, gap := range f.object.Document.Text.Gaps(f.extent()) {
		if len(entries) == 0 || mayWriteKey(gap, entries) {
			gaps = append(gaps, gap)
		}
	}
	// A placeholder in a key may make it any key, and one that is merged in may be any mapping.
	for _, e := range entries {
		open := e.Key
		if e.IsMerge() {
			open = e.Value
		}
		if open.Templated() && !k8s.IsPatchDirective(open.Display()) {
			gaps = append(gaps, text.Gap{Unseen: text.Unseen{Inputs: []string{open.Display()}}, Offset: open.Start(), Source: open.Range()})
		}
	}
	return gaps
}

// mayWriteKey reports whether a gap may add to the entries of a mapping.
func mayWriteKey(gap text.Gap, entries []source.Entry) bool {
	mapping := entries[0].In
	data := mapping.Document().Text.Bytes
	next := nextContent(data, gap.Offset)
	if mapping.IsFlow() {
		isKey := slices.ContainsFunc(entries, func(e source.Entry) bool { return e.Key.Start() == next })
		return isKey || bytes.HasPrefix(data[next:], []byte("}"))
	}
	keyColumn := columnOf(data, entries[0].Key.Start())
	return gap.Column <= keyColumn && (next == len(data) || !continuesValue(data, next, keyColumn))
}

// nextContent skips white space, commas, comments and placeholders.
func nextContent(data []byte, offset int) int {
	for {
		offset = text.SkipSpace(data, offset)
		switch rest := data[offset:]; {
		case bytes.HasPrefix(rest, []byte("#")):
			offset = text.NextLine(data, offset)
		case bytes.HasPrefix(rest, []byte(",")):
			offset++
		case bytes.HasPrefix(rest, []byte(text.Filler)):
			offset += len(text.Filler)
		default:
			return offset
		}
	}
}

func columnOf(data []byte, offset int) int { return offset - text.LineStart(data, offset) }

// continuesValue reports whether the content at an offset is part of a value in the
// block mapping whose keys have the given column.
func continuesValue(data []byte, offset, keyColumn int) bool {
	column := columnOf(data, offset)
	return column > keyColumn || (column == keyColumn && data[offset] == '-')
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

// next returns the key or the item that is sure to be written after f, beside it.
func (f Field) next() source.Node {
	if f.Name() == "" && f.parent != nil {
		return f.parent.Node().Item(f.step.index + 1)
	}
	written := f.entry.In.Written()
	if i := slices.Index(written, f.entry); i >= 0 {
		// A key under a further condition may not be there to end f.
		for _, e := range written[i+1:] {
			if branch := e.Key.Branch(); branch == f.entry.Key.Branch() || branch == (text.Branch{}) {
				return e.Key
			}
		}
	}
	return source.Node{}
}

// MayHaveUnseenMetadata reports whether a gap may write an annotation of the object.
func (o *Object) MayHaveUnseenMetadata() bool {
	return len(o.Root.Get("metadata", "annotations").gaps()) > 0
}
