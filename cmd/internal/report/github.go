package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/prioritylint/prioritylint/lint"
)

const githubNewline = "%0A"

var (
	githubLevels = map[lint.Severity]string{lint.Error: "error", lint.Warning: "warning", lint.Note: "notice"}

	githubData     = strings.NewReplacer("%", "%25")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", githubNewline, ":", "%3A", ",", "%2C")
)

// writeGitHub writes one workflow command for each finding, which GitHub Actions
// shows as an annotation.
func writeGitHub(w io.Writer, r *Report) error {
	for _, f := range r.findingsFromRoot() {
		if _, err := io.WriteString(w, annotation(f)); err != nil {
			return err
		}
	}
	return nil
}

func annotation(f lint.Finding) string {
	// A step gets ten annotations of a level. Of the others, the log shows the message alone.
	message := githubData.Replace(Clean(fmt.Sprintf("%s:%d: %s", f.Path, f.Line, f.Message)))
	if f.Fix != nil {
		message += githubNewline + githubData.Replace(Clean(fixLabel(f.Fix)))
	}
	file := Clean(githubProperty.Replace(f.Path))
	region := fmt.Sprintf("line=%d,endLine=%d,col=%d,endColumn=%d", f.Line, f.EndLine, f.Column, f.EndColumn)
	title := githubProperty.Replace(f.Rule)
	return fmt.Sprintf("::%s file=%s,%s,title=%s::%s\n", githubLevels[f.Severity], file, region, title, message)
}

// fixLabel describes a fix in formats that have no field for its safety.
func fixLabel(fix *lint.Fix) string {
	if fix.Unsafe {
		return "Unsafe fix: " + FixTitle(fix)
	}
	return "Fix: " + fix.Title
}
