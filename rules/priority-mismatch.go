package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/lint"
)

var priorityMismatch = lint.Rule{
	ID:           "priority-mismatch",
	Severity:     lint.Error,
	Summary:      "A pod's number or preemptionPolicy differs from its class's",
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		o := p.Object
		name, number, policy := o.Spec.Get(classKey), o.Spec.Get(numberKey), o.Spec.Get(policyKey)
		classless := name.State() == lint.Absent && !o.Fragment
		if o.Role != lint.PodRole || name.State() != lint.Known && !classless || number.State() != lint.Known && policy.State() != lint.Known {
			return
		}
		if classless {
			checkPolicy(p, policy, "")
			return
		}
		class, known := p.Cluster.Resolve(name.Text())
		if value, ok := number.Int(); ok && known && class.Exact && value != class.Value {
			p.Report(lint.Problem{
				At:      number,
				Message: fmt.Sprintf("%v has priority %d, but its class %s has the value %d; %s", o, value, describe(class), class.Value, mismatch(o)),
				Related: places(class),
				Fix:     fmt.Sprintf("Change it to %d", class.Value),
				Changes: []lint.Change{lint.Set(number, class.Value)},
			})
		}
		checkPolicy(p, policy, name.Text())
	},
}

func checkPolicy(p *lint.Pass, policy lint.Field, name string) {
	if policy.State() != lint.Known {
		return
	}
	class, known := p.Cluster.Resolve(name)
	if !known || !class.Exact || policy.Text() == class.Policy {
		return
	}
	holder := "its class " + describe(class)
	if class.Name == "" {
		holder = "a pod without a class"
	}
	p.Report(lint.Problem{
		At:      policy,
		Message: fmt.Sprintf("%v has preemptionPolicy %q, but %s has %q; %s", p.Object, policy.Text(), holder, class.Policy, mismatch(p.Object)),
		Related: places(class),
	})
}

func mismatch(o *lint.Object) string {
	if o.Live && o.Kind == "Pod" {
		return "it has kept an old value, and will until it is created again"
	}
	return refusal(o)
}
