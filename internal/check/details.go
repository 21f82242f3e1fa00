package check

import (
	"github.com/prioritylint/prioritylint/internal/deploy"
	"github.com/prioritylint/prioritylint/internal/deploy/chart"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
)

// IsDoubtful reports whether hostNetwork and a hostPath are the only signs that a pod is static.
func IsDoubtful(o *Object) bool { return o.standing.Certainty == k8s.Doubtful }

// IsSuperseded reports whether an object is a patch whose fields read as the object that results,
// where another document stands for that object. It is not to be counted again.
func IsSuperseded(o *Object) bool { return o.object.Superseded() }

// IsFallback reports whether a template may write a field only for some clusters, by a test
// of their version or APIs. A field under any other test is [Object.Conditional], but no fallback.
func IsFallback(o *Object, f Field) bool { return o.object.IsFallback(o.orRoot(f).field) }

// APIReferences returns the fields in which a static pod refers to an API object. It
// returns none for a pod that only seems to be static, or is not.
func APIReferences(o *Object) []Field {
	if o.standing.Certainty != k8s.Declared {
		return nil
	}
	return o.Root.wrap(o.object.APIReferences())
}

// ClassOf returns the definition that an object with the [ClassRole] makes.
func ClassOf(o *Object) Class {
	return Class{Class: summary.ClassOf(o.object), Origin: deploy.FromFiles}
}

// Repeats reports whether f sets again a key that other, which is written in the
// same mapping, has set. Overriding a merged key is no repetition.
func Repeats(f, other Field) bool {
	entry := f.field.Entry()
	otherEntry := other.field.Entry()
	return entry != otherEntry && entry.In == otherEntry.In && f.Name() == other.Name()
}

// TimingOf returns when Helm or Argo CD creates an object.
func TimingOf(o *Object) k8s.Timing { return o.object.Timing() }

// Pointer returns the path of a field from the root of its object, as a JSON patch writes it.
func Pointer(f Field) string { return f.field.Pointer() }

// ClassField returns the field for the class of a pod, or the one that an object with the [ClassNameRole] consists of.
func ClassField(o *Object) Field { return Field{o.object.ClassField(), o.unparsed} }

// ReleasedClass returns the class, or "", that the release of a pod's chart writes under a template's test. It is nil
// if that is not known, or if it is in another rendering of the pod.
func ReleasedClass(p *Pass) (name *string, isInOtherBranch bool) {
	if p.Object.Role != PodRole || !Deployment(p).IsReleased() {
		return nil, false
	}
	o := p.Object.object
	own := o.ClassField()
	variants := own.Variants()
	omitted := 0
	for _, class := range variants {
		switch Deployment(p).Outcome(class.Location().Line, o.Spec.Location().Line) {
		case chart.Omitted:
			omitted++
		case chart.Written:
			if !own.Written() || own.Location() != class.Location() {
				return nil, true
			}
			if name, isKnown := own.Str(); isKnown {
				return &name, false
			}
		case chart.Undecided:
		}
	}
	if omitted > 0 && omitted == len(variants) {
		return new(""), false
	}
	return nil, false
}

// IsDefault reports whether an object is only the default in a template's expression for a class.
func IsDefault(o *Object) bool { return o.object.Document.IsDefault }

// IsLayer reports whether an object is seen together with the other layers of what it is built into.
func IsLayer(o *Object) bool { return o.object.IsLayer() }
