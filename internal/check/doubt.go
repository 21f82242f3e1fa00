package check

import (
	"bytes"
	"fmt"
	"path"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
)

// judgeDoubt sees to it that a static pod with no findings was really found clean. If what decides its
// priority was not followed, or it cannot be told whether the pod is static, it reports that as a fault of the text.
func (u *unitCheck) judgeDoubt(s subject) []*report {
	if s.unread || slices.ContainsFunc(s.renderings, func(r rendering) bool { return len(r.reports) > 0 }) {
		return nil
	}
	for _, r := range s.renderings {
		o := r.object
		if !o.object.Bare || o.Live || u.notStatic || o.object.IsKubeadmPatch() || IsSuperseded(o) {
			continue
		}
		fault := carrier.Fault{Undecided: !o.Static}
		if o.Static {
			fault.Reason = u.unfollowed(s, o)
		} else {
			fault.Reason = u.mayBeStatic(o)
		}
		if fault.Reason != "" {
			at := o.Spec.field.Range()
			fault.Text = at.Text
			fault.Offset = at.Start
			return u.unignored(u.judgeFault(fault), s.ignores)
		}
	}
	return nil
}

func lacksNumber(o *Object) bool {
	state := o.Spec.Get(k8s.NumberKey).State()
	return state == Absent || state == Possible
}

// mayBeStatic returns why a Pod without a number may be static although nothing shows that it is, or "".
func (u *unitCheck) mayBeStatic(o *Object) string {
	pod := o.object
	switch {
	case o.Fragment || !pod.IsUntied() || !lacksNumber(o):
	case pod.Nested:
		if u.unit.Found.Any(skim.KubeletPath) && !pod.Document.Root().Get("kind").Exists() {
			return "it is data in a file that names a kubelet directory"
		}
	case !k8s.IsSystemClass(o.Spec.Get(k8s.ClassKey).Text()):
	case pod.MayShowEvidence():
		return "a template decides its namespace or its hostNetwork"
	case u.view.Generated() != "":
	case pod.Document.Embedded():
		// A command may move it there, by the name that it was written to.
		destination := pod.Document.Destination()
		mayBeMoved := destination == "" || bytes.Count(u.reading.Text.Bytes, []byte(path.Base(destination))) > 1
		if mayBeMoved && u.unit.Found.Any(skim.KubeletPath) {
			return "it is in a file that names a kubelet directory"
		}
		if pod.Document.HasUnknownDirectory() {
			return "a variable decides where it is written"
		}
	default:
		if at := u.view.NamedWithKubeletDirectory(); at.Path != "" {
			return fmt.Sprintf("%v names it, in a file that names a kubelet directory", at)
		}
	}
	return ""
}

// unfollowed returns why one rendering of a static pod may lack its number although no rule says so, or "".
func (u *unitCheck) unfollowed(s subject, o *Object) string {
	pod := o.object
	class := o.Spec.Get(k8s.ClassKey)
	switch {
	case pod.HasUnjudgedLayer():
		return fmt.Sprintf("the build %q patches its priority in a way that is not followed", o.Build)
	case o.Build == "" && !pod.Document.Embedded() && u.view.BuildOutOfView() != "":
		return fmt.Sprintf("the build of %s is out of view", u.view.BuildOutOfView())
	case !lacksNumber(o) || (!o.System && class.State() == Absent):
		return ""
	case pod.View == object.Hidden && s.unseen.OutOfView == "" && !s.unseen.WritesNumber && pod.Document.Added != k8s.AddsNumber:
		return "other text speaks of its priority, and is not seen to give it a number"
	case pod.View != object.Hidden && class.State() == Known && o.Spec.Get(k8s.NumberKey).State() == Possible:
		return "only some branches of the template give it a number"
	default:
		return ""
	}
}

// judgeSettings names the broken settings of a static pod's node, if one of the reports would change its number.
func (u *unitCheck) judgeSettings(s subject, reports []*report) []*report {
	for _, r := range reports {
		if r.object == nil || len(r.Changes) == 0 {
			continue
		}
		if broken := brokenSettings(proposal{r.object, s, r.Changes}, u.view); broken != "" {
			fault := carrier.Fault{Text: r.at.Text, Offset: r.at.Start, Reason: broken, OfSettings: true}
			return u.unignored(u.judgeFault(fault), s.ignores)
		}
	}
	return nil
}
