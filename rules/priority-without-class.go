package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/lint"
)

var priorityWithoutClass = lint.Rule{
	ID:           "priority-without-class",
	Severity:     lint.Error,
	Summary:      "A pod has a number and no class",
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		o := p.Object
		class, number := o.Spec.Get(classKey), o.Spec.Get(numberKey)
		value, known := number.Int()
		if o.Role != lint.PodRole || !known || o.Fragment || class.State() != lint.Absent {
			return
		}
		usual, _ := p.Cluster.Resolve("")
		if !usual.Exact || usual.Value == value {
			return
		}
		allowed := "0"
		if usual.Name != "" {
			allowed = fmt.Sprintf("%d, the value of the default class %s", usual.Value, describe(usual))
		}
		problem := lint.Problem{
			At:      number,
			Message: fmt.Sprintf(`%v has priority %d and no "priorityClassName", so %s; without a class the number must be %s`, o, value, refusal(o), allowed),
			Related: places(usual),
		}
		if name, ok := systemClassOf(p, value); ok {
			problem.Fix, problem.Changes = "Add priorityClassName: "+name, []lint.Change{lint.Set(class, name)}
		}
		p.Report(problem)
	},
}
