package deploy

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
)

// A revision holds the classes of [Options.Base].
type revision struct {
	root     string // of its work tree
	realRoot string
	byName   map[string][]oldClass
}

type oldClass struct {
	Class
	abs string
}

var errNoRepository = errors.New("the working directory is not in a git repository; run from inside one, or compare with --classes")

func (g *Given) readRevision(s *snapshot.Snapshot) (*revision, error) {
	root := s.Files.Git.Root(s.Files.Dir)
	if root == "" {
		return nil, fmt.Errorf("base revision %q: %w", g.Base, errNoRepository)
	}
	blobs, err := files.Grep(root, g.Base, k8s.PriorityClass)
	if err != nil {
		return nil, fmt.Errorf("base revision %q: %w", g.Base, err)
	}
	r := &revision{root: root, realRoot: files.Real(root), byName: map[string][]oldClass{}}
	for _, blob := range blobs {
		abs := filepath.Join(root, blob.Name)
		if isOutOfWalks(blob.Name) || snapshot.IsProseOrSource(abs) || g.inInventory(s, abs) {
			continue
		}
		for _, class := range classesIn(s, abs, blob.Data) {
			class.At.Path = g.Base + ":" + blob.Name
			r.byName[class.Name] = append(r.byName[class.Name], oldClass{Class{class, FromBase}, abs})
		}
	}
	return r, nil
}

// classesIn returns the classes in a file that git has.
func classesIn(s *snapshot.Snapshot, abs string, data []byte) []summary.Class {
	var classes []summary.Class
	if file := s.Named(abs, data); file.Skipped == "" {
		for _, definitions := range summary.Read[summary.Definitions](s.Open(file), s.Spelling) {
			classes = append(classes, definitions.Classes...)
		}
	}
	return classes
}

// isOutOfWalks reports whether a search of the work tree would leave out the file
// at a slash-separated path, whose classes would then seem to be gone.
func isOutOfWalks(path string) bool {
	return slices.ContainsFunc(strings.Split(path, "/"), func(segment string) bool {
		return files.Foreign(segment) || strings.HasPrefix(segment, ".")
	})
}

// CheckBase returns an error if the file cannot be compared with the base revision.
func (v *View) CheckBase() error {
	base := v.given.base
	if base == nil || v.file.Alone || files.Within(base.root, v.file.Abs) || files.Within(base.realRoot, v.file.Real) {
		return nil
	}
	return fmt.Errorf("it lies outside the repository of base revision %q; run from inside its own", v.given.Base)
}

var oldScopes snapshot.Index[string, map[area][]Class]

// wasHere returns the base revision's definitions of a name in the file's scope.
func (v *View) wasHere(name string) []Class {
	byScope := oldScopes.Get(v.query, name, func() map[area][]Class {
		byScope := map[area][]Class{}
		for _, old := range v.given.base.byName[name] {
			scope := v.scopeOf(filepath.Dir(old.abs))
			byScope[scope] = append(byScope[scope], old.Class)
		}
		return byScope
	})
	return byScope[v.scopeOf(v.dir)]
}

var moved = snapshot.Index[string, []Class](catalogues)

// Previous returns what a class was before the change: its definitions in the
// inventory and in the base revision.
func (v *View) Previous(name string) []Class {
	inventory := v.given.inventory.byName[name]
	base := v.given.base
	if base == nil {
		return inventory
	}
	if v.build != nil {
		name = v.build.WrittenName(name)
	}
	if here := v.wasHere(name); len(here) > 0 {
		return slices.Concat(inventory, here)
	}
	// It may be one that is no longer in the scope where it was.
	return slices.Concat(inventory, moved.Get(v.query, name, func() []Class {
		var moved []Class
		for _, old := range base.byName[name] {
			isGone := len(v.catalogueOf(v.scopeOf(filepath.Dir(old.abs))).byName[name]) == 0
			if isGone && !v.query.Files.Git.NotCheckedOut(base.root)[old.abs] {
				moved = append(moved, old.Class)
			}
		}
		return moved
	}))
}

// Removed returns the base revision's definition of a class that no file defines any more.
func (v *View) Removed(name string) (Class, bool) {
	base := v.given.base
	if _, builtIn := k8s.BuiltIn(name, v.given.Profiles); builtIn || base == nil || len(base.byName[name]) == 0 {
		return Class{}, false
	}
	here := v.wasHere(name)
	wasInAnotherCluster := len(here) == 0 && v.scopeOf(v.dir).cluster
	switch {
	case wasInAnotherCluster || v.defined(name):
		return Class{}, false
	case len(here) > 0:
		return here[0], true
	default:
		return base.byName[name][0].Class, true
	}
}

// uncheckedOut is what a sparse checkout leaves out of a work tree.
type uncheckedOut struct {
	paths   map[string][]string // of the files that define each class
	unknown bool                // git does not have those files either
}

var sparse snapshot.Index[string, uncheckedOut]

// mayBeOutsideCheckout reports whether a file that belongs in an area, and that a
// sparse checkout leaves out, may define a class.
func (v *View) mayBeOutsideCheckout(name string, a area) bool {
	git := v.query.Files.Git
	root := git.Root(a.Dir)
	if root == "" || len(git.NotCheckedOut(root)) == 0 {
		return false
	}
	outside := sparse.Get(v.query, root, func() uncheckedOut {
		blobs, err := files.GrepIndex(root, k8s.PriorityClass)
		outside := uncheckedOut{paths: map[string][]string{}, unknown: err != nil}
		for _, blob := range blobs {
			abs := filepath.Join(root, blob.Name)
			if !git.NotCheckedOut(root)[abs] {
				continue
			}
			for _, class := range classesIn(v.query.Snapshot, abs, blob.Data) {
				outside.paths[class.Name] = append(outside.paths[class.Name], abs)
			}
		}
		return outside
	})
	return outside.unknown || slices.ContainsFunc(outside.paths[name], func(abs string) bool { return files.Within(a.Dir, abs) })
}
