package deploy

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// Surroundings returns what other files say about how this one is to be read.
func (v *View) Surroundings() object.Surroundings {
	return object.Surroundings{
		Path:           v.path(),
		Patch:          v.patchSource().evidence,
		KustomizePatch: func() (string, bool) { return patchTarget(v.listers(), v.path()) },
		StaticPodPath:  v.query.StaticPodPath,
	}
}

// A patchSource is where kubeadm takes patches from.
type patchSource struct {
	area
	evidence object.PatchEvidence
}

// patchSource returns the patches that the file is one of, if it has the name for that.
func (v *View) patchSource() patchSource {
	return v.memo.patchSource.Get(func() patchSource {
		_, hasForm := k8s.ParsePatchName(v.path())
		if !hasForm || v.query.NotStatic.Match(v.file.Abs) || snapshot.RouteOf(v.file.Entry) != k8s.UnknownRoute || len(v.listers()) > 0 {
			return patchSource{}
		}
		dir := object.PatchDirectory(v.path(), nil)
		if dir == "" || !v.mayHoldPatches(dir) {
			dir = object.PatchDirectory(v.path(), v.namedPatchDirectories())
		}
		if dir == "" || !v.mayHoldPatches(dir) {
			return patchSource{flatArea(v.dir), object.MayBePatch}
		}
		return patchSource{deepArea(filepath.FromSlash(dir)), object.InPatchDirectory}
	})
}

// mayHoldPatches rules out a directory above the repository, which says nothing of its files.
func (v *View) mayHoldPatches(dir string) bool {
	dir = filepath.FromSlash(dir)
	return dir == v.dir || v.dirInBounds(dir)
}

var patchDirectories = snapshot.Index[string, []string]{Topics: summary.PatchDirectories}

// namedPatchDirectories returns the directories that kubeadm's configurations name,
// beside the file's directory and beside the one above that.
func (v *View) namedPatchDirectories() []string {
	var named []string
	for _, dir := range []string{filepath.Dir(v.dir), filepath.Dir(filepath.Dir(v.dir))} {
		if !v.dirInBounds(dir) {
			continue
		}
		named = append(named, patchDirectories.Get(v.query, dir, func() []string {
			var found []string
			for _, name := range snapshot.Search[summary.PatchDirectory](v.query, snapshot.Area{Dir: dir}, nil) {
				found = append(found, string(name))
			}
			return found
		})...)
	}
	return named
}

// Patches returns the patches that kubeadm applies together with the file's own.
func (v *View) Patches() []summary.Patch { return v.memo.patches.Get(v.findPatches) }

var patches = snapshot.Index[area, []summary.Patch]{Topics: summary.Patches}

func (v *View) findPatches() []summary.Patch {
	from := v.patchSource()
	var all []summary.Patch
	if !v.file.Alone {
		all = slices.Clone(patches.Get(v.query, from.area, func() []summary.Patch {
			var found []summary.Patch
			for _, patch := range snapshot.Search[summary.Patch](v.query, from.Area, nil) {
				found = append(found, patch)
			}
			return found
		}))
	}
	if !slices.ContainsFunc(all, func(p summary.Patch) bool { return p.Path == v.path() }) {
		all = append(all, own[summary.Patch](v)...) // no search finds the file
	}
	return slices.DeleteFunc(all, func(p summary.Patch) bool { return p.Evidence != from.evidence })
}

// kubeadmPod is what kubeadm gives each of its static pods.
var kubeadmPod = object.Settings{
	k8s.ClassKey:  {Value: source.Scalar{Type: source.String, Text: k8s.NodeCritical}},
	k8s.NumberKey: {Value: source.Scalar{Type: source.Number, Text: strconv.Itoa(k8s.NodeCriticalValue)}},
}

// KubeadmLayers returns the layers around one of some patches. kubeadm applies them
// in the order of a walk, and those of one file in the order of its documents.
func KubeadmLayers(patches []summary.Patch, own *object.Object) *object.Layers {
	patches = slices.DeleteFunc(slices.Clone(patches), func(p summary.Patch) bool { return p.Target != own.Name })
	slices.SortStableFunc(patches, func(a, b summary.Patch) int {
		return slices.Compare(strings.Split(a.Path, "/"), strings.Split(b.Path, "/"))
	})
	position := summary.PositionOf(own)
	index := slices.IndexFunc(patches, func(p summary.Patch) bool { return p.Path == own.Path && p.Position == position })
	layers := &object.Layers{Base: kubeadmPod, Below: object.Settings{}, Above: object.Settings{}, Principal: index == len(patches)-1}
	for i, patch := range patches {
		if i < index {
			maps.Copy(layers.Below, patch.Settings)
		} else if i > index {
			maps.Copy(layers.Above, patch.Settings)
		}
	}
	return layers
}
