package report

import (
	"io"

	"github.com/prioritylint/prioritylint/lint"
)

var gitlabSeverities = map[lint.Severity]string{lint.Error: "major", lint.Warning: "minor", lint.Note: "info"}

// A gitlabIssue has the fields that GitLab reads from a Code Quality report.
type gitlabIssue struct {
	Description string         `json:"description"`
	CheckName   string         `json:"check_name"`
	Fingerprint string         `json:"fingerprint"`
	Severity    string         `json:"severity"`
	Location    gitlabLocation `json:"location"`
}

type gitlabLocation struct {
	Path  string      `json:"path"`
	Lines gitlabLines `json:"lines"`
}

type gitlabLines struct {
	Begin int `json:"begin"`
}

// writeGitLab writes a Code Quality report. GitLab shows only one of the issues that
// share a fingerprint, and tells by fingerprints which issues a merge request adds.
func writeGitLab(w io.Writer, r *Report) error {
	prints := fingerprints{}
	issues := []gitlabIssue{} // the report must be a list, and never null
	for _, f := range r.findingsFromRoot() {
		issues = append(issues, gitlabIssue{
			Description: Clean(f.Message),
			CheckName:   f.Rule,
			Fingerprint: prints.next(f),
			Severity:    gitlabSeverities[f.Severity],
			Location:    gitlabLocation{Path: f.Path, Lines: gitlabLines{Begin: f.Line}},
		})
	}
	return WriteJSON(w, issues)
}
