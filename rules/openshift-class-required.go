package rules

import (
	"fmt"
	"strings"

	"github.com/prioritylint/prioritylint/lint"
)

var openShiftClassRequired = lint.Rule{
	ID:       "openshift-class-required",
	Severity: lint.Warning,
	Summary:  "A platform workload has no class that OpenShift accepts (--profile openshift)",
	Applies:  profile("openshift"),
	Run: func(p *lint.Pass) {
		o := p.Object
		namespace, _ := o.Root.Get("metadata", "namespace").Str()
		platform := strings.HasPrefix(namespace, "kube-") || strings.HasPrefix(namespace, "openshift-") && namespace != "openshift-marketplace"
		// A static pod needs more than this, as missing-class and wrong-critical-class say.
		if o.Role != lint.PodRole || !platform || o.System {
			return
		}
		class := o.Spec.Get(classKey)
		problem := lint.Problem{At: class, Unsafe: true}
		has := fmt.Sprintf("the class %q", class.Text())
		switch {
		case class.State() == lint.Absent && !o.Fragment:
			problem.At, has, problem.Fix = o.Spec, "no class", "Add priorityClassName: "+userCritical
		case class.State() == lint.Known && !isSystem(class.Text()) && class.Text() != userCritical:
			problem.Fix = "Change it to " + userCritical
		default:
			return
		}
		problem.Message = fmt.Sprintf("%v in %q has %s, so users' pods may preempt it; OpenShift wants a system class or %q there", o, namespace, has, userCritical)
		// A number that went with the old class would be refused with the new one.
		if o.Spec.Get(numberKey).State() == lint.Absent && o.Spec.Get(policyKey).State() == lint.Absent {
			problem.Changes = []lint.Change{lint.Set(class, userCritical)}
		}
		p.Report(problem)
	},
}
