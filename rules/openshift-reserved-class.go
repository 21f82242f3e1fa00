package rules

import (
	"fmt"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var openShiftReservedClass = lint.Rule{
	ID:       "openshift-reserved-class",
	Severity: lint.Warning,
	Summary:  "A PriorityClass takes OpenShift's prefix or its value (--profile openshift)",
	Applies:  profile(k8s.OpenShift),
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		if !isNamedClass(o) || o.Name == k8s.UserCritical {
			return
		}
		if strings.HasPrefix(o.Name, "openshift-") {
			p.Report(lint.Problem{
				At:      nameOf(o),
				Message: fmt.Sprintf(`%v has a name that starts with "openshift-", which by convention is kept for the platform`, o),
			})
		}
		value := o.Spec.Get(k8s.ValueKey)
		platform, _ := p.Cluster.Resolve(k8s.UserCritical)
		if number, known := value.Int(); known && number == platform.Value {
			p.Report(lint.Problem{
				At:      value,
				Message: fmt.Sprintf("%v ties with %q at %d, so platform pods cannot preempt the pods that use it", o, k8s.UserCritical, number),
			})
		}
	},
}
