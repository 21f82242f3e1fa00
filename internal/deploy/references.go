package deploy

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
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
	w := v.workspace
	if root := w.git.Root(v.dir); root != "" {
		return []string{w.realDir(root)}
	}
	return []string{w.realDir(w.Dir), w.realDir(v.file.Base)}
}

// inBounds reports whether a path without links may be read for the file's sake.
func (v *View) inBounds(resolved string) bool {
	return slices.ContainsFunc(v.memo.bounds.Get(v.findBounds), func(dir string) bool { return files.Within(dir, resolved) })
}

// dirInBounds reports whether the files of a directory may be read for the file's sake.
func (v *View) dirInBounds(dir string) bool { return v.inBounds(v.workspace.realDir(dir)) }

// reaches reports whether there is a file at an absolute path that a reference
// may lead to.
func (v *View) reaches(abs string) bool {
	resolved, ok := v.workspace.readable(abs)
	return ok && v.inBounds(resolved)
}

// readable reports whether there is a file at an absolute path that is neither excluded
// nor too large. It returns that path with its links resolved.
func (w *Workspace) readable(abs string) (resolved string, ok bool) {
	info, err := os.Lstat(abs)
	_, overlaid := w.overlay[abs]
	if err != nil && !overlaid {
		return "", false
	}
	resolved = filepath.Join(w.realDir(filepath.Dir(abs)), filepath.Base(abs))
	if err == nil && !info.Mode().IsRegular() && !info.IsDir() { // it may be a link
		resolved = files.Real(abs)
		info, err = os.Stat(abs)
	}
	isFile := overlaid || (err == nil && info.Mode().IsRegular() && info.Size() <= source.MaxDocument)
	return resolved, isFile && !w.Exclude.Covers(abs)
}

// readFile returns the content of a file that a view reaches. It must not be changed.
func (w *Workspace) readFile(abs string) ([]byte, error) {
	if data, overlaid := w.overlay[abs]; overlaid {
		return data, nil
	}
	return w.cache.ReadFile(abs, source.MaxDocument)
}
