package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var removedClassAPI = lint.Rule{
	ID:       "removed-class-api",
	Severity: lint.Error,
	Summary:  "A PriorityClass uses v1alpha1 or v1beta1",
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		version := o.Root.Get("apiVersion")
		release, removed := k8s.ClassAPIRemovedIn(version.Text())
		if o.Role != lint.ClassRole || !removed || check.IsFallback(o, version) {
			return
		}
		p.Report(lint.Problem{
			At:      version,
			Message: fmt.Sprintf("%v uses %q, which the API server has refused since Kubernetes %s", o, version.Text(), release),
			Fix:     "Change it to " + k8s.ClassAPI,
			Changes: []lint.Change{lint.Set(version, k8s.ClassAPI)},
		})
	},
}
