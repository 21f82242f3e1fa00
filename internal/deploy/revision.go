package deploy

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/files/git"
	"github.com/prioritylint/prioritylint/internal/k8s"
)

// A revision holds the classes of [Options.Base].
type revision struct {
	name     string
	root     string // of its work tree
	realRoot string
	byName   map[string][]scopedClass
	byScope  map[scopedName][]Class
}

type scopedClass struct {
	Class
	abs   string
	scope area
}

type scopedName struct {
	name  string
	scope area
}

var errNoRepository = errors.New("the working directory is not in a git repository; run from inside one, or compare with --classes")

func (w *Workspace) readRevision(name string) (*revision, error) {
	root := w.git.Root(w.Dir)
	if root == "" {
		return nil, fmt.Errorf("base revision %q: %w", name, errNoRepository)
	}
	found, err := git.Grep(root, name, k8s.PriorityClass)
	if err != nil {
		return nil, fmt.Errorf("base revision %q: %w", name, err)
	}
	// Comparing reaches all over the work tree, so git is asked about all of it at once.
	w.git.Ignored(files.Real(root))
	r := &revision{
		name:     name,
		root:     root,
		realRoot: files.Real(root),
		byName:   map[string][]scopedClass{},
		byScope:  map[scopedName][]Class{},
	}
	for _, file := range found {
		abs := filepath.Join(root, file.Name)
		if isOutOfWalks(file.Name) || files.IsProseOrSource(abs) || w.inInventory(abs) {
			continue
		}
		for _, definition := range w.definitionsIn(w.Named(abs, file.Data)).Classes {
			definition.At.Path = name + ":" + file.Name
			r.add(Class{definition, FromBase}, abs, w.scopeOf(filepath.Dir(abs)))
		}
	}
	return r, nil
}

// isOutOfWalks reports whether a search of the work tree would leave out the file
// at a slash-separated path, whose classes would then seem to be gone.
func isOutOfWalks(path string) bool {
	return slices.ContainsFunc(strings.Split(path, "/"), func(segment string) bool {
		return files.Foreign(segment) || strings.HasPrefix(segment, ".")
	})
}

func (r *revision) add(class Class, abs string, scope area) {
	r.byName[class.Name] = append(r.byName[class.Name], scopedClass{class, abs, scope})
	key := scopedName{class.Name, scope}
	r.byScope[key] = append(r.byScope[key], class)
}

// CheckBase returns an error if the file cannot be compared with the base revision.
func (v *View) CheckBase() error {
	base := v.workspace.base
	if base == nil || v.alone || files.Within(base.root, v.file.Abs) || files.Within(base.realRoot, v.file.Real) {
		return nil
	}
	return fmt.Errorf("it lies outside the repository of base revision %q; run from inside its own", base.name)
}

// Previous returns what a class was before the change: its definitions in the
// inventory and in the base revision.
func (v *View) Previous(name string) []Class {
	w := v.workspace
	inventory := w.inventory.byName[name]
	if w.base == nil {
		return inventory
	}
	if v.build != nil {
		name = v.build.WrittenName(name)
	}
	if here := w.base.byScope[scopedName{name, w.scopeOf(v.dir)}]; len(here) > 0 {
		return slices.Concat(inventory, here)
	}
	return slices.Concat(inventory, w.movedAway(name))
}

// movedAway returns the base revision's definitions of a name that are no longer
// in the scope where they were.
func (w *Workspace) movedAway(name string) []Class {
	return w.moved.Get(name, func() []Class {
		var moved []Class
		for _, old := range w.base.byName[name] {
			isGone := len(w.catalogueOf(old.scope).byName[name]) == 0
			if isGone && !w.git.NotCheckedOut(w.base.root)[old.abs] {
				moved = append(moved, old.Class)
			}
		}
		return moved
	})
}

// Removed returns the base revision's definition of a class that no file defines any more.
func (v *View) Removed(name string) (Class, bool) {
	w := v.workspace
	if w.base == nil || len(w.base.byName[name]) == 0 {
		return Class{}, false
	}
	scope := w.scopeOf(v.dir)
	here := w.base.byScope[scopedName{name, scope}]
	wasInAnotherCluster := len(here) == 0 && scope.cluster
	switch {
	case wasInAnotherCluster || v.Defined(name):
		return Class{}, false
	case len(here) > 0:
		return here[0], true
	default:
		return w.base.byName[name][0].Class, true
	}
}
