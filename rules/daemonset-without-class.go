package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var daemonSetWithoutClass = lint.Rule{
	ID:       "daemonset-without-class",
	Severity: lint.Warning,
	Summary:  "A DaemonSet names no class (--enable daemonset-without-class)",
	Applies:  onRequest("daemonset-without-class"),
	Run: func(p *lint.Pass) {
		o := p.Object
		isDaemonSet := o.Role == lint.PodRole && o.Kind == "DaemonSet" && !o.Custom
		if !isDaemonSet || o.Fragment || o.Partial || o.Spec.Get(k8s.ClassKey).State() != lint.Absent {
			return
		}
		p.Report(lint.Problem{
			At:      o.Spec,
			Message: fmt.Sprintf("%v names no class, so its pod cannot preempt others to get onto a node that is full", o),
		})
	},
}
