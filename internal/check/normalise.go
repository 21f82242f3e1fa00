package check

import (
	"github.com/prioritylint/prioritylint/internal/deploy"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A subject is an object in all its renderings, with what has been reported on them.
type subject struct {
	renderings []rendering
	standing   k8s.Standing
	ignores    ignores
	unseen     deploy.Unseen // what its gaps may write
	// unread is set if the kubelet never gets as far as the pod's fields. That is
	// all that is said of it.
	unread bool
}

// A rendering is one form of an object, in one build if any holds it, and the reports
// on that form.
type rendering struct {
	object  *Object
	cluster *Cluster
	reports []*report
	err     error // a rule broke its promise
}

// neighbours are what an object shares with the others in its unit.
type neighbours struct {
	ignores ignores
	locator locate.Locator
	patches []summary.Patch
}

// normalise decides whether an object is a static pod, follows its gaps, and runs the
// mending rules. The renderings that it returns read as the fixes of those would
// leave them.
func (c *check) normalise(found []object.Found, around neighbours) subject {
	separate := object.Open(found, around.locator)
	s := subject{
		standing: c.classify(separate),
		ignores:  around.ignores.withAnnotations(separate),
	}
	var unparsed *unparsedReads
	if c.skipsBulk {
		unparsed = &unparsedReads{shortcuts: c.linter.shortcuts}
	}
	for _, o := range separate {
		s.renderings = append(s.renderings, rendering{object: c.newObject(o, s.standing, unparsed), cluster: c.cluster})
	}

	first := &s.renderings[0]
	unread := c.unreadReport(first.object)
	if unread != nil {
		first.reports = []*report{unread}
		s.unread = len(c.admit(first.reports, s.ignores).reports) > 0
	}
	if s.unread {
		if unread.rule == shadowedManifest {
			s.standing = k8s.Standing{} // it is no pod to the kubelet
		}
		return s
	}

	mended := make([]rendering, len(s.renderings))
	for i, r := range s.renderings {
		mended[i] = c.runRules(c.linter.mending, r, s.ignores)
	}
	s.unseen = c.cluster.view.Follow(gapsIn(separate))
	s.renderings = nil
	for _, placement := range c.placements(separate[0], around) {
		cluster := c.cluster.in(placement.View)
		for i, o := range object.Join(separate, viewOf(separate[0], s.unseen), placement.Layers) {
			r := mended[i]
			r.object = c.newObject(o, s.standing, unparsed)
			r.object.Build = cluster.build()
			r.cluster = cluster
			s.renderings = append(s.renderings, r)
		}
	}
	return s
}

func (c *check) classify(renderings []*object.Object) k8s.Standing {
	if c.notStatic && renderings[0].Bare {
		return k8s.Standing{Reason: "--not-static says so"}
	}
	return object.Classify(renderings)
}

// placements returns each way in which an object is applied: as it is, as one of
// kubeadm's patches, or as a layer in the builds that hold it.
func (c *check) placements(o *object.Object, around neighbours) []deploy.Placement {
	view := c.cluster.view
	alone := deploy.Placement{View: view}
	switch {
	case o.IsKubeadmPod() && o.Document.Embedded():
		alone.Layers = deploy.KubeadmLayers(around.patches, o)
	case o.IsKubeadmPod():
		alone.Layers = deploy.KubeadmLayers(view.Patches(), o)
	case o.MayBeLayer():
		if inBuilds := view.Placements(o); len(inBuilds) > 0 {
			return inBuilds
		}
	}
	return []deploy.Placement{alone}
}

func gapsIn(renderings []*object.Object) []text.Gap {
	var gaps []text.Gap
	for _, o := range renderings {
		gaps = append(gaps, o.Gaps()...)
	}
	return gaps
}

func viewOf(o *object.Object, unseen deploy.Unseen) object.View {
	switch {
	case unseen.MentionsPriority:
		return object.Hidden
	case o.Document.Partial && o.Shape == object.PodSpec:
		return object.Extended
	case unseen.OutOfView != "":
		return object.Uncertain
	default:
		return object.Whole
	}
}
