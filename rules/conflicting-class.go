package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var conflictingClass = lint.Rule{
	ID:       "conflicting-class",
	Severity: lint.Error,
	Summary:  "One PriorityClass is defined twice, with different immutable fields",
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		if !isNamedClass(o) || o.Fragment {
			return
		}
		own := check.ClassOf(o)
		others := check.Deployment(p).Conflicts(own)
		if own.Conditional || len(others) == 0 {
			return
		}
		_, ours, theirs := difference(o, others[0])
		p.Report(lint.Problem{
			At: o.Spec.Get(k8s.ValueKey),
			Message: fmt.Sprintf("%v has %s here and %s at %v; the field is immutable, so the API server will refuse whichever is applied second",
				o, ours, theirs, others[0].At),
			Related: locations(others...),
		})
	},
}
