package rules

import (
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/lint"
)

var misspelledField = lint.Rule{
	ID:           "misspelled-field",
	Severity:     lint.Error,
	Summary:      "A key is a near miss of a priority field",
	Mends:        true,
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		for h := range homes(p.Object) {
			for _, f := range h.Fields() {
				key, near := h.meant(f.Name())
				// A custom resource may have a mapping of its own by such a name.
				if !near || slices.Contains(h.keys, f.Name()) || p.Object.Custom && !f.IsScalar() {
					continue
				}
				problem := lint.Problem{
					At:      f,
					Message: fmt.Sprintf("%v misspells %q as %q, %s", p.Object, key, f.Name(), dropped(p.Object)),
				}
				p.Report(relocate(p, problem, h.Get(key), "Rename it to "+key))
			}
		}
	},
}

// dropped says what becomes of a field that Kubernetes does not know.
func dropped(o *lint.Object) string {
	if o.Static {
		return "which the kubelet drops in silence"
	}
	return "which the API server drops, or refuses under strict validation"
}
