package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/lint"
)

var wrongCriticalClass = lint.Rule{
	ID:           "wrong-critical-class",
	Severity:     lint.Warning,
	Summary:      "A static pod has a lower class than it should",
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		o := p.Object
		f, name, known := knownClass(o)
		if !known || !o.Static || name == nodeCritical || name == p.StaticClass || name != clusterCritical && !o.System {
			return
		}
		want, _ := p.Cluster.Resolve(p.StaticClass)
		harm := "it ranks below node-critical pods and lacks their protection from the OOM killer"
		if name != clusterCritical {
			harm = "it ranks below every critical pod and a graceful node shutdown stops it before them"
		}
		problem := lint.Problem{
			At:      f,
			Message: fmt.Sprintf("%v has the class %q and not %q, so %s", o, name, want.Name, harm),
			Unsafe:  name != clusterCritical,
		}
		// Class and number must change together. An absent number is missing-priority's to add.
		switch number := o.Spec.Get(numberKey); number.State() {
		case lint.Absent:
			problem.Fix, problem.Changes = "Change it to "+want.Name, []lint.Change{lint.Set(f, want.Name)}
		case lint.Known:
			problem.Fix = fmt.Sprintf("Change it to %s, with priority: %d", want.Name, want.Value)
			problem.Changes = []lint.Change{lint.Set(f, want.Name)}
			if value, _ := number.Int(); value != want.Value {
				problem.Changes = append(problem.Changes, lint.Set(number, want.Value))
			}
		case lint.Templated, lint.Invalid, lint.Possible:
		}
		p.Report(problem)
	},
}
