package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/lint"
)

var obsoleteCriticalAnnotation = lint.Rule{
	ID:           "obsolete-critical-annotation",
	Severity:     lint.Warning,
	Summary:      "A pod relies on the critical-pod annotation",
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		o := p.Object
		annotation := o.Metadata().Get("annotations", "scheduler.alpha.kubernetes.io/critical-pod")
		if o.Role != lint.PodRole || !annotation.Written() || o.Static || o.Fragment || o.Spec.Get(classKey).State() != lint.Absent {
			return
		}
		p.Report(lint.Problem{
			At: annotation,
			Message: fmt.Sprintf(`%v has the annotation %q, which has done nothing since Kubernetes 1.16; set "priorityClassName" to make it critical`,
				o, annotation.Name()),
		})
	},
}
