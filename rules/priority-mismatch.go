package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var priorityMismatch = lint.Rule{
	ID:       "priority-mismatch",
	Severity: lint.Error,
	Summary:  "A pod's number or preemptionPolicy differs from its class's",
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		name := o.Spec.Get(k8s.ClassKey)
		named := name.State() == lint.Known
		classless := name.State() == lint.Absent && !o.Fragment
		// A number without a class is priority-without-class's to judge.
		setsNumber := named && o.Spec.Get(k8s.NumberKey).State() == lint.Known
		setsPolicy := (named || classless) && o.Spec.Get(k8s.PolicyKey).State() == lint.Known
		if o.Role != lint.PodRole || (!setsNumber && !setsPolicy) {
			return
		}
		class, known := p.Cluster.Resolve(name.Text())
		if !known || !class.Exact {
			return
		}
		verdict := admit(o, class)
		if verdict.WrongNumber && named {
			p.Report(wrongNumber(p, class))
		}
		if verdict.WrongPolicy {
			p.Report(wrongPolicy(o, class))
		}
	},
}

func wrongNumber(p *lint.Pass, class lint.Class) lint.Problem {
	o := p.Object
	number := o.Spec.Get(k8s.NumberKey)
	value, _ := number.Int()
	problem := changeTo(number, class.Value)
	if eventual, _ := eventualClass(p); eventual.Name != class.Name {
		problem = raiseClass(p)
		problem.At = number
		problem.Fix = fmt.Sprintf("Change the class to %s, with priority: %d", eventual.Name, eventual.Value)
	}
	problem.Message = fmt.Sprintf("%v has priority %d, but its class %s has the value %d; %s", o, value, describe(class), class.Value, mismatch(o))
	problem.Related = locations(class)
	return problem
}

func wrongPolicy(o *lint.Object, class lint.Class) lint.Problem {
	policy := o.Spec.Get(k8s.PolicyKey)
	holder := "its class " + describe(class)
	if class.Name == "" {
		holder = "a pod without a class"
	}
	return lint.Problem{
		At:      policy,
		Message: fmt.Sprintf("%v has preemptionPolicy %q, but %s has %q; %s", o, policy.Text(), holder, class.Policy, mismatch(o)),
		Related: locations(class),
	}
}

func mismatch(o *lint.Object) string {
	if o.Live && o.Kind == k8s.Pod {
		return "it has kept an old value, and will until it is created again"
	}
	return refusal(o)
}
