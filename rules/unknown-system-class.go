package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/spell"
	"github.com/prioritylint/prioritylint/lint"
)

var unknownSystemClass = lint.Rule{
	ID:       "unknown-system-class",
	Severity: lint.Error,
	Summary:  "A pod names a system class that does not exist",
	Mends:    true,
	Roles:    namingRoles,
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		for _, f := range o.ClassNames() {
			name := f.Text()
			if !k8s.IsReserved(name) || k8s.IsSystemClass(name) {
				continue
			}
			problem := lint.Problem{At: f}
			if meant, ok := spell.Nearest(name, k8s.SystemClasses); ok {
				problem = changeTo(f, meant)
			}
			problem.Message = fmt.Sprintf("%v names the class %q, which cannot exist since its prefix is reserved, so %s",
				o, name, refusal(o))
			p.Report(problem)
		}
	},
}
