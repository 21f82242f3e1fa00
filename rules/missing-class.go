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
		if !lacksPriority(o) {
			return
		}
		class, _ := p.Cluster.Resolve(p.StaticClass)
		p.Report(lint.Problem{
			At: o.Spec,
			Message: fmt.Sprintf(`%v has no "priorityClassName", so the kubelet counts its priority as 0 and a graceful node shutdown stops it with ordinary pods`,
				o),
			Fix:     fmt.Sprintf("Add priorityClassName: %s and priority: %d", class.Name, class.Value),
			Changes: []lint.Change{lint.Set(o.Spec.Get(classKey), class.Name), lint.Set(o.Spec.Get(numberKey), class.Value)},
			Unsafe:  o.Doubtful,
		})
	},
}

// lacksPriority reports whether o is a system static pod with no class, and with
// no number or 0.
func lacksPriority(o *lint.Object) bool {
	if !o.System || o.Fragment || o.Spec.Get(classKey).State() != lint.Absent {
		return false
	}
	number := o.Spec.Get(numberKey)
	value, known := number.Int()
	return number.State() == lint.Absent || known && value == 0
}
