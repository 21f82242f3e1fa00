package check

import (
	"slices"

	"github.com/prioritylint/prioritylint/internal/deploy"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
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
	view    *deploy.View
	layers  *object.Layers // nil unless it is one layer of an object
	reports []*report
	err     error // a rule broke its promise
}

// normalise decides whether an object is a static pod, follows its gaps, and runs the
// mending rules. The renderings that it returns read as the fixes of those would
// leave them.
func (u *unitCheck) normalise(found []object.Found) subject {
	separate := object.Open(found, u.locator)
	s := subject{standing: u.classify(separate), ignores: u.ignores.withAnnotations(separate)}
	var unparsed *unparsedReads
	if u.file.Shortcuts.SkipsBulk {
		unparsed = &unparsedReads{shortcuts: u.file.Shortcuts}
	}
	for _, o := range separate {
		s.renderings = append(s.renderings, rendering{object: u.newObject(o, s.standing, unparsed), view: u.view})
	}

	unread, isNoPod := u.judgeUnread(s.renderings[0].object)
	s.renderings[0].reports = unread
	if s.unread = len(u.unignored(unread, s.ignores)) > 0; s.unread {
		if isNoPod {
			s.standing = k8s.Standing{}
		}
		return s
	}

	placements := u.placements(separate[0], s.standing)
	// A class's value that comes out as a string is a fault of how it is written.
	isQuoted := func(f object.Field, value source.Scalar) bool {
		return value.Type == source.String && (f.Name() == k8s.ValueKey || f.Name() == k8s.DefaultKey)
	}
	for _, o := range separate {
		o.Fill(placements[0].Fill, isQuoted)
	}
	mended := make([]rendering, len(s.renderings))
	for i, r := range s.renderings {
		mended[i] = u.runRules(u.rules.mending, r, s.ignores)
	}
	s.unseen = u.view.Follow(gapsIn(separate))
	s.renderings = nil
	written := s.standing
	for _, placement := range placements {
		// A pod is judged as it is built, also in a patch that has none of the evidence itself.
		standing := written
		if layers := placement.Layers; layers != nil && layers.Evidence != nil && written.Certainty != k8s.Declared && !u.notStatic {
			standing = layers.Evidence.Weigh()
			if len(s.renderings) == 0 || standing.Static() {
				s.standing = standing
			}
		}
		for i, o := range object.Join(separate, viewOf(separate[0], s.unseen), placement.Layers) {
			// A static pod's fix must suit every value that its class may be given.
			o.Fill(placement.Fill, func(object.Field, source.Scalar) bool { return !standing.Static() })
			r := mended[i]
			r.layers = placement.Layers
			r.object = u.newObject(o, standing, unparsed)
			r.object.Build = placement.View.Build()
			r.view = placement.View
			s.renderings = append(s.renderings, r)
		}
	}
	return s
}

func (c *check) classify(renderings []*object.Object) k8s.Standing {
	if c.notStatic && renderings[0].Bare {
		return k8s.Standing{Reason: "--not-static says so"}
	}
	if pod := renderings[0].Document.Struct; pod != nil {
		return pod.Evidence.Weigh()
	}
	if o := renderings[0]; c.file.Route == k8s.DeclaredStatic && o.Bare && o.Document.Embedded() && o.Route == k8s.UnknownRoute && o.IsUntied() {
		evidence := object.EvidenceOf(renderings)
		evidence.Route = k8s.DeclaredStatic // its carrier does not say, and the user does
		return evidence.Weigh()
	}
	return object.Classify(renderings)
}

// placements returns each way in which an object is applied: as it is, as one of
// kubeadm's patches, or as a layer in the builds that hold it.
func (u *unitCheck) placements(o *object.Object, standing k8s.Standing) []deploy.Placement {
	view := u.view
	alone := deploy.Placement{View: view}
	switch {
	case o.IsKubeadmPatch() && o.IsCarried():
		alone.Layers = deploy.KubeadmLayers(u.patches, o)
	case o.IsKubeadmPatch():
		alone.Layers = deploy.KubeadmLayers(view.Patches(), o)
	case o.Shape != object.Kubelet && o.Shape != object.KubeletFlags:
		namesSystemClass := slices.ContainsFunc(o.ClassNames(), func(f object.Field) bool { return k8s.IsSystemClass(f.Text()) })
		return view.Placements(o, !standing.Static() && !o.Live() && (!namesSystemClass || len(u.rules.options.Profiles) > 0 || u.rules.options.Base != ""))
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
	var added k8s.Addition
	if o.Shape == object.PodSpec {
		added = o.Document.Added
	}
	switch {
	case unseen.MentionsPriority, added >= k8s.AddsPriority:
		return object.Hidden
	case unseen.OutOfView != "", added == k8s.AddsText:
		return object.Uncertain
	default:
		return object.Whole
	}
}
