package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var missingPriority = lint.Rule{
	ID:       "missing-priority",
	Severity: lint.Warning,
	Summary:  "A static pod has a class and no number",
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		class := o.Spec.Get(k8s.ClassKey)
		number := o.Spec.Get(k8s.NumberKey)
		hasClass := class.State() != lint.Absent && class.State() != lint.Possible
		if !o.Static || o.Fragment || !hasClass || number.State() != lint.Absent {
			return
		}
		problem := lint.Problem{
			At: class,
			Message: fmt.Sprintf(`%v has the class %q but no "priority", so the kubelet counts it as 0 and a graceful node shutdown stops it with ordinary pods`,
				o, class.Text()),
		}
		if class.State() == lint.Known {
			if resolved, known := p.Cluster.Resolve(class.Text()); known && resolved.Exact {
				problem.Fix = fmt.Sprintf("Add priority: %d", resolved.Value)
				problem.Changes = []lint.Change{lint.Set(number, resolved.Value)}
				// A static pod with no number cannot be preempted, and one with a low number can.
				problem.Unsafe = !k8s.IsSystemClass(resolved.Name)
			}
		}
		p.Report(problem)
	},
}
