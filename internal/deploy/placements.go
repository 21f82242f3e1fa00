package deploy

import (
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/deploy/chart"
	"github.com/prioritylint/prioritylint/internal/deploy/kustomize"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
)

// A Placement is one way in which an object is applied.
type Placement struct {
	// View has the scope that it is applied with.
	View *View
	// Layers are nil unless the object is a layer of one in a build.
	Layers *object.Layers
	// Fill is nil unless its placeholders can be filled in.
	Fill object.Filler
}

// Placements returns what becomes of one of the file's objects in each build and each cluster that has it. The
// clusters are left out if no other class could matter to it, since finding them takes a search.
func (v *View) Placements(o *object.Object, needsClasses bool) (placements []Placement) {
	var applications []application
	if needsClasses && !v.file.Alone && !v.scopeOf(v.dir).cluster {
		applications = v.applications(o)
	}
	isApplied := map[string]bool{}
	for _, a := range applications {
		in := v.Fork()
		in.applied = a
		if in.build = v.tree().built(a.source); in.build != nil {
			isApplied[a.source.build] = true
		}
		if v.file.Build == "" || v.file.Build == a.source.build {
			placements = append(placements, in.placementsIn(o)...)
		}
	}
	if v.isForBuilds(o) {
		for _, in := range v.memo.builds.Get(v.findBuilds) {
			if !isApplied[in.build.Dir] {
				placements = append(placements, in.placementsIn(o)...)
			}
		}
	}
	if len(placements) > 0 {
		return placements
	}
	return v.unbuiltIf(v.isForBuilds(o) && len(v.memo.builds.Get(v.findBuilds)) > 0).placementsIn(o)
}

// unbuiltIf returns a view for an object that is never put out, or else v itself.
func (v *View) unbuiltIf(isUnbuilt bool) *View {
	if isUnbuilt {
		v = v.Fork()
		v.isUnbuilt = true
	}
	return v
}

// isForBuilds reports whether an object is a resource or a patch to the builds that list its file. A patch inside
// a release or the like is meant for something else.
func (v *View) isForBuilds(o *object.Object) bool {
	return o.MayBeLayer() && (!o.Document.Embedded() || v.Summary.Topics&summary.Kustomizations != 0)
}

// placementsIn returns those in the view's own build and cluster.
func (v *View) placementsIn(o *object.Object) (placements []Placement) {
	var fill object.Filler
	var given []summary.Value
	if from := v.applied.source; from != nil {
		fill = from.substitute
		given = v.valuesGiven(from)
	}
	if v.build != nil && o.MayBeLayer() {
		for _, layers := range v.build.Layers(kustomize.LayerID{Path: v.path(), Position: summary.PositionOf(o)}) {
			if layers.Evidence != nil && v.query.NotStatic.Match(filepath.FromSlash(layers.Resource)) {
				layers.Evidence = &k8s.Evidence{Objection: "--not-static says so"}
			}
			if !o.IsShared || sameSpec(layers.Kind, o.Kind) {
				placements = append(placements, Placement{v, layers, fill})
			}
		}
		if len(placements) > 0 || v.isForBuilds(o) {
			return placements
		}
	}
	// The line that tells whether a chart writes the object's priority is that of its class or its value.
	decisive := o.ClassField()
	if o.Shape == object.Class {
		decisive = o.Spec.Get(k8s.ValueKey)
	}
	at := locate.Location{Path: v.path(), Line: decisive.Location().Line}
	if !v.file.Alone && v.given.base != nil && o.Conditional(decisive) && (o.Shape != object.Class || (v.applied.source != nil && v.applied.source.applier != "")) {
		parts, _ := v.partsFor(v.file.Abs, given)
		v = v.unbuiltIf(v.omits(parts, at))
	}
	if from := v.applied.source; from != nil && o.Shape == object.ClassName && v.given.base != nil {
		use := summary.UseOf(o, decisive)
		use.At = at
		v = v.unbuiltIf(v.isOverridden(from, use))
	}
	if !v.file.Alone && o.HasPlaceholders() {
		parts, _ := v.partsFor(v.file.Abs, given)
		isOn := func(part chart.Part) bool { return !part.IsOff }
		for _, part := range parts {
			if !isOn(part) && slices.ContainsFunc(parts, isOn) {
				continue
			}
			rounds := []chart.Part{part}
			if (o.Shape == object.Class || v.IsReleased()) && o.Conditional(decisive) {
				rounds = v.rounds(part, at)
			}
			for _, round := range rounds {
				isOmitted := len(rounds) > 1 && v.omits([]chart.Part{round}, at)
				placements = append(placements, Placement{View: v.unbuiltIf(isOmitted), Fill: round.Fill})
			}
		}
	}
	if len(placements) == 0 {
		return []Placement{{View: v, Fill: fill}}
	}
	return placements
}

// Scope names the cluster that the view takes the file to be applied to, or returns "".
func (v *View) Scope() string {
	if v.applied.cluster == nil {
		return ""
	}
	key := v.applied.cluster.key
	if key.destination != "" {
		return v.Name(key.root) + " to " + key.destination
	}
	return v.Name(key.root)
}

// Recreates reports whether what applies the file deletes a class that it cannot update, and creates that anew.
func (v *View) Recreates(name string) bool {
	isMarked := v.build != nil && slices.ContainsFunc(v.build.classes.byName[name], func(class Class) bool { return class.Timing.Recreated })
	return isMarked || (v.applied.source != nil && v.applied.source.isForced)
}
