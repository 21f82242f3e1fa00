package workspace

import (
	"os"
	"slices"

	"github.com/prioritylint/prioritylint/lint/internal/git"
	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/walk"
)

// maxDepth bounds a chain of references from one file to another.
const maxDepth = 32

// findBounds returns the directories inside which the file's references are
// followed: its repository or, outside git, the working directory and the one
// that the user named.
func (v *View) findBounds() []string {
	if v.alone {
		return nil
	}
	if root := git.Root(v.dir); root != "" {
		return []string{walk.Real(root)}
	}
	return []string{walk.Real(v.workspace.Dir), walk.Real(v.file.Base)}
}

// inBounds reports whether a path without links may be read for the file's sake.
func (v *View) inBounds(resolved string) bool {
	return slices.ContainsFunc(v.memo.bounds.Get(v.findBounds), func(dir string) bool { return walk.Within(dir, resolved) })
}

// reaches reports whether there is a file at an absolute path that a reference
// may lead to.
func (v *View) reaches(abs string) bool {
	return v.workspace.isReadable(abs) && v.inBounds(walk.Real(abs))
}

func (w *Workspace) isReadable(abs string) bool {
	_, overlaid := w.overlay[abs]
	info, err := os.Stat(abs)
	isFile := overlaid || (err == nil && info.Mode().IsRegular() && info.Size() <= source.MaxDocument)
	return isFile && !w.Exclude.Covers(abs)
}

// readFile returns the content of a file that a view reaches.
func (w *Workspace) readFile(abs string) ([]byte, error) {
	if data, overlaid := w.overlay[abs]; overlaid {
		return data, nil
	}
	return os.ReadFile(abs) //nolint:gosec // The view has kept it within bounds.
}
