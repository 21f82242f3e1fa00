package rules

import (
	"fmt"
	"strings"

	"github.com/prioritylint/prioritylint/lint"
)

var reservedClassName = lint.Rule{
	ID:           "reserved-class-name",
	Severity:     lint.Error,
	Summary:      `A PriorityClass is named "system-*" and is not a built-in one`,
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		o := p.Object
		name := o.Root.Get("metadata", "name")
		if o.Role != lint.ClassRole || name.State() != lint.Known || !strings.HasPrefix(o.Name, "system-") {
			return
		}
		message := fmt.Sprintf(`%v has a name that starts with "system-", which is reserved, so the API server will refuse it`, o)
		if isSystem(o.Name) {
			own := o.Class()
			builtIn, _ := p.Cluster.Resolve(o.Name)
			if !own.Differs(builtIn) && !own.Default {
				return
			}
			message = fmt.Sprintf("%v differs from the built-in class of that name, which has the value %d, preempts and is no default, so the API server will refuse it",
				o, builtIn.Value)
		}
		p.Report(lint.Problem{At: name, Message: message})
	},
}
