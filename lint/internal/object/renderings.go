package object

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// Join returns the renderings of an object, with their corrections, as objects
// that know of each other. Only those can tell that a field is [Possible], or
// that the object is a fragment.
func Join(separate []*Object) []*Object {
	fragment := !slices.ContainsFunc(separate, func(o *Object) bool { return !o.isFragment() })
	joined := make([]*Object, len(separate))
	for i, o := range separate {
		joined[i] = open(o.Found, o.locator)
		joined[i].Fragment = fragment
		joined[i].corrections = o.corrections
		joined[i].renderings = joined
	}
	return joined
}

// mayBeSetElsewhere reports whether the template may set a field that this
// rendering lacks.
func (f Field) mayBeSetElsewhere() bool {
	if f.parent == nil || f.object.renderings == nil {
		return false
	}
	if f.parent.Node().Templated() {
		return true
	}
	if strings.Contains(f.Name(), "riority") && slices.ContainsFunc(f.parent.gaps(), mentionsPriority) {
		return true
	}
	return slices.ContainsFunc(f.object.renderings, func(other *Object) bool {
		return other != f.object && !f.in(other).Node().Empty() && f.object.sharesClassWith(other)
	})
}

func mentionsPriority(gap text.Gap) bool { return gap.MentionsPriority }

// sharesClassWith reports whether another rendering has o's class, if o has one.
// What goes with a class, such as its number, counts only in that class's branch.
func (o *Object) sharesClassWith(other *Object) bool {
	class := o.Spec.Get(k8s.ClassKey)
	return class.Node().Empty() || class.Range().Address() == class.in(other).Range().Address()
}

// in returns the field at the same path in another rendering.
func (f Field) in(other *Object) Field {
	if f.parent == nil {
		return other.Root
	}
	return f.parent.in(other).follow(f.step)
}

// Keys returns the addresses of all keys in this rendering's document.
func (o *Object) Keys() map[text.Address]bool {
	keys := map[text.Address]bool{}
	collectKeys(o.Document.Root(), keys)
	return keys
}

func collectKeys(n source.Node, keys map[text.Address]bool) {
	if n.IsAlias() {
		return
	}
	for _, item := range n.Items() {
		collectKeys(item, keys)
	}
	for _, e := range n.Written() {
		keys[e.Key.Address()] = true
		collectKeys(e.Value, keys)
	}
}
