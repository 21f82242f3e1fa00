package rules

import (
	"fmt"
	"path"

	"github.com/prioritylint/prioritylint/lint"
)

// The linter itself reports a pod that follows a file's first document.
var shadowedManifest = lint.Rule{
	ID:           "shadowed-manifest",
	Severity:     lint.Error,
	Summary:      "A kubelet never runs a pod that is in its directory",
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		rivals := p.Cluster.Rivals(p.Object)
		if len(rivals) == 0 {
			return
		}
		name := p.Object.Root.Get("metadata", "name")
		winner := max(path.Base(name.Location().Path), path.Base(rivals[len(rivals)-1].Path))
		first := rivals[:min(len(rivals), few)]
		others := make([]string, len(first))
		for i, at := range first {
			others[i] = at.String()
		}
		p.Report(lint.Problem{
			At:      name,
			Message: fmt.Sprintf("%v is also defined at %s; the kubelet runs only the one in %q, which sorts last", p.Object, list(others, len(rivals)), winner),
			Related: first,
		})
	},
}
