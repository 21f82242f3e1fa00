package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var openShiftClassRequired = lint.Rule{
	ID:       "openshift-class-required",
	Severity: lint.Warning,
	Summary:  "A platform workload has no class that OpenShift accepts (--profile openshift)",
	Applies:  profile(k8s.OpenShift),
	Run: func(p *lint.Pass) {
		o := p.Object
		namespace := namespaceOf(o)
		if o.Role != lint.PodRole || !k8s.OpenShiftWantsClass(namespace, podName(o)) || isLeftToStaticRules(p) {
			return
		}
		class := o.Spec.Get(k8s.ClassKey)
		accepted := k8s.IsSystemClass(class.Text()) || class.Text() == k8s.UserCritical
		var problem lint.Problem
		var has string
		switch {
		case class.State() == lint.Absent && !o.Fragment:
			problem = lint.Problem{At: o.Spec, Fix: "Add priorityClassName: " + k8s.UserCritical}
			has = "no class"
		case class.State() == lint.Known && !accepted:
			problem = lint.Problem{At: class, Fix: "Change it to " + k8s.UserCritical}
			has = fmt.Sprintf("the class %q", class.Text())
		default:
			return
		}
		problem.Message = fmt.Sprintf("%v in %q has %s, so users' pods may preempt it; OpenShift wants a system class or %q there",
			o, namespace, has, k8s.UserCritical)
		// A number that went with the old class would be refused with the new one.
		if o.Spec.Get(k8s.NumberKey).State() == lint.Absent && o.Spec.Get(k8s.PolicyKey).State() == lint.Absent {
			problem.Changes = []lint.Change{lint.Set(class, k8s.UserCritical)}
			problem.Unsafe = true
		}
		p.Report(problem)
	},
}

// podName returns a Pod's name, or what the names of a workload's pods start with.
func podName(o *lint.Object) string {
	if o.Kind == k8s.Pod {
		return o.Name
	}
	return o.Name + "-"
}

// isLeftToStaticRules reports whether a rule that asks more of a static pod's class
// is there to say so.
func isLeftToStaticRules(p *lint.Pass) bool {
	o := p.Object
	class := o.Spec.Get(k8s.ClassKey)
	switch {
	case !o.System:
		return false
	case class.State() != lint.Absent:
		return p.Enabled(wrongCriticalClass.ID, class)
	case lacksClassAndNumber(o):
		return p.Enabled(missingClass.ID, o.Spec)
	default:
		return p.Enabled(priorityWithoutClass.ID, o.Spec.Get(k8s.NumberKey))
	}
}
