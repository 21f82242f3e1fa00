package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/lint"
)

var removedClassInUse = lint.Rule{
	ID:       "removed-class-in-use",
	Severity: lint.Error,
	Summary:  "A PriorityClass was removed while something still names it (with --base)",
	Applies:  func(o lint.Options) bool { return o.Base != "" },
	Roles:    namingRoles,
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		for _, f := range o.ClassNames() {
			class, removed := check.Deployment(p).Removed(f.Text())
			if !removed {
				continue
			}
			p.Report(lint.Problem{
				At:      f,
				Message: fmt.Sprintf("%v names the class %s, which this change removes; once it is deleted, %s", o, describe(class), refusal(o)),
			})
		}
	},
}
