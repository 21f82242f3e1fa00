package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var classValueTooHigh = lint.Rule{
	ID:       "class-value-too-high",
	Severity: lint.Error,
	Summary:  "A PriorityClass has a value above 1000000000",
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		field := o.Spec.Get(k8s.ValueKey)
		value, known := field.Int()
		if o.Role != lint.ClassRole || !known || value <= k8s.HighestUserValue {
			return
		}
		if k8s.IsReserved(o.Name) && p.Enabled(reservedClassName.ID, nameOf(o)) {
			return
		}
		// A templated name may be that of the system class with this value.
		systemClass, isSystemValue := k8s.SystemClassOf(value)
		if isSystemValue && (o.Name == systemClass || nameOf(o).State() == lint.Templated) {
			return
		}
		p.Report(lint.Problem{
			At: field,
			Message: fmt.Sprintf("%v has the value %d, so the API server will refuse it; only the system classes may be above %d",
				o, value, k8s.HighestUserValue),
		})
	},
}
