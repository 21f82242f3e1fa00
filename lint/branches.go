package lint

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A template gives an object several renderings, which the rules see one at a
// time. This file holds what can only be said by looking at them together.

// mayHave reports whether the template may set a field that this rendering lacks.
// What goes with a class, such as its number, must come with this rendering's class.
func (o *Object) mayHave(f Field) bool {
	if !o.settled || f.parent == nil {
		return false
	}
	if f.parent.node().Templated() || strings.Contains(f.name, "riority") && f.parent.hides() {
		return true
	}
	class := o.Spec.Get("priorityClassName")
	return slices.ContainsFunc(o.siblings, func(other *Object) bool {
		if other == o || f.in(other).node().Empty() {
			return false
		}
		return class.node().Empty() || class.spot().place() == class.in(other).spot().place()
	})
}

// in returns the field at the same path in another rendering.
func (f Field) in(other *Object) Field {
	if f.parent == nil {
		return other.Root
	}
	return f.parent.in(other).step(f.name, f.index)
}

// hides reports whether a placeholder that may set a priority stands for whole
// lines of the mapping f.
func (f Field) hides() bool {
	t := f.object.document.Text
	span := t.All()
	if len(t.Gaps(span)) == 0 {
		return false
	}
	if f.entry.Exists() {
		span.Start = f.entry.Key.Start() + 1
	}
	for at := &f; at != nil; at = at.parent {
		if next := at.next(); next.Exists() {
			span.End = next.Start()
			break
		}
	}
	return len(t.Gaps(span)) > 0
}

// next returns the key or the item that is written after f, beside it.
func (f Field) next() source.Node {
	if f.name == "" && f.parent != nil {
		return f.parent.node().Item(f.index + 1)
	}
	written := f.entry.In.Written()
	if i := slices.Index(written, f.entry); i >= 0 && i+1 < len(written) {
		return written[i+1].Key
	}
	return source.Node{}
}

// unanimous reports whether every rendering that a fix would change wants it.
func (r *report) unanimous() bool {
	if len(r.object.siblings) == 1 {
		return true
	}
	for _, other := range r.object.siblings {
		wanted := slices.ContainsFunc(other.reports, func(o *report) bool {
			return o.rule == r.rule && o.Fix == r.Fix && o.At.spot().place() == r.At.spot().place()
		})
		if !wanted && slices.ContainsFunc(r.plan.Addresses(), other.has) {
			return false
		}
	}
	return true
}

// has reports whether this rendering holds the key at a place.
func (o *Object) has(place text.Address) bool {
	if o.keys == nil {
		o.keys = map[text.Address]bool{}
		o.collectKeys(o.document.Root())
	}
	return o.keys[place]
}

func (o *Object) collectKeys(n source.Node) {
	if n.IsAlias() {
		return
	}
	for _, item := range n.Items() {
		o.collectKeys(item)
	}
	for _, e := range n.Written() {
		o.keys[e.Key.Address()] = true
		o.collectKeys(e.Value)
	}
}
