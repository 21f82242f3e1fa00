package deploy

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// Surroundings returns what other files say about how this one is to be read.
func (v *View) Surroundings() object.Surroundings {
	return object.Surroundings{
		Path:           v.Path(),
		Patch:          v.patchSource().evidence,
		KustomizePatch: v.kustomizePatch,
		StaticPodPath:  v.workspace.kubelet.StaticPodPath,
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
		_, hasForm := k8s.ParsePatchName(v.Path())
		if !hasForm || v.workspace.NotStatic.Match(v.file.Abs) || v.file.Route() != k8s.UnknownRoute || v.isListed() {
			return patchSource{}
		}
		dir := object.PatchDirectory(v.Path(), nil)
		if dir == "" || !v.mayHoldPatches(dir) {
			dir = object.PatchDirectory(v.Path(), v.namedPatchDirectories())
		}
		if dir == "" || !v.mayHoldPatches(dir) {
			return patchSource{area{dir: v.dir}, object.MayBePatch}
		}
		return patchSource{area{dir: filepath.FromSlash(dir), deep: true}, object.InPatchDirectory}
	})
}

// mayHoldPatches rules out a directory above the repository, which says nothing of its files.
func (v *View) mayHoldPatches(dir string) bool {
	dir = filepath.FromSlash(dir)
	return dir == v.dir || v.dirInBounds(dir)
}

// namedPatchDirectories returns the directories that kubeadm's configurations name,
// beside the file's directory and beside the one above that.
func (v *View) namedPatchDirectories() []string {
	w := v.workspace
	read := func(f File) []string { return summary.ReadPatchDirectories(w.Open(f, filepath.ToSlash(f.Abs))) }
	var named []string
	for _, dir := range []string{filepath.Dir(v.dir), filepath.Dir(filepath.Dir(v.dir))} {
		if v.dirInBounds(dir) {
			named = append(named, w.patchDirectories.Get(dir, func() []string {
				return slices.Concat(slices.Collect(readArea(w, area{dir: dir}, read))...)
			})...)
		}
	}
	return named
}

// Patches returns the patches that kubeadm applies together with the file's own.
func (v *View) Patches() []summary.Patch { return v.memo.patches.Get(v.findPatches) }

func (v *View) findPatches() []summary.Patch {
	w := v.workspace
	from := v.patchSource()
	read := func(f File) []summary.Patch {
		if _, hasForm := k8s.ParsePatchName(filepath.ToSlash(f.Abs)); !hasForm {
			return nil
		}
		return summary.ReadPatches(w.Open(f, filepath.ToSlash(f.Abs)), from.evidence)
	}
	own := read(v.file)
	if v.alone {
		return own
	}
	all := w.patches.Get(from, func() []summary.Patch { return slices.Concat(slices.Collect(readArea(w, from.area, read))...) })
	others := slices.DeleteFunc(slices.Clone(all), func(p summary.Patch) bool { return p.Path == v.Path() })
	return append(others, own...)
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
