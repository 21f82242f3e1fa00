package deploy

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/deploy/kustomize"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
)

func (v *View) tree() tree { return v.treeOf(v.dir, v.file.Base) }

// listers returns the kustomizations that list the file, or are that file.
func (v *View) listers() []*kustomization {
	return v.memo.listers.Get(func() []*kustomization {
		if v.file.Alone {
			return nil
		}
		return v.tree().listers(v.path())
	})
}

// AskedByBuilds returns the topics that a build will ask the file about.
func (v *View) AskedByBuilds() summary.Topic {
	if _, isPatch := patchTarget(v.listers(), v.path()); isPatch {
		return summary.Layers
	}
	if len(v.listers()) > 0 {
		return summary.Resources
	}
	return 0
}

// A build is what a kustomization makes, and its classes.
type build struct {
	*kustomize.Build
	classes *catalogue
}

const buildTopics = summary.Kustomizations | summary.Resources | summary.Layers

var (
	builders = snapshot.Index[string, *kustomize.Builder]{Topics: buildTopics} // by root
	builds   = snapshot.Index[place, *build]{Topics: buildTopics}
)

// build returns what the kustomization in a directory builds.
func (t tree) build(dir string) *build {
	return builds.Get(t.query, place{t.root, dir}, func() *build {
		builder := builders.Get(t.query, t.root, kustomize.NewBuilder)
		b := &build{Build: builder.Build(t.query.Context, t, dir), classes: newCatalogue()}
		b.classes.add(b.Definitions(), FromFiles)
		return b
	})
}

// A Placement is one object of one build that a document is a layer of.
type Placement struct {
	// View has that build as its scope.
	View   *View
	Layers *object.Layers
}

// Placements returns what becomes of one of the file's objects in each build that
// holds it and is in view.
func (v *View) Placements(o *object.Object) []Placement {
	var placements []Placement
	for _, inBuild := range v.memo.builds.Get(v.findBuilds) {
		for _, layers := range inBuild.build.Layers(kustomize.LayerID{Path: v.path(), Position: summary.PositionOf(o)}) {
			if layers.Evidence != nil && v.query.NotStatic.Match(filepath.FromSlash(layers.Resource)) {
				layers.Evidence = &k8s.Evidence{Objection: "--not-static says so"}
			}
			placements = append(placements, Placement{inBuild, layers})
		}
	}
	return placements
}

func (v *View) findBuilds() []*View {
	// A user who names a cluster has said what is applied together.
	if len(v.listers()) == 0 || v.scopeOf(v.dir).cluster {
		return nil
	}
	t := v.tree()
	dirs := []string{v.file.Build}
	if v.file.Build == "" {
		dirs = t.outermost(dirsOf(v.listers()))
	}
	var views []*View
	for _, dir := range dirs {
		if build := t.build(dir); build.Problem == nil {
			inBuild := v.Fork()
			inBuild.build = build
			views = append(views, inBuild)
		}
	}
	return views
}

// Build names the directory of the build that is the view's scope, or returns "".
func (v *View) Build() string {
	if v.build == nil {
		return ""
	}
	return v.Name(v.build.Dir)
}

// isKustomization reports whether the file is one that can be built by itself.
func (v *View) isKustomization() bool {
	if v.file.Alone || v.Summary.Topics&summary.Kustomizations == 0 {
		return false
	}
	k := v.tree().Kustomization(path.Dir(v.path()))
	return k != nil && !k.IsComponent
}

// BuildProblem returns the reason why the file, if it is a kustomization, is out of view.
func (v *View) BuildProblem() error {
	if !v.isKustomization() {
		return nil
	}
	return v.tree().build(path.Dir(v.path())).Problem
}

// Built returns the files whose resources the file builds, if it is a kustomization
// that the user named, or that no other one holds.
func (v *View) Built() []File {
	if !v.isKustomization() {
		return nil
	}
	dir := path.Dir(v.path())
	if v.dir != v.file.Base && !v.file.Named && len(v.tree().index().users[dir]) > 0 {
		return nil
	}
	var built []File
	for _, name := range v.tree().build(dir).Files() {
		file, err := v.query.Read(filepath.FromSlash(name))
		file.Path = v.Name(name)
		file.Err = err
		file.Base = v.file.Base
		built = append(built, File{File: file, Build: dir})
	}
	return built
}

// mayBeBuiltName reports whether some kustomizations' prefixes and suffixes could make
// a name of one that is written.
func (v *View) mayBeBuiltName(name string, written *catalogue) bool {
	if !slices.ContainsFunc(written.names(), func(other string) bool { return strings.Contains(name, other) }) {
		return false
	}
	index := v.tree().index()
	seen := map[string]bool{name: true}
	for pending := []string{name}; len(pending) > 0; pending = pending[1:] {
		for _, shorter := range index.stripped(pending[0]) {
			if len(written.byName[shorter]) > 0 {
				return true
			}
			if !seen[shorter] {
				seen[shorter] = true
				pending = append(pending, shorter)
			}
		}
	}
	return false
}
