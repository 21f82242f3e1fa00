package lint

import (
	"cmp"
	"fmt"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/carrier"
	"github.com/prioritylint/prioritylint/lint/internal/splice"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A report is a problem on its way to becoming a finding.
type report struct {
	Problem
	rule   string
	object *Object // nil if the text gave none
	ref    Ref     // what is known of the object in that case
	at     spot
	twin   *report // the same report from an earlier rendering
	// Its rule is one that mends, and one whose findings are errors.
	mends, refuses bool
	awaits         *report // the mending report whose fix must come first

	plan    *splice.Plan
	finding Finding // set if its rule runs and it is not ignored
}

// admit makes findings of the reports that are wanted, and returns those.
func (c *check) admit(reports []*report, ignores *ignores) (admitted []*report) {
	for _, r := range reports {
		severity, running := c.linter.running[r.rule]
		if !running || ignores.silences(r) {
			continue
		}
		r.finding = Finding{Location: c.locate(r.at), Rule: r.rule, Severity: severity, Message: r.Message, Object: r.ref, Related: r.Related}
		if r.object != nil {
			r.finding.Object = r.object.Ref
		}
		r.finding.Excerpt, r.finding.ExcerptColumn = c.excerpt(r.at, r.finding.Column)
		r.offer(ignores)
		admitted = append(admitted, r)
	}
	return admitted
}

// faultReports reports the text in a unit that could not be read.
func faultReports(reading *carrier.Reading) (reports []*report) {
	seen := map[text.Address]bool{}
	for _, f := range reading.Faults {
		if r := faultReport(f); !seen[r.at.place()] {
			seen[r.at.place()], reports = true, append(reports, r)
		}
	}
	return reports
}

func faultReport(f carrier.Fault) *report {
	end := max(f.Offset, text.LineEnd(f.Text.Bytes, f.Offset))
	r := &report{ref: Ref{Kind: f.Kind}, at: spot{f.Text, text.Span{Start: f.Offset, End: end}}}
	switch {
	case !f.Invalid:
		r.rule, r.Message = "unchecked-file", "this text seems to hold a static pod or a priority field, and was not checked: "+f.Reason
	case f.Static:
		r.rule, r.Message = "invalid-syntax", fmt.Sprintf("this %s does not parse, so the kubelet will not run it: %s", f.Kind, f.Reason)
	default:
		r.rule, r.Message = "invalid-syntax", fmt.Sprintf("this %s does not parse, so Kubernetes will reject it: %s", f.Kind, f.Reason)
	}
	return r
}

// unreadReport reports a pod in a kubelet directory that the kubelet never gets
// to, and returns nil for any other object.
func unreadReport(o *Object) *report {
	unread := o.found.Bare && o.found.Route == k8s.KubeletDirectory && (o.document.Later || o.found.Listed)
	if !unread || o.check.notStatic {
		return nil
	}
	why := "reads only the first document of a file"
	if o.found.Listed {
		why = "rejects a List"
	}
	message := fmt.Sprintf("%v never runs: the kubelet %s; give the pod a file of its own", o, why)
	return &report{Problem: Problem{Message: message}, rule: "shadowed-manifest", object: o, at: o.Root.spot()}
}

// original returns the report that stands for r among the renderings.
func (r *report) original() *report { return cmp.Or(r.twin, r) }
