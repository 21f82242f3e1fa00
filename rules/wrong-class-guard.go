package rules

import (
	"github.com/prioritylint/prioritylint/lint"
)

// The linter itself reports under this ID, since it is about a template's tags, which no object has.
var wrongClassGuard = lint.Rule{
	ID:       "wrong-class-guard",
	Severity: lint.Warning,
	Summary:  "A chart's test around the class drops one that is set",
}
