package report

import (
	"io"

	"github.com/prioritylint/prioritylint/lint"
)

// The JSON report may gain fields. None is ever renamed or removed.
type jsonReport struct {
	Version  int           `json:"version"`
	Findings []jsonFinding `json:"findings"`
	Failures []string      `json:"failures,omitempty"`
	Summary  jsonSummary   `json:"summary"`
}

type jsonFinding struct {
	Rule     string        `json:"rule"`
	Severity lint.Severity `json:"severity"`
	Message  string        `json:"message"`
	jsonLocation
	Object   Object         `json:"object"`
	Related  []jsonLocation `json:"related,omitempty"`
	Fix      *jsonFix       `json:"fix,omitempty"`
	Declined string         `json:"declined,omitempty"`
}

type jsonLocation struct {
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

// An Object is a [lint.Ref] as JSON shows it.
type Object struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

type jsonFix struct {
	Title  string `json:"title"`
	Unsafe bool   `json:"unsafe"`
}

type jsonSummary struct {
	Files      int `json:"files"`
	StaticPods int `json:"staticPods"`
	Errors     int `json:"errors"`
	Warnings   int `json:"warnings"`
	Notes      int `json:"notes"`
}

func writeJSON(w io.Writer, r *Report) error {
	out := jsonReport{
		Version:  1,
		Findings: make([]jsonFinding, len(r.Findings)),
		Summary:  jsonSummary{r.Files, r.StaticPods, r.Count(lint.Error), r.Count(lint.Warning), r.Count(lint.Note)},
	}
	for i, f := range r.Findings {
		finding := jsonFinding{Rule: f.Rule, Severity: f.Severity, Message: f.Message, jsonLocation: jsonLocation(f.Location), Object: Object(f.Object), Declined: f.Declined}
		for _, at := range f.Related {
			finding.Related = append(finding.Related, jsonLocation(at))
		}
		if f.Fix != nil {
			finding.Fix = &jsonFix{f.Fix.Title, f.Fix.Unsafe}
		}
		out.Findings[i] = finding
	}
	for _, err := range r.Errors {
		out.Failures = append(out.Failures, err.Error())
	}
	return WriteJSON(w, out)
}
