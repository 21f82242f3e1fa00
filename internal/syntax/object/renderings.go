package object

import (
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A View says how much of what decides an object's priority is in its own text.
type View int

// The views, from the best to the worst.
const (
	Whole     View = iota
	Uncertain      // text that is not read may write priority fields
	Hidden         // text that mentions priority is written into it from elsewhere
)

// Join returns the renderings of an object, with their corrections, as objects
// that know of each other. Only those can tell that a field is [Possible], or
// that the object is a fragment. With layers, they read as the object that results.
func Join(separate []*Object, view View, layers *Layers) []*Object {
	fragment := layers == nil && !slices.ContainsFunc(separate, func(o *Object) bool { return !o.isFragment() })
	joined := make([]*Object, len(separate))
	for i, o := range separate {
		joined[i] = open(o.Found, o.locator)
		joined[i].Fragment = fragment
		joined[i].View = view
		joined[i].layers = layers
		if layers != nil && layers.Name != "" {
			joined[i].Name = layers.Name
			joined[i].Namespace = layers.Namespace
		}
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
	switch {
	case f.parent.Node().Templated():
		return true
	case f.object.View == Hidden && f.isPriorityField():
		return true
	case f.Name() == k8s.ClassKey && f.object.hasNumber():
		return false // this rendering has a number alone, whatever the others have
	}
	return slices.ContainsFunc(f.object.renderings, func(other *Object) bool {
		return other != f.object && !f.in(other).Node().Empty() && f.object.sharesClassWith(other)
	})
}

func (f Field) isPriorityField() bool {
	if f.object.Shape == Policy {
		return f.IsSetting() || f.Name() == k8s.ScheduleKey
	}
	return f.IsSetting() && k8s.PodKeys.Has(f.Name())
}

func (o *Object) hasNumber() bool {
	number, known := o.Spec.Get(k8s.NumberKey).Scalar().Int()
	return o.Shape == PodSpec && known && number != 0
}

// sharesClassWith reports whether another rendering has o's class, if o has one.
// What goes with a class, such as its number, counts only in that class's branch.
func (o *Object) sharesClassWith(other *Object) bool {
	class := o.Spec.Get(k8s.ClassKey)
	return class.Node().Empty() || class.Range().Address() == class.in(other).Range().Address()
}

// Variants returns the field as each rendering of its object has it that writes it.
func (f Field) Variants() (written []Field) {
	for _, other := range f.object.renderings {
		if variant := f.in(other); variant.Written() {
			written = append(written, variant)
		}
	}
	return written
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
	for key := range o.Document.Root().Keys() {
		keys[key.Address()] = true
	}
	return keys
}
