package deploy

import (
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/prioritylint/prioritylint/internal/deploy/kustomize"
	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/once"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
)

// A tree is the files under one root, as the builds in it read them. All its paths
// are absolute, with slashes.
type tree struct {
	workspace *Workspace
	root      string
	realRoot  string

	kustomizations once.Map[string, *kustomization] // by directory
	resources      once.Map[string, outcome[[]summary.Resource]]
	layers         once.Map[string, outcome[[]summary.Layer]]
	index          func() *kustomizationIndex
	builder        *kustomize.Builder
}

type outcome[T any] struct {
	value T
	err   error
}

// A kustomization is the facts of one, and what it lists.
type kustomization struct {
	*summary.Kustomization
	file      string
	resources map[string]bool
	// patches has the kind that each patch is aimed at, or "".
	patches map[string]string
}

// treeOf returns the tree of a directory: its repository or, outside git, the first
// of the working directory and the given one that holds it.
func (w *Workspace) treeOf(dir, base string) *tree {
	root := w.git.Root(dir)
	for _, candidate := range []string{w.Dir, base, dir} {
		if root == "" && files.Within(candidate, dir) && candidate != filepath.Dir(candidate) {
			root = candidate
		}
	}
	return w.trees.Get(root, func() *tree {
		t := &tree{workspace: w, root: filepath.ToSlash(root), realRoot: w.realDir(root)}
		t.index = sync.OnceValue(t.readIndex)
		t.builder = kustomize.NewBuilder(t)
		return t
	})
}

var errOutOfReach = errors.New("it is missing, remote or outside the repository")

// open reads a file that a kustomization refers to.
func (t *tree) open(file string) (carrier.File, error) {
	w := t.workspace
	abs := filepath.FromSlash(file)
	if resolved, ok := w.readable(abs); !ok || !files.Within(t.realRoot, resolved) {
		return carrier.File{}, errOutOfReach
	}
	data, err := w.readFile(abs)
	return w.Open(w.Named(abs, data), file), err
}

// kustomizationIn returns the kustomization of a directory, or nil.
func (t *tree) kustomizationIn(dir string) *kustomization {
	return t.kustomizations.Get(dir, func() *kustomization {
		for _, name := range summary.KustomizationNames {
			if file, err := t.open(path.Join(dir, name)); err == nil {
				return newKustomization(file)
			}
		}
		return nil
	})
}

func newKustomization(file carrier.File) *kustomization {
	dir := path.Dir(file.Name)
	k := &kustomization{Kustomization: summary.ReadKustomization(file), file: file.Name, resources: map[string]bool{}, patches: map[string]string{}}
	for _, name := range slices.Concat(k.Resources, k.Components) {
		k.resources[path.Join(dir, name)] = true
	}
	for _, entry := range slices.Concat(k.Patches, k.LatePatches) {
		if entry.Path == "" {
			continue
		}
		file := path.Join(dir, entry.Path)
		var kind string
		if entry.Target != nil {
			kind = entry.Target.Kind
		}
		if other, listed := k.patches[file]; listed && other != kind {
			kind = ""
		}
		k.patches[file] = kind
	}
	return k
}

// listers returns the kustomizations that list a file, or are that file. Only those
// beside it or above it may, unless kustomize is told otherwise.
func (t *tree) listers(file string) []*kustomization {
	var listers []*kustomization
	for dir := path.Dir(file); len(dir) >= len(t.root) && dir != path.Dir(dir); dir = path.Dir(dir) {
		k := t.kustomizationIn(dir)
		if k == nil {
			continue
		}
		if _, isPatch := k.patches[file]; isPatch || k.resources[file] || k.file == file {
			listers = append(listers, k)
		}
	}
	return listers
}

// patchTarget reports whether a kustomization has a file as a patch, and returns the
// kind that it is aimed at, or "".
func (t *tree) patchTarget(file string) (kind string, isPatch bool) {
	for _, k := range t.listers(file) {
		if kind, isPatch := k.patches[file]; isPatch {
			return kind, true
		}
	}
	return "", false
}

// A kustomizationIndex is what all kustomizations of a tree say of each other.
type kustomizationIndex struct {
	users              map[string][]string // the directories that have each as a resource or a component
	prefixes, suffixes []string
}

func (t *tree) readIndex() *kustomizationIndex {
	w := t.workspace
	index := &kustomizationIndex{users: map[string][]string{}}
	options := files.Options{Dir: w.Dir, Git: &w.git, Cache: &w.cache, Exclude: w.Exclude, Unhidden: true, Names: summary.KustomizationNames}
	for e := range files.Files([]string{filepath.FromSlash(t.root)}, options) {
		dir := path.Dir(filepath.ToSlash(e.Abs))
		if e.Skipped != "" || e.Err != nil || t.kustomizationIn(dir) == nil {
			continue
		}
		k := t.kustomizationIn(dir)
		for used := range k.resources {
			index.users[used] = append(index.users[used], dir)
		}
		index.prefixes = append(index.prefixes, k.Prefix)
		index.suffixes = append(index.suffixes, k.Suffix)
	}
	index.prefixes = distinct(index.prefixes)
	index.suffixes = distinct(index.suffixes)
	return index
}

// stripped returns what a name is without one of the prefixes or suffixes.
func (index *kustomizationIndex) stripped(name string) []string {
	var shorter []string
	for _, prefix := range index.prefixes {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			shorter = append(shorter, rest)
		}
	}
	for _, suffix := range index.suffixes {
		if rest, ok := strings.CutSuffix(name, suffix); ok {
			shorter = append(shorter, rest)
		}
	}
	return shorter
}

// distinct returns the strings that are not empty, once each.
func distinct(all []string) []string {
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(s string) bool { return s == "" })
}

// outermost returns the kustomizations that hold any of the given ones, and that no
// other holds. Those are the ones that are applied.
func (t *tree) outermost(inner []*kustomization) []string {
	var pending []string
	for _, k := range inner {
		pending = append(pending, path.Dir(k.file))
	}
	isOutermost := map[string]bool{}
	for len(pending) > 0 {
		dir := pending[0]
		pending = pending[1:]
		if _, seen := isOutermost[dir]; !seen {
			users := t.index().users[dir]
			isOutermost[dir] = len(users) == 0
			pending = append(pending, users...)
		}
	}
	maps.DeleteFunc(isOutermost, func(_ string, outermost bool) bool { return !outermost })
	return slices.Sorted(maps.Keys(isOutermost))
}

// Kustomization, and the methods after it, make a tree a [kustomize.Source].
func (t *tree) Kustomization(dir string) *summary.Kustomization {
	if k := t.kustomizationIn(dir); k != nil {
		return k.Kustomization
	}
	return nil
}

func (t *tree) KustomizationFile(dir string) string { return t.kustomizationIn(dir).file }

func (t *tree) Resources(file string) ([]summary.Resource, error) {
	read := t.resources.Get(file, func() (read outcome[[]summary.Resource]) {
		opened, err := t.open(file)
		if err == nil {
			read.value, err = summary.ReadResources(opened, t.workspace.Spelling)
		}
		read.err = err
		return read
	})
	return read.value, read.err
}

func (t *tree) Layers(file string) ([]summary.Layer, error) {
	read := t.layers.Get(file, func() (read outcome[[]summary.Layer]) {
		opened, err := t.open(file)
		if err == nil {
			read.value, err = summary.ReadLayers(opened)
		}
		read.err = err
		return read
	})
	return read.value, read.err
}
