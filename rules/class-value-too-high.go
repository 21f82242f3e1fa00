package rules

import (
	"fmt"
	"strings"

	"github.com/prioritylint/prioritylint/lint"
)

var classValueTooHigh = lint.Rule{
	ID:           "class-value-too-high",
	Severity:     lint.Error,
	Summary:      "A PriorityClass has a value above 1000000000",
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		o := p.Object
		f := o.Spec.Get(valueKey)
		value, known := f.Int()
		if o.Role != lint.ClassRole || !known || value <= highestUserValue || strings.HasPrefix(o.Name, "system-") {
			return
		}
		// A templated name may be that of the system class with this value.
		if _, system := systemClassOf(p, value); system && o.Root.Get("metadata", "name").State() == lint.Templated {
			return
		}
		p.Report(lint.Problem{
			At:      f,
			Message: fmt.Sprintf("%v has the value %d, so the API server will refuse it; only the system classes may be above %d", o, value, highestUserValue),
		})
	},
}
