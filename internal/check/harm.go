package check

import (
	"cmp"
	"fmt"

	"github.com/prioritylint/prioritylint/internal/deploy"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
)

// harm returns what a fix, although it does just what it says, would do to a running node. It returns "" if that is nothing.
func harm(p proposal, view *deploy.View) string {
	if !p.object.Static {
		return ""
	}
	return cmp.Or(wakesRival(p.object.object, view), losesGrace(p, view))
}

// wakesRival tells if mending a pod would make the kubelet prefer it to the one that runs today.
func wakesRival(o *object.Object, view *deploy.View) string {
	name, ok := o.KubeletName()
	if !ok || !o.Rejected() {
		return ""
	}
	if rivals := view.Rivals(name); rivals.Total > 0 && !rivals.Outranked {
		return fmt.Sprintf("the kubelet rejects this file today, and once it is mended would run it in place of %s", rivals.Last.Path)
	}
	return ""
}

// losesGrace tells if a fix would move a pod from a stage of the shutdown that has some time into one that has none.
func losesGrace(p proposal, view *deploy.View) string {
	before, _ := p.object.object.AsWritten().Spec.Get(k8s.NumberKey).Int()
	for _, c := range p.changes {
		if !c.writes() || c.to.Name() != k8s.NumberKey {
			continue
		}
		after, _ := cmp.Or(c.value, c.from.field.Scalar()).Int()
		had, _ := view.ShutdownSeconds(before)
		if gets, known := view.ShutdownSeconds(after); known && gets == 0 && had > 0 {
			return fmt.Sprintf("the kubelet's settings give that priority 0 s to stop, and the pod's present one %d s", had)
		}
	}
	return ""
}
