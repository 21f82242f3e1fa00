package check

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// faultReports reports the text in a unit that could not be read.
func faultReports(reading *carrier.Reading) []*report {
	var reports []*report
	seen := map[text.Address]bool{}
	for _, fault := range reading.Faults {
		r := faultReport(fault)
		if !seen[r.at.Address()] {
			seen[r.at.Address()] = true
			reports = append(reports, r)
		}
	}
	return reports
}

func faultReport(f carrier.Fault) *report {
	restOfLine := text.Span{Start: f.Offset, End: max(f.Offset, text.LineEnd(f.Text.Bytes, f.Offset))}
	r := &report{rule: invalidSyntax, ref: Ref{Kind: f.Kind}, at: text.Range{Text: f.Text, Span: restOfLine}}
	switch {
	case f.Kind == k8s.KubeletConfiguration:
		r.rule = uncheckedFile
		r.Message = "these kubelet settings were not checked: " + f.Reason
	case !f.Invalid:
		r.rule = uncheckedFile
		r.Message = "this text seems to hold a static pod or a priority field, and was not checked: " + f.Reason
	case f.Static:
		r.Message = fmt.Sprintf("this %s does not parse, so the kubelet will not run it: %s", f.Kind, f.Reason)
	default:
		r.Message = fmt.Sprintf("this %s does not parse, so Kubernetes will reject it: %s", f.Kind, f.Reason)
	}
	return r
}

// emptyStreamReport is for a pipe with nothing in it, which must not pass for a clean one.
func emptyStreamReport() *report {
	r := &report{rule: uncheckedFile, at: text.Range{Text: &text.Text{}}}
	r.Message = "the input is empty, so nothing was checked; if a renderer was to write it, that may have failed"
	return r
}

// unreadReport reports a static pod whose fields the kubelet never gets to, although
// they parse. It returns nil for any other object.
func (c *check) unreadReport(o *Object) *report {
	document := o.object.Document
	inKubeletDirectory := o.object.Bare && o.object.Route == k8s.KubeletDirectory && !c.notStatic
	switch {
	case inKubeletDirectory && o.object.Listed:
		return neverRuns(o, "rejects a List")
	case inKubeletDirectory && document.Later:
		return neverRuns(o, "reads only the first document of a file")
	case o.Static && document.NotJSON != nil && document.Manifest && !o.object.IsKubeadmPod():
		return faultReport(carrier.Fault{
			Text:    document.Text,
			Offset:  document.NotJSON.Offset,
			Reason:  document.NotJSON.Problem,
			Invalid: true,
			Kind:    o.Kind,
			Static:  true,
		})
	default:
		return nil
	}
}

func neverRuns(o *Object, because string) *report {
	name := Object{Ref: o.Ref} // it is not called a static pod
	r := &report{rule: shadowedManifest, object: o, ref: o.Ref, at: o.Root.field.Range()}
	r.Message = fmt.Sprintf("%v never runs: the kubelet %s; give the pod a file of its own", &name, because)
	return r
}
