package rules

import (
	"github.com/prioritylint/prioritylint/lint"
)

// The linter itself reports under this ID, since such text gives no object.
var invalidSyntax = lint.Rule{
	ID:       "invalid-syntax",
	Severity: lint.Error,
	Summary:  "A static pod, a PriorityClass or a workload with a priority does not parse",
}
