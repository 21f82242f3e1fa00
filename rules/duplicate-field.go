package rules

import (
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/lint"
)

var duplicateField = lint.Rule{
	ID:           "duplicate-field",
	Severity:     lint.Error,
	Summary:      "A priority field is set twice",
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		for h := range homes(p.Object) {
			last := map[string]lint.Field{}
			for _, f := range h.Fields() {
				earlier, seen := last[f.Name()]
				if !slices.Contains(h.keys, f.Name()) {
					continue
				}
				if !seen || !f.Repeats(earlier) {
					last[f.Name()] = f
					continue
				}
				at := earlier.Location()
				problem := lint.Problem{
					At: f,
					Message: fmt.Sprintf("%v sets %q again, after line %d; Kubernetes takes the last value, or refuses the object under strict validation",
						p.Object, f.Name(), at.Line),
					Related: []lint.Location{at},
				}
				if f.Equal(earlier) {
					problem.Fix, problem.Changes = "Remove the later "+f.Name(), []lint.Change{lint.Drop(f, earlier)}
				} else {
					last[f.Name()] = f
				}
				p.Report(problem)
			}
		}
	},
}
