package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var systemClassWithoutQuota = lint.Rule{
	ID:       "system-class-without-quota",
	Severity: lint.Error,
	Summary:  "A system class is used in a namespace that has no quota for it (--profile gke)",
	Applies:  profile(k8s.GKE),
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		f, known := knownClass(o)
		class := f.Text()
		namespace := namespaceOf(o)
		needsQuota := known && k8s.IsSystemClass(class) && namespace != "" && namespace != k8s.SystemNamespace
		if !needsQuota || check.Deployment(p).Covered(namespace, class) {
			return
		}
		p.Report(lint.Problem{
			At:      f,
			Message: fmt.Sprintf("%v uses %q in the namespace %q, where no ResourceQuota covers that class, so %s", o, class, namespace, refusal(o)),
		})
	},
}
