// Package walk decides which files are read, and reads them on several cores.
package walk

import (
	"hash/maphash"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/git"
)

// An Entry is a file to read, or a path that was passed over or failed.
type Entry struct {
	Path    string // as the user would name it
	Abs     string
	Real    string // Abs with links resolved
	Skipped string // the reason why it was passed over
	Err     error
	// Outside is set for a link, found in a directory, whose target lies outside
	// all the paths given.
	Outside bool

	flags int // for opening it
}

// Route tells from its place whether a kubelet reads the file.
func (e Entry) Route() k8s.Route {
	if route := k8s.RouteOf(filepath.ToSlash(e.Abs)); route != k8s.UnknownRoute || e.Real == e.Abs {
		return route
	}
	return k8s.RouteOf(filepath.ToSlash(e.Real))
}

// Options say what a walk leaves out, beyond what it always does.
type Options struct {
	Dir      string // the absolute working directory
	Exclude  Globs
	Flat     bool // no subdirectories
	Unhidden bool // no dot files
}

// Files yields the files at and under the paths, each once.
func Files(paths []string, o Options) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		w := walker{Options: o, yield: yield, seed: maphash.MakeSeed(), seen: map[uint64]struct{}{}, ignored: map[string]bool{}}
		for _, path := range paths {
			if !w.root(path) {
				return
			}
		}
		// Links come last, so that a file is named by its own path if it can be.
		for _, e := range w.links {
			e.Outside = !slices.ContainsFunc(w.roots, func(root string) bool { return Within(root, e.Real) })
			if !w.file(e) {
				return
			}
		}
	}
}

// Within reports whether path is dir or lies under it.
func Within(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, strings.TrimSuffix(dir, string(filepath.Separator)))
	return ok && (rest == "" || rest[0] == filepath.Separator)
}

// Abs returns path as an absolute one, given the working directory.
func Abs(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

type walker struct {
	Options
	yield   func(Entry) bool
	seed    maphash.Seed
	seen    map[uint64]struct{} // hashes of real paths, which keep a large walk small
	ignored map[string]bool
	roots   []string
	links   []Entry
}

func (w *walker) root(path string) bool {
	e := Entry{Path: filepath.Clean(path), Abs: Abs(w.Dir, path)}
	info, err := os.Stat(e.Abs)
	if e.Real, _ = filepath.EvalSymlinks(e.Abs); e.Real == "" {
		e.Real = e.Abs // a pipe has no real path
	}
	w.roots = append(w.roots, e.Real)
	switch {
	case w.Exclude.Covers(e.Abs):
		e.Skipped = "it is excluded"
	case err != nil:
		e.Err = err
	case info.IsDir():
		return w.directory(e, git.Root(e.Abs) != "")
	default:
		return w.file(e)
	}
	return w.yield(e)
}

func (w *walker) directory(dir Entry, askGit bool) bool {
	children, err := os.ReadDir(dir.Abs)
	if err != nil {
		dir.Err = err
		return w.yield(dir)
	}
	if askGit || slices.ContainsFunc(children, func(c fs.DirEntry) bool { return c.Name() == ".git" }) {
		for _, path := range git.Ignored(dir.Abs) {
			w.ignored[path] = true
		}
	}
	for _, child := range children {
		name := child.Name()
		if w.Flat && child.IsDir() || w.Unhidden && name[0] == '.' {
			continue
		}
		if !w.child(Entry{Path: join(dir.Path, name), Abs: join(dir.Abs, name), Real: join(dir.Real, name)}, child) {
			return false
		}
	}
	return true
}

// join is filepath.Join for a clean directory and a plain name.
func join(dir, name string) string {
	if dir == "." {
		return name
	}
	return strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator) + name
}

func (w *walker) child(e Entry, child fs.DirEntry) bool {
	switch {
	case child.Name() == ".git", child.IsDir() && Foreign(child.Name()):
		e.Skipped = "a walk leaves it out"
	case w.ignored[e.Abs]:
		e.Skipped = "git ignores it"
	case w.Exclude.Match(e.Abs):
		e.Skipped = "it is excluded"
	case child.IsDir():
		return w.directory(e, false)
	case child.Type().IsRegular():
		e.flags = syscall.O_NONBLOCK // means nothing for such a file, and saves package os four system calls
		return w.file(e)
	default:
		info, err := os.Stat(e.Abs)
		if err == nil && info.Mode().IsRegular() {
			e.Real, e.Err = filepath.EvalSymlinks(e.Abs)
			w.links = append(w.links, e)
			return true
		}
		e.Skipped = "it is not a regular file or a link to one"
	}
	return w.yield(e)
}

// Foreign reports whether a directory of that name holds other projects' files.
func Foreign(name string) bool { return name == "vendor" || name == "node_modules" }

func (w *walker) file(e Entry) bool {
	// A link in a kubelet directory makes a static pod of a file that is none by itself.
	key := maphash.String(w.seed, e.Real)
	if e.Real != e.Abs && e.Route() != k8s.RouteOf(filepath.ToSlash(e.Real)) {
		key = maphash.String(w.seed, e.Abs)
	}
	if _, again := w.seen[key]; again {
		return true
	}
	w.seen[key] = struct{}{}
	e.Skipped = PassOver(e.Abs)
	return w.yield(e)
}
