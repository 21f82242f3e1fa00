package rules

import (
	"slices"
	"time"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

// periodOf returns a period of a kubelet's settings, and reports whether it is known.
// One that whole settings leave out is 0.
func periodOf(o *lint.Object, period lint.Field) (time.Duration, bool) {
	if period.State() == lint.Absent && !period.Written() {
		return 0, !o.Fragment
	}
	written, _ := period.Str()
	duration, err := time.ParseDuration(written)
	return duration, err == nil
}

// isRefused reports whether a kubelet is known not to start with the periods of some settings.
func isRefused(o *lint.Object) bool {
	return slices.ContainsFunc(k8s.ReadSettings(o.Spec).Refusals(), func(refusal k8s.Refusal) bool {
		_, _, certain := describeRefusal(o, refusal)
		return certain
	})
}

// graceOf returns the seconds that a pod asks for to stop in.
func graceOf(o *lint.Object) int32 {
	if seconds, known := o.Spec.Get(k8s.GraceKey).Int(); known {
		return seconds
	}
	return k8s.DefaultGrace
}
