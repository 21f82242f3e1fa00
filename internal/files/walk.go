package files

import (
	"context"
	"hash/maphash"
	"iter"
	"path/filepath"
	"slices"
	"sync"
)

// A Walk says what to visit. It always leaves out .git.
type Walk struct {
	Paths []string // relative to the working directory, or absolute
	// Wants, if set, chooses among the files and directories that are found. The others are not even named.
	Wants func(path string, isDir bool) bool
	// WithIgnored takes in what git ignores. Asking git takes longer than checking a file does.
	WithIgnored bool
	// WithExcluded takes in what the tree excludes.
	WithExcluded bool
	// WithForeign takes in the directories that hold other projects' files.
	WithForeign bool
	// Renames, if set, reports whether a link gives a file another meaning, so that both are yielded.
	Renames func(link Entry) bool
}

// Entries yields the files at and under the paths of a walk, each once.
func (t *Tree) Entries(walk Walk) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		w := walker{Tree: t, Walk: walk, yield: yield, seed: maphash.MakeSeed(), seen: map[uint64]struct{}{}}
		if !walk.WithExcluded {
			w.exclude = t.Exclude
		}
		for _, path := range walk.Paths {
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
	*Tree
	Walk
	exclude Globs
	yield   func(Entry) bool
	seed    maphash.Seed
	seen    map[uint64]struct{} // hashes of real paths, which keep a large walk small
	roots   []string
	links   []Entry
}

// root visits a path that was given.
func (w *walker) root(path string) bool {
	e := Entry{Path: filepath.Clean(path), Abs: Abs(w.Dir, path), Base: w.Dir}
	info, err := w.Stat(e.Abs)
	e.Real = w.Resolve(e.Abs, info)
	w.roots = append(w.roots, e.Real)
	switch {
	case w.exclude.Covers(e.Abs):
		e.Skipped = Excluded
	case err != nil:
		e.Err = err
	case info.Type.IsDir():
		e.Base = e.Abs
		return w.directory(e, w.ignoredUnder(e))
	default:
		e.Named = true
		return w.file(e)
	}
	return w.yield(e)
}

// ignoredUnder returns what git ignores under a directory. Git takes about as long to say
// as listing the tree does, so that is done meanwhile.
func (w *walker) ignoredUnder(dir Entry) Paths {
	if w.WithIgnored {
		return nil
	}
	ctx, stop := context.WithCancel(context.Background())
	var group sync.WaitGroup
	defer group.Wait()
	defer stop()
	group.Go(func() { w.listAhead(ctx, dir.Abs) })
	return w.Git.Ignored(dir.Real)
}

// listAhead lists the directories at and under one, for as long as ctx lasts.
func (w *walker) listAhead(ctx context.Context, dir string) {
	if ctx.Err() != nil {
		return
	}
	children, _ := w.ReadDir(dir) // the walk reports an error when it gets there
	for _, child := range children {
		if !child.Type.IsDir() || w.leavesOut(child) {
			continue
		}
		if below := join(dir, child.Name); w.wants(below, child) && !w.exclude.Match(below) {
			w.listAhead(ctx, below)
		}
	}
}

func (w *walker) directory(dir Entry, ignored Paths) bool {
	children, err := w.ReadDir(dir.Abs)
	if err != nil {
		dir.Err = err
		return w.yield(dir)
	}
	isWorkTree := slices.ContainsFunc(children, func(child Child) bool { return child.Name == gitDirectory })
	if isWorkTree && !w.WithIgnored {
		ignored = w.Git.Ignored(dir.Real)
	}
	for _, child := range children {
		if e := dir.child(child.Name); w.wants(e.Abs, child) && !w.child(e, child, ignored) {
			return false
		}
	}
	return true
}

func (w *walker) wants(path string, child Child) bool {
	return w.Wants == nil || w.Wants(path, child.Type.IsDir())
}

func (w *walker) leavesOut(child Child) bool {
	return child.Name == gitDirectory || (child.Type.IsDir() && Foreign(child.Name) && !w.WithForeign)
}

// Foreign reports whether a directory of that name holds other projects' files.
func Foreign(name string) bool { return name == "vendor" || name == "node_modules" }

func (w *walker) child(e Entry, child Child, ignored Paths) bool {
	switch {
	case w.leavesOut(child):
		e.Skipped = "a walk leaves it out"
	case ignored[e.Real]:
		e.Skipped = "git ignores it"
	case w.exclude.Match(e.Abs):
		e.Skipped = Excluded
	case child.Type.IsDir():
		return w.directory(e, ignored)
	case child.Type.IsRegular():
		return w.file(e)
	case w.leadsToFile(e.Abs):
		e.Real, e.Err = filepath.EvalSymlinks(e.Abs)
		w.links = append(w.links, e)
		return true
	default:
		e.Skipped = "it is not a regular file or a link to one"
	}
	return w.yield(e)
}

func (w *walker) leadsToFile(path string) bool {
	info, err := w.Stat(path)
	return err == nil && info.Type.IsRegular()
}

func (w *walker) file(e Entry) bool {
	identity := e.Real
	if e.Real != e.Abs && w.Renames != nil && w.Renames(e) {
		identity = e.Abs
	}
	hash := maphash.String(w.seed, identity)
	if _, again := w.seen[hash]; again {
		return true
	}
	w.seen[hash] = struct{}{}
	return w.yield(e)
}
