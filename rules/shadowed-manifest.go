package rules

import (
	"fmt"
	"path"

	"github.com/prioritylint/prioritylint/lint"
)

// The linter itself reports a pod that follows a file's first document.
var shadowedManifest = lint.Rule{
	ID:       "shadowed-manifest",
	Severity: lint.Error,
	Summary:  "A kubelet never runs a pod that is in its directory",
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		first, last, total := p.Cluster.FirstRivals(p.Object)
		if total == 0 {
			return
		}
		name := nameOf(p.Object)
		winner := max(path.Base(name.Location().Path), path.Base(last.Path))
		var others []string
		for _, at := range first {
			others = append(others, at.String())
		}
		p.Report(lint.Problem{
			At:      name,
			Message: fmt.Sprintf("%v is also defined at %s; the kubelet runs only the one in %q, which sorts last", p.Object, list(others, total), winner),
			Related: first,
		})
	},
}
