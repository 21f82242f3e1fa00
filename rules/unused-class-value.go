package rules

import (
	"github.com/prioritylint/prioritylint/lint"
)

// The linter itself reports under this ID, since it is about a whole chart and no one object.
var unusedClassValue = lint.Rule{
	ID:       "unused-class-value",
	Severity: lint.Warning,
	Summary:  "A chart's values offer a class that no template reads",
}
