package summary

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// A Class is one definition of a PriorityClass.
type Class struct {
	Name    string
	Value   int32
	Policy  string
	Default bool
	// MayBeDefault is also set if a template decides.
	MayBeDefault bool
	// HasValue is set if the value is known, and Exact if the policy is too.
	HasValue, Exact bool
	// Conditional is set if a template writes the definition only in some cases.
	Conditional bool
	// IsOmitted is set if a release's values are known to make none of those cases hold.
	IsOmitted bool
	Timing    k8s.Timing
	At        locate.Location // of its value
}

// ClassOf returns the definition that a PriorityClass makes.
func ClassOf(o *object.Object) Class {
	value := o.Root.Get(k8s.ValueKey)
	policy := o.Root.Get(k8s.PolicyKey)
	globalDefault := o.Root.Get(k8s.DefaultKey)

	number, valueKnown := value.Scalar().Int()
	policyName, _ := policy.Str()
	policyKnown := policy.State() == object.Absent || policy.State() == object.Known
	isDefault, _ := globalDefault.Bool()
	return Class{
		Name:         o.Name,
		Value:        number,
		Policy:       cmp.Or(policyName, k8s.PreemptLower),
		Default:      isDefault,
		MayBeDefault: isDefault || globalDefault.State() == object.Templated,
		HasValue:     valueKnown,
		Exact:        valueKnown && policyKnown,
		Conditional:  o.IsLocalConfig() || slices.ContainsFunc([]object.Field{o.Root, o.NameField(), value, policy, globalDefault}, o.Conditional),
		Timing:       o.Timing(),
		At:           value.Location(),
	}
}

// Immutable returns the fields that cannot be changed, which admission gives to a pod.
func (c Class) Immutable() k8s.Class { return k8s.Class{Value: c.Value, Policy: c.Policy} }

// Differs reports whether two definitions are known to differ in a field that
// cannot be changed.
func (c Class) Differs(other Class) bool {
	return (c.HasValue && other.HasValue && c.Value != other.Value) || (c.Exact && other.Exact && c.Immutable() != other.Immutable())
}

// correctSlips makes a PriorityClass read as its author meant it.
func correctSlips(o *object.Object) {
	for _, mapping := range []object.Field{o.Root, o.Root.Get("spec"), o.Root.Get("metadata")} {
		for _, written := range mapping.Fields() {
			key, near := k8s.ClassKeys.Meant(written.Name())
			if !near {
				continue
			}
			if meant := o.Root.Get(key); meant.State() == object.Absent && !meant.SameAs(written) {
				o.Correct(meant, object.Correction{Entry: written.Entry()})
			}
		}
	}
	for _, key := range k8s.ClassKeys.Names {
		field := o.Root.Get(key)
		if value, ok := meantValue(field); ok {
			o.Correct(field, object.Correction{Entry: field.Entry(), Value: &value})
		}
	}
}

// meantValue returns what a field's string stands for, if Kubernetes refuses it
// only for its quotes or its case.
func meantValue(f object.Field) (source.Scalar, bool) {
	written, isString := f.Str()
	if !isString || f.State() != object.Invalid {
		return source.Scalar{}, false
	}
	switch f.Name() {
	case k8s.ValueKey:
		number, err := strconv.ParseInt(written, 10, 32)
		return source.Scalar{Type: source.Number, Text: strconv.FormatInt(number, 10)}, err == nil
	case k8s.DefaultKey:
		word, ok := k8s.Respelled(written, "true", "false")
		return source.Scalar{Type: source.Bool, Text: word}, ok
	default:
		policy, ok := k8s.Respelled(written, k8s.PreemptLower, k8s.PreemptNever)
		return source.Scalar{Type: source.String, Text: policy}, ok
	}
}
