package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var priorityWithoutClass = lint.Rule{
	ID:       "priority-without-class",
	Severity: lint.Error,
	Summary:  "A pod has a number and no class",
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		class := o.Spec.Get(k8s.ClassKey)
		number := o.Spec.Get(k8s.NumberKey)
		value, known := number.Int()
		if o.Role != lint.PodRole || !known || o.Fragment || class.State() != lint.Absent {
			return
		}
		usual, _ := p.Cluster.Resolve("")
		if !usual.Exact || !admit(o, usual).WrongNumber {
			return
		}
		allowed := "0"
		if usual.Name != "" {
			allowed = fmt.Sprintf("%d, the value of the default class %s", usual.Value, describe(usual))
		}
		problem := lint.Problem{
			At:      number,
			Message: fmt.Sprintf(`%v has priority %d and no "priorityClassName", so %s; without a class the number must be %s`, o, value, refusal(o), allowed),
			Related: locations(usual),
		}
		if name, ok := k8s.SystemClassOf(value); ok {
			problem.Fix = "Add priorityClassName: " + name
			problem.Changes = []lint.Change{lint.Set(class, name)}
		}
		p.Report(problem)
	},
}
