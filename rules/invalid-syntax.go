package rules

import (
	"github.com/prioritylint/prioritylint/lint"
)

// The linter itself reports under this ID, since such text gives no object.
var invalidSyntax = lint.Rule{
	ID:       "invalid-syntax",
	Severity: lint.Error,
	Summary:  "A Pod, a workload or a PriorityClass does not parse",
}
