package rules

import (
	"github.com/prioritylint/prioritylint/lint"
)

// The linter itself reports under this ID, once all other rules have run.
var unusedIgnore = lint.Rule{
	ID:       "unused-ignore",
	Severity: lint.Warning,
	Summary:  "An ignore matches no finding, or names no rule",
}
