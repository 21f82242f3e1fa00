package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/prioritylint/prioritylint/lint"
)

var (
	githubLevels = map[lint.Severity]string{lint.Error: "error", lint.Warning: "warning", lint.Note: "notice"}

	githubData     = strings.NewReplacer("%", "%25")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// writeGitHub writes one workflow command for each finding, which GitHub Actions
// shows as an annotation.
func writeGitHub(w io.Writer, r *Report) error {
	for _, f := range r.Findings {
		message := githubData.Replace(Clean(f.Message))
		if f.Fix != nil {
			message += "%0A" + githubData.Replace(Clean(fixLabel(f.Fix)))
		}
		_, err := fmt.Fprintf(w, "::%s file=%s,line=%d,endLine=%d,col=%d,endColumn=%d,title=%s::%s\n", githubLevels[f.Severity],
			Clean(githubProperty.Replace(f.Path)), f.Line, f.EndLine, f.Column, f.EndColumn, githubProperty.Replace(f.Rule), message)
		if err != nil {
			return err
		}
	}
	return nil
}

// fixLabel describes a fix in formats that have no field for its safety.
func fixLabel(fix *lint.Fix) string {
	if fix.Unsafe {
		return "Unsafe fix: " + fix.Title
	}
	return "Fix: " + fix.Title
}
