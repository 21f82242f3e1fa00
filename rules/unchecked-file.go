package rules

import (
	"github.com/prioritylint/prioritylint/lint"
)

// The linter itself reports under this ID, since such text gives no object.
var uncheckedFile = lint.Rule{
	ID:       "unchecked-file",
	Severity: lint.Note,
	Summary:  "Text that seems to matter could not be read",
}
