package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var obsoleteCriticalAnnotation = lint.Rule{
	ID:       "obsolete-critical-annotation",
	Severity: lint.Warning,
	Summary:  "A pod relies on the critical-pod annotation",
	Keys:     []string{k8s.CriticalAnnotation},
	Run: func(p *lint.Pass) {
		o := p.Object
		annotation := o.Metadata().Get("annotations", k8s.CriticalAnnotation)
		if !annotation.Written() && !o.Custom {
			annotation = o.Root.Get("metadata", "annotations", k8s.CriticalAnnotation) // the workload's own
		}
		hasClass := o.Spec.Get(k8s.ClassKey).State() != lint.Absent
		// A static pod is critical whatever it says.
		if o.Role != lint.PodRole || !annotation.Written() || hasClass || o.Static || o.Fragment {
			return
		}
		p.Report(lint.Problem{
			At: annotation,
			Message: fmt.Sprintf(`%v has the annotation %q, which has done nothing since Kubernetes 1.16; set "priorityClassName" instead`,
				o, annotation.Name()),
		})
	},
}
