package check

import (
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A report is a problem on its way to becoming a finding.
type report struct {
	Problem
	rule   string
	object *Object // nil if the text gave none
	ref    Ref
	at     text.Range

	mends   bool // its rule is a mending one
	refused bool // Kubernetes refuses or ignores what it is about
	// requires has the mending reports whose fixes must be made before its own.
	requires []*report
	// causes has the mending reports without whose fixes it would not arise.
	causes []*report
}

// An admission is the reports that become findings, and the ignores that kept
// others from that.
type admission struct {
	reports     []*report
	usedIgnores []ignore
}

// admit leaves out the reports whose rules are off, and those that are ignored.
func (c *check) admit(reports []*report, ignores ignores) admission {
	var a admission
	for _, r := range reports {
		if !c.linter.isOn(r.rule) {
			continue
		}
		matching := ignores.matching(r.rule, r.at)
		a.usedIgnores = append(a.usedIgnores, matching...)
		if len(matching) == 0 {
			a.reports = append(a.reports, r)
		}
	}
	return a
}

// finding returns a report as a finding, without a fix.
func (c *check) finding(r *report, locator locate.Locator) Finding {
	f := Finding{
		Location: Location(locator.Range(r.at)),
		Rule:     r.rule,
		Severity: c.linter.severities[r.rule],
		Message:  r.Message,
		Object:   r.ref,
		Related:  r.Related,
	}
	if r.object != nil {
		f.Message = r.object.object.Document.Reword(f.Message)
	}
	f.Excerpt, f.ExcerptColumn = locator.Excerpt(r.at)
	return f
}

func (c *check) findings(reports []*report, locator locate.Locator) []Finding {
	var findings []Finding
	for _, r := range reports {
		findings = append(findings, c.finding(r, locator))
	}
	return findings
}
