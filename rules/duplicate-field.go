package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/lint"
)

var duplicateField = lint.Rule{
	ID:       "duplicate-field",
	Severity: lint.Error,
	Summary:  "A priority field is set twice",
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		for mapping, keys := range priorityMappings(p.Object) {
			fields := mapping.Fields()
			for _, key := range keys.Names {
				reportRepeats(p, fields, key)
			}
		}
	},
}

// reportRepeats reports each of the fields that sets a key again.
func reportRepeats(p *lint.Pass, fields []lint.Field, key string) {
	var earlier lint.Field
	for _, f := range fields {
		if f.Name() != key {
			continue
		}
		repeats := check.Repeats(f, earlier)
		if repeats {
			p.Report(repetition(p.Object, f, earlier))
		}
		if redundant := repeats && f.Equal(earlier); !redundant {
			earlier = f
		}
	}
}

func repetition(o *lint.Object, f, earlier lint.Field) lint.Problem {
	outcome := "the API server takes the last value, or refuses the object under strict validation"
	if o.Static {
		outcome = "the kubelet takes the last value"
	}
	earlierAt := earlier.Location()
	problem := lint.Problem{
		At:      f,
		Message: fmt.Sprintf("%v sets %q again, after line %d; %s", o, f.Name(), earlierAt.Line, outcome),
		Related: []lint.Location{earlierAt},
	}
	if f.Equal(earlier) {
		problem.Fix = "Remove the later " + f.Name()
		problem.Changes = []lint.Change{lint.Drop(f, earlier)}
	}
	return problem
}
