package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/lint"
)

var systemClassWithoutQuota = lint.Rule{
	ID:           "system-class-without-quota",
	Severity:     lint.Error,
	Summary:      "A system class is used in a namespace that has no quota for it (--profile gke)",
	Applies:      profile("gke"),
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		o := p.Object
		f, class, known := knownClass(o)
		namespace, _ := o.Root.Get("metadata", "namespace").Str()
		if !known || !isSystem(class) || namespace == "" || namespace == "kube-system" || p.Cluster.Covered(namespace, class) {
			return
		}
		p.Report(lint.Problem{
			At:      f,
			Message: fmt.Sprintf("%v uses %q in the namespace %q, where no ResourceQuota covers that class, so %s", o, class, namespace, refusal(o)),
		})
	},
}
