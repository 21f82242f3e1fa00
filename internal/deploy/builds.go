package deploy

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/deploy/kustomize"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
)

func (v *View) tree() *tree { return v.workspace.treeOf(v.dir, v.file.Base) }

// kustomizePatch reports whether a kustomization has the file as a patch, and returns
// the kind that it is aimed at, or "".
func (v *View) kustomizePatch() (kind string, isPatch bool) {
	if v.alone {
		return "", false
	}
	return v.tree().patchTarget(v.Path())
}

// isListed reports whether a kustomization lists the file.
func (v *View) isListed() bool { return !v.alone && len(v.tree().listers(v.Path())) > 0 }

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
		for _, layers := range inBuild.build.Layers(kustomize.LayerID{Path: v.Path(), Position: summary.PositionOf(o)}) {
			placements = append(placements, Placement{inBuild, layers})
		}
	}
	return placements
}

func (v *View) findBuilds() []*View {
	// A user who names a cluster has said what is applied together.
	if v.alone || v.workspace.scopeOf(v.dir).cluster {
		return nil
	}
	t := v.tree()
	listers := t.listers(v.Path())
	if len(listers) == 0 {
		return nil
	}
	dirs := []string{v.file.Build}
	if v.file.Build == "" {
		dirs = t.outermost(listers)
	}
	builder := v.builder()
	var views []*View
	for _, dir := range dirs {
		if build := builder.Build(dir); build.Problem == nil {
			inBuild := v.workspace.Around(v.file)
			inBuild.build = build
			views = append(views, inBuild)
		}
	}
	return views
}

// builder returns the tree's builder or, if the file is not as it is in the tree,
// one that reads the file's own text.
func (v *View) builder() *kustomize.Builder {
	t := v.tree()
	if saved, err := v.workspace.readFile(v.file.Abs); err == nil && bytes.Equal(saved, v.file.Data) {
		return t.builder
	}
	return kustomize.NewBuilder(editedTree{t, v.workspace.Open(v.file, v.Path())})
}

// An editedTree is a tree with other text in one file.
type editedTree struct {
	*tree
	file carrier.File
}

func (t editedTree) Kustomization(dir string) *summary.Kustomization {
	if k := t.kustomizationIn(dir); k != nil && k.file == t.file.Name {
		return summary.ReadKustomization(t.file)
	}
	return t.tree.Kustomization(dir)
}

func (t editedTree) Resources(file string) ([]summary.Resource, error) {
	if file == t.file.Name {
		return summary.ReadResources(t.file, t.workspace.Spelling)
	}
	return t.tree.Resources(file)
}

func (t editedTree) Layers(file string) ([]summary.Layer, error) {
	if file == t.file.Name {
		return summary.ReadLayers(t.file)
	}
	return t.tree.Layers(file)
}

// Build returns the directory of the build that is the view's scope, or "".
func (v *View) Build() string {
	if v.build == nil {
		return ""
	}
	return v.build.Dir
}

// isKustomization reports whether the file is one that can be built by itself.
func (v *View) isKustomization() bool {
	if v.alone || !slices.Contains(summary.KustomizationNames, filepath.Base(v.file.Abs)) {
		return false
	}
	k := v.tree().Kustomization(path.Dir(v.Path()))
	return k != nil && !k.IsComponent
}

// BuildProblem returns the reason why the file, if it is a kustomization, is out of view.
func (v *View) BuildProblem() error {
	if !v.isKustomization() {
		return nil
	}
	return v.builder().Build(path.Dir(v.Path())).Problem
}

// Built returns the files whose resources the file builds, if it is a kustomization
// that the user named, or that no other one holds.
func (v *View) Built() []File {
	if !v.isKustomization() {
		return nil
	}
	dir := path.Dir(v.Path())
	if v.dir != v.file.Base && !v.file.Named && len(v.tree().index().users[dir]) > 0 {
		return nil
	}
	var files []File
	for _, name := range v.builder().Build(dir).Files() {
		data, err := v.workspace.readFile(filepath.FromSlash(name))
		file := v.workspace.Named(name, data)
		file.Err = err
		file.Base = v.file.Base
		file.Build = dir
		files = append(files, file)
	}
	return files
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
