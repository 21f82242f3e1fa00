package rules

import (
	"github.com/prioritylint/prioritylint/lint"
)

// The linter itself reports under this ID, since such a template may give no object.
var brokenClassTemplate = lint.Rule{
	ID:       "broken-class-template",
	Severity: lint.Error,
	Summary:  "With the class set, a chart's template fails or loses it",
}
