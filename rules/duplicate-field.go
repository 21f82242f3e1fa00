package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/lint"
)

var duplicateField = lint.Rule{
	ID:           "duplicate-field",
	Severity:     lint.Error,
	Summary:      "A priority field is set twice",
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		o, outcome := p.Object, "the API server takes the last value, or refuses the object under strict validation"
		if o.Static {
			outcome = "the kubelet takes the last value"
		}
		for h := range homes(o) {
			fields := h.Fields()
			for _, key := range h.keys {
				var earlier lint.Field
				var at lint.Location
				for _, f := range fields {
					if f.Name() != key {
						continue
					}
					repeats := f.Repeats(earlier)
					redundant := repeats && f.Equal(earlier)
					if repeats {
						problem := lint.Problem{At: f, Message: fmt.Sprintf("%v sets %q again, after line %d; %s", o, key, at.Line, outcome), Related: []lint.Location{at}}
						if redundant {
							problem.Fix, problem.Changes = "Remove the later "+key, []lint.Change{lint.Drop(f, earlier)}
						}
						p.Report(problem)
					}
					if !redundant {
						earlier, at = f, f.Location()
					}
				}
			}
		}
	},
}
