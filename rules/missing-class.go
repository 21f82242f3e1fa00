package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/lint"
)

var missingClass = lint.Rule{
	ID:           "missing-class",
	Severity:     lint.Warning,
	Summary:      "A system static pod has neither a class nor a number",
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		o := p.Object
		number := o.Spec.Get(numberKey)
		value, known := number.Int()
		unset := number.State() == lint.Absent || known && value == 0
		if !o.System || o.Fragment || o.Spec.Get(classKey).State() != lint.Absent || !unset {
			return
		}
		class, _ := p.Cluster.Resolve(p.StaticClass)
		p.Report(lint.Problem{
			At: o.Spec,
			Message: fmt.Sprintf(`%v has no "priorityClassName", so the kubelet counts its priority as 0 and a graceful node shutdown stops it with ordinary pods`,
				o),
			Fix:     fmt.Sprintf("Add priorityClassName: %s and priority: %d", class.Name, class.Value),
			Changes: []lint.Change{lint.Set(o.Spec.Get(classKey), class.Name), lint.Set(number, class.Value)},
			Unsafe:  o.Doubtful || needsDefaultPolicy(p, class),
		})
	},
}

// needsDefaultPolicy reports whether the pod has a preemptionPolicy that is admitted
// under the default class, and would be refused under another.
func needsDefaultPolicy(p *lint.Pass, other lint.Class) bool {
	policy := p.Object.Spec.Get(policyKey)
	if policy.State() != lint.Known || policy.Text() == other.Policy {
		return false
	}
	usual, _ := p.Cluster.Resolve("")
	return usual.Policy == policy.Text()
}
