package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/lint"
)

// removedIn gives the Kubernetes release that dropped each old API of PriorityClass.
var removedIn = map[string]string{"scheduling.k8s.io/v1beta1": "1.22", "scheduling.k8s.io/v1alpha1": "1.23"}

var removedClassAPI = lint.Rule{
	ID:       "removed-class-api",
	Severity: lint.Error,
	Summary:  "A PriorityClass uses v1alpha1 or v1beta1",
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		const current = "scheduling.k8s.io/v1"
		o := p.Object
		version := o.Root.Get("apiVersion")
		release, removed := removedIn[version.Text()]
		// Under a condition it is most likely a fallback for old clusters.
		if o.Role != lint.ClassRole || !removed || o.Conditional(version) {
			return
		}
		p.Report(lint.Problem{
			At:      version,
			Message: fmt.Sprintf("%v uses %q, which the API server has refused since Kubernetes %s", o, version.Text(), release),
			Fix:     "Change it to " + current,
			Changes: []lint.Change{lint.Set(version, current)},
		})
	},
}
