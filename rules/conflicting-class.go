package rules

import (
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/lint"
)

var conflictingClass = lint.Rule{
	ID:           "conflicting-class",
	Severity:     lint.Error,
	Summary:      "One PriorityClass is defined twice, with different immutable fields",
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		o := p.Object
		if o.Role != lint.ClassRole || o.Root.Get("metadata", "name").State() != lint.Known {
			return
		}
		own := o.Class()
		others := slices.DeleteFunc(p.Cluster.Definitions(own.Name), func(c lint.Class) bool { return c.Conditional || !c.Differs(own) })
		if own.Conditional || len(others) == 0 {
			return
		}
		_, ours, theirs := difference(o, others[0])
		p.Report(lint.Problem{
			At: o.Spec.Get(valueKey),
			Message: fmt.Sprintf("%v has %s here and %s at %v; the field is immutable, so the API server will refuse whichever is applied second",
				o, ours, theirs, others[0].At),
			Related: places(others[:min(len(others), few)]...),
		})
	},
}
