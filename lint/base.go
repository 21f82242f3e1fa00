package lint

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/git"
	"github.com/prioritylint/prioritylint/lint/internal/walk"
)

// A revision holds the classes of [Options.Base].
type revision struct {
	index
	name, root string
}

func (l *Linter) readRevision(name string) (*revision, error) {
	r := &revision{name: name, root: git.Root(l.dir)}
	if r.root == "" {
		return nil, errors.New("the working directory is not in a git repository; run from inside one, or compare with --classes")
	}
	commit, err := git.Commit(r.root, name)
	if err != nil {
		return nil, err
	}
	err = git.Grep(r.root, commit, "PriorityClass", func(abs string, data []byte) {
		segments := strings.Split(filepath.ToSlash(strings.TrimPrefix(abs, r.root)), "/")
		if !slices.ContainsFunc(segments, func(s string) bool { return walk.Foreign(s) || strings.HasPrefix(s, ".") }) && !l.inInventory(abs) {
			r.add(l.indexFile(File{Path: abs, Data: data}))
		}
	})
	r.setOrigin(FromBase)
	return r, err
}

// covers returns an error if a file cannot be compared with the revision.
func (r *revision) covers(f File) error {
	if r == nil || !f.onDisk || f.entry.Skipped != "" || walk.Within(r.root, f.entry.Abs) {
		return nil
	}
	if root, err := filepath.EvalSymlinks(r.root); err == nil && walk.Within(root, f.entry.Real) {
		return nil
	}
	return fmt.Errorf("it lies outside the repository of base revision %q; run from inside its own", r.name)
}

// Previous returns what a class was before the change: its definition in
// [Options.Classes] and in [Options.Base], where those have one.
func (c *Cluster) Previous(name string) []Class {
	previous := slices.Clone(c.check.linter.inventory.classes[name])
	own, others := c.baseDefinitions(name)
	if len(own) == 0 {
		// The class has moved here if it is no longer where it was.
		disk := c.check.linter.disk
		own = slices.DeleteFunc(others, func(class Class) bool {
			return len(disk.index(disk.scope(filepath.Dir(class.abs))).classes[name]) > 0
		})
	}
	return append(previous, own...)
}

// Removed returns the definition in [Options.Base] of a class that no file
// defines any more.
func (c *Cluster) Removed(name string) (Class, bool) {
	own, others := c.baseDefinitions(name)
	if len(own) == 0 && (len(others) == 0 || c.scope().cluster) || c.defined(name) {
		return Class{}, false
	}
	return append(own, others...)[0], true
}

// baseDefinitions returns the revision's definitions of a name in the file's
// scope, and those outside it. Their paths are as git takes them: REV:path.
func (c *Cluster) baseDefinitions(name string) (own, others []Class) {
	base := c.check.linter.base
	if base == nil || c.blind {
		return nil, nil
	}
	for _, class := range base.classes[name] {
		relative, _ := filepath.Rel(base.root, class.abs)
		class.At.Path = base.name + ":" + filepath.ToSlash(relative)
		if c.check.linter.disk.scope(filepath.Dir(class.abs)) == c.scope() {
			own = append(own, class)
		} else {
			others = append(others, class)
		}
	}
	return own, others
}
