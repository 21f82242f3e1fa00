// Package workspace answers questions about the files around the one that is
// being checked.
//
// It answers from [facts] alone, and imports nothing that judges. The facts come
// from the disk, from text that lies over the disk, or from a git revision. They
// are read when a question first needs them, and at most once.
package deploy

import (
	"cmp"
	"context"
	"errors"
	"hash/maphash"
	"iter"
	"maps"
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/deploy/chart"
	"github.com/prioritylint/prioritylint/internal/deploy/kustomize"
	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/files/git"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/once"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Options say which files there are, and how they are read.
type Options struct {
	Dir string // the absolute working directory

	Static, NotStatic, Exclude, Clusters, Generated files.Globs

	Inventory     []string // the paths of the classes that the cluster has now
	Base          string   // a git revision, or ""
	KubeletConfig string   // the path of a kubelet's settings, or ""
	Spelling      summary.Spelling
}

// A Workspace is safe for concurrent use. What it keeps grows with the classes and
// the directories, and not with the files.
type Workspace struct {
	*common
	overlay map[string][]byte // contents that replace those on disk, by absolute path

	catalogues       once.Map[area, *catalogue]
	defaults         once.Map[*catalogue, *Defaults] // by scope
	users            once.Map[area, map[string]Users]
	pods             once.Map[string, map[string][]summary.StaticPod] // by directory and name
	templates        once.Map[string, *summary.Template]              // by path
	named            once.Map[area, map[string][]includer]
	charts           once.Map[string, *chart.Chart] // by the directory of the outermost
	installs         installMemory
	patches          once.Map[patchSource, []summary.Patch]
	patchDirectories once.Map[string, []string] // by the directory of the files that name them
	trees            once.Map[string, *tree]    // by root
	builtCatalogues  once.Map[*kustomize.Build, *catalogue]
	moved            once.Map[string, []Class] // by name
}

// common is the part of a workspace that no overlay changes.
type common struct {
	Options
	git       git.Client
	inventory *catalogue
	kubelet   summary.Kubelet
	base      *revision // nil if there is none

	seed         maphash.Seed
	definitions  once.Map[content, summary.Definitions]
	cache        files.Cache
	directories  directoryMemory
	uncheckedOut once.Map[string, uncheckedOut] // by the root of a work tree
}

// A content identifies the text of a file, wherever it was read from.
type content struct {
	abs  string
	hash uint64
}

// New reads the inventory, the kubelet's settings and the base revision, and nothing else yet.
func New(o Options) (*Workspace, error) {
	w := &Workspace{common: &common{Options: o, seed: maphash.MakeSeed()}}
	var err error
	w.inventory, err = w.readInventory()
	if err != nil {
		return nil, err
	}
	if o.KubeletConfig != "" {
		w.kubelet, err = w.readKubelet(o.KubeletConfig)
		if err != nil {
			return nil, err
		}
	}
	if o.Base != "" {
		w.base, err = w.readRevision(o.Base)
	}
	return w, err
}

// WithOverlay returns a workspace in which the files at the given paths have the
// given contents.
func (w *Workspace) WithOverlay(contents map[string][]byte) *Workspace {
	overlay := map[string][]byte{}
	maps.Copy(overlay, w.overlay)
	for path, data := range contents {
		overlay[files.Abs(w.Dir, path)] = data
	}
	return &Workspace{common: w.common, overlay: overlay}
}

// Warnings returns what went wrong so far without keeping any file from being checked.
func (w *Workspace) Warnings() []error { return w.git.Refusals() }

// A File is a file's entry and its content.
type File struct {
	files.Entry
	Data []byte
	// Build, if set, is the directory of the only build that the file is judged in.
	Build string
}

// Walk calls work for the files at and under the paths that a user gave, as [files.Map]
// does. Each has the content that it had at some time since the walk began.
func Walk[T any](ctx context.Context, w *Workspace, paths []string, work func(files.Entry, []byte) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		w.cache.Clear()
		entries := files.Files(paths, files.Options{Dir: w.Dir, Git: &w.git, Cache: &w.cache, Exclude: w.Exclude, AnyName: true})
		files.Map(ctx, entries, &w.cache, files.Own, work)(yield)
	}
}

// Named returns data as the file at a path, which need not exist.
func (w *Workspace) Named(path string, data []byte) File {
	f := File{Data: data}
	f.Path = path
	f.Abs = files.Abs(w.Dir, filepath.FromSlash(path))
	f.Real = f.Abs
	f.Base = w.Dir
	switch {
	case w.Exclude.Covers(f.Abs):
		f.Skipped = files.Excluded
	case f.IsBinary(data):
		f.Skipped = files.Binary
	default:
		f.Skipped = cmp.Or(files.PassOver(f.Abs), f.Unrelated(data))
	}
	return f
}

var errOutside = errors.New("the file is a link to outside the paths given; name the link or its target to have it fixed")

// Open prepares a file for being read under a name.
func (w *Workspace) Open(f File, name string) carrier.File {
	data, mark := text.Decode(f.Data)
	opened := carrier.File{Name: name, Abs: filepath.ToSlash(f.Abs), Data: data, Mark: mark, Frozen: mark.Frozen(), Route: w.route(f.Entry)}
	if f.Outside {
		opened.Frozen = errOutside
	}
	return opened
}

// route tells how a file reaches a node, by where it lies and by the user's word.
func (w *Workspace) route(e files.Entry) k8s.Route {
	switch {
	case w.NotStatic.Match(e.Abs):
		return k8s.UnknownRoute
	case w.KubeletReads(e):
		return k8s.KubeletDirectory
	case w.Static.Match(e.Abs):
		return k8s.DeclaredStatic
	default:
		return e.Route()
	}
}

// definitionsIn returns what a file defines, at its absolute path.
func (w *Workspace) definitionsIn(f File) summary.Definitions {
	data, _ := text.Decode(f.Data)
	if f.Skipped != "" || !summary.MayDefine(data) {
		return summary.Definitions{}
	}
	return w.definitions.Get(content{f.Abs, maphash.Bytes(w.seed, data)}, func() summary.Definitions {
		return summary.ReadDefinitions(w.Open(f, filepath.ToSlash(f.Abs)), w.Spelling)
	})
}

// readArea calls read for each file in an area, on all cores, and yields the
// results. A file that cannot be read has no data. The results must not refer to the data.
func readArea[T any](w *Workspace, a area, read func(File) T) iter.Seq[T] {
	entries := files.Files([]string{a.dir}, files.Options{Dir: w.Dir, Git: &w.git, Cache: &w.cache, Exclude: w.Exclude, Flat: !a.deep, Unhidden: true})
	use := files.Share
	if a.deep {
		use = files.Borrow // the cache would drop most of a tree before it is wanted again
	}
	return files.Map(context.Background(), entries, &w.cache, use, func(e files.Entry, data []byte) T {
		if replaced, ok := w.overlay[e.Abs]; ok {
			data = replaced
		}
		return read(File{Entry: e, Data: data})
	})
}

// inInventory reports whether the file at an absolute path is part of the inventory.
func (w *Workspace) inInventory(abs string) bool {
	return slices.ContainsFunc(w.Inventory, func(path string) bool { return files.Within(files.Abs(w.Dir, path), abs) })
}
