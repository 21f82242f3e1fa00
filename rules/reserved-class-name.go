package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var reservedClassName = lint.Rule{
	ID:       "reserved-class-name",
	Severity: lint.Error,
	Summary:  `A PriorityClass is named "system-*" and is not a built-in one`,
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		if !isNamedClass(o) || !k8s.IsReserved(o.Name) {
			return
		}
		message := fmt.Sprintf(`%v has a name that starts with "system-", which is reserved, so the API server will refuse it`, o)
		if k8s.IsSystemClass(o.Name) {
			own := check.ClassOf(o)
			builtIn, _ := p.Cluster.Resolve(o.Name)
			if !own.Differs(builtIn) && !own.Default {
				return
			}
			message = fmt.Sprintf("%v differs from the built-in class of that name, which has the value %d, preempts and is no default, so the API server will refuse it",
				o, builtIn.Value)
		}
		p.Report(lint.Problem{At: nameOf(o), Message: message})
	},
}
