package rules

import (
	"fmt"
	"strings"

	"github.com/prioritylint/prioritylint/lint"
)

var openShiftReservedClass = lint.Rule{
	ID:           "openshift-reserved-class",
	Severity:     lint.Warning,
	Summary:      "A PriorityClass takes OpenShift's prefix or its value (--profile openshift)",
	Applies:      profile("openshift"),
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		o := p.Object
		name, value := o.Root.Get("metadata", "name"), o.Spec.Get(valueKey)
		if o.Role != lint.ClassRole || name.State() != lint.Known || o.Name == userCritical {
			return
		}
		if strings.HasPrefix(o.Name, "openshift-") {
			p.Report(lint.Problem{
				At:      name,
				Message: fmt.Sprintf(`%v has a name that starts with "openshift-", which by convention is kept for the platform`, o),
			})
		}
		platform, _ := p.Cluster.Resolve(userCritical)
		if number, known := value.Int(); known && number == platform.Value {
			p.Report(lint.Problem{
				At:      value,
				Message: fmt.Sprintf("%v ties with %q at %d, so platform pods cannot preempt the pods that use it", o, userCritical, number),
			})
		}
	},
}
