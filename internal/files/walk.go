// Package walk decides which files are read, and reads them on several cores.
package files

import (
	"context"
	"hash/maphash"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/prioritylint/prioritylint/internal/files/git"
	"github.com/prioritylint/prioritylint/internal/k8s"
)

// Options say what a walk leaves out, beyond what it always does.
type Options struct {
	Dir      string // the absolute working directory
	Git      *git.Client
	Cache    *Cache
	Exclude  Globs
	Flat     bool // no subdirectories
	Unhidden bool // no dot files
	// AnyName has program source and the like read too, to see whether they hold a pod.
	AnyName bool
	Names   []string // if there are any, only the files that have one of them
}

// Files yields the files at and under the paths, each once.
func Files(paths []string, o Options) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		w := walker{Options: o, yield: yield, seed: maphash.MakeSeed(), seen: map[uint64]struct{}{}}
		for _, path := range paths {
			if !w.root(path) {
				return
			}
		}
		// Links come last, so that a file is named by its own path if it can be.
		for _, link := range w.links {
			link.Outside = !slices.ContainsFunc(w.roots, func(root string) bool { return Within(root, link.Real) })
			if !w.file(link) {
				return
			}
		}
	}
}

// A walker's methods return false once its caller wants no more.
type walker struct {
	Options
	yield func(Entry) bool
	seed  maphash.Seed
	seen  map[uint64]struct{} // hashes of real paths, which keep a large walk small
	roots []string
	links []Entry
}

// root visits a path that was given.
func (w *walker) root(path string) bool {
	e := Entry{Path: filepath.Clean(path), Abs: Abs(w.Dir, path), Base: w.Dir}
	e.Real = Real(e.Abs)
	w.roots = append(w.roots, e.Real)
	info, err := os.Stat(e.Abs)
	switch {
	case w.Exclude.Covers(e.Abs):
		e.Skipped = Excluded
	case err != nil:
		e.Err = err
	case info.IsDir():
		e.Base = e.Abs
		return w.directory(e, w.ignoredUnder(e))
	default:
		e.Named = true
		return w.file(e)
	}
	return w.yield(e)
}

// ignoredUnder returns what git ignores under a directory that was given. Git takes about
// as long to say as listing the tree does, so that is done meanwhile.
func (w *walker) ignoredUnder(dir Entry) git.Paths {
	if w.Flat {
		return w.Git.Ignored(dir.Real)
	}
	ctx, stop := context.WithCancel(context.Background())
	var group sync.WaitGroup
	defer group.Wait()
	defer stop()
	group.Go(func() { w.listAhead(ctx, dir.Abs) })
	return w.Git.Ignored(dir.Real)
}

// listAhead lists the directories at and under one, for as long as ctx lasts and the
// cache has room. It reports whether both still hold.
func (o Options) listAhead(ctx context.Context, dir string) bool {
	if ctx.Err() != nil {
		return false
	}
	children, _ := o.Cache.ReadDir(dir) // the walk reports an error when it gets there
	if _, kept := o.Cache.listings.get(dir); !kept {
		return false
	}
	for _, child := range children {
		if !child.IsDir() || isLeftOut(child) || !o.wants(child) {
			continue
		}
		if below := join(dir, child.Name()); !o.Exclude.Match(below) && !o.listAhead(ctx, below) {
			return false
		}
	}
	return true
}

func (w *walker) directory(dir Entry, ignored git.Paths) bool {
	children, err := w.Cache.ReadDir(dir.Abs)
	if err != nil {
		dir.Err = err
		return w.yield(dir)
	}
	isWorkTree := slices.ContainsFunc(children, func(child fs.DirEntry) bool { return child.Name() == ".git" })
	if isWorkTree {
		ignored = w.Git.Ignored(dir.Real)
	}
	for _, child := range children {
		if w.wants(child) && !w.child(dir.child(child.Name()), child, ignored) {
			return false
		}
	}
	return true
}

func (o Options) wants(child fs.DirEntry) bool {
	if o.Flat && child.IsDir() {
		return false
	}
	if len(o.Names) > 0 && !child.IsDir() && !slices.Contains(o.Names, child.Name()) {
		return false
	}
	hidden := child.Name()[0] == '.'
	return !hidden || !o.Unhidden
}

func (w *walker) child(e Entry, child fs.DirEntry, ignored git.Paths) bool {
	switch {
	case isLeftOut(child):
		e.Skipped = "a walk leaves it out"
	case ignored[e.Real]:
		e.Skipped = "git ignores it"
	case w.Exclude.Match(e.Abs):
		e.Skipped = Excluded
	case child.IsDir():
		return w.directory(e, ignored)
	case child.Type().IsRegular():
		e.flags = regularFile
		return w.file(e)
	case leadsToFile(e.Abs):
		e.Real, e.Err = filepath.EvalSymlinks(e.Abs)
		w.links = append(w.links, e)
		return true
	default:
		e.Skipped = "it is not a regular file or a link to one"
	}
	return w.yield(e)
}

func isLeftOut(child fs.DirEntry) bool {
	return child.Name() == ".git" || (child.IsDir() && Foreign(child.Name()))
}

func leadsToFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (w *walker) file(e Entry) bool {
	identity := e.Real
	// A link in a kubelet directory makes a static pod of a file that is none by itself.
	if e.Real != e.Abs && e.Route() != k8s.RouteOf(filepath.ToSlash(e.Real)) {
		identity = e.Abs
	}
	hash := maphash.String(w.seed, identity)
	if _, again := w.seen[hash]; again {
		return true
	}
	w.seen[hash] = struct{}{}
	e.Skipped = PassOver(e.Abs)
	if !w.AnyName && IsProseOrSource(e.Abs) {
		e.Skipped = proseOrSource
	}
	return w.yield(e)
}
