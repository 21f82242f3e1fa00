package rules

import (
	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/lint"
)

var uncheckedFile = lint.Rule{
	ID:       "unchecked-file",
	Severity: lint.Note,
	Summary:  "Text that seems to matter could not be read",
	Roles:    []lint.Role{check.FaultRole},
	Run: func(p *lint.Pass) {
		switch fault := check.FactOf[carrier.Fault](p); {
		case fault.Invalid: // that is for invalid-syntax
		case fault.Empty:
			p.Report(lint.Problem{Message: "the input is empty, so nothing was checked; if a renderer was to write it, that may have failed"})
		case fault.Kind == k8s.KubeletConfiguration:
			p.Report(lint.Problem{Message: "these kubelet settings were not checked: " + fault.Reason})
		default:
			p.Report(lint.Problem{Message: "this text seems to hold a static pod or a priority field, and was not checked: " + fault.Reason})
		}
	},
}
