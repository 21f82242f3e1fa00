package rules

import (
	"fmt"
	"strings"

	"github.com/prioritylint/prioritylint/lint"
)

var unknownSystemClass = lint.Rule{
	ID:           "unknown-system-class",
	Severity:     lint.Error,
	Summary:      "A pod names a system class that does not exist",
	Mends:        true,
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		o := p.Object
		for _, f := range o.ClassNames() {
			name := f.Text()
			if o.Role == lint.QuotaRole || !strings.HasPrefix(name, "system-") || isSystem(name) {
				continue
			}
			problem := lint.Problem{
				At: f,
				Message: fmt.Sprintf("%v names the class %q, which cannot exist, so %s; the only system classes are %q and %q",
					o, name, refusal(o), nodeCritical, clusterCritical),
			}
			if meant, ok := lint.Nearest(name, systemClasses); ok {
				problem.Fix, problem.Changes = "Change it to "+meant, []lint.Change{lint.Set(f, meant)}
			}
			p.Report(problem)
		}
	},
}
