package deploy

import (
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/files/git"
	"github.com/prioritylint/prioritylint/internal/k8s"
)

// uncheckedOut is what a sparse checkout leaves out of a work tree.
type uncheckedOut struct {
	classes *catalogue
	unknown bool // git does not have those files either
}

// mayBeOutsideCheckout reports whether a file that belongs in an area, and that a
// sparse checkout leaves out, may define a class.
func (w *Workspace) mayBeOutsideCheckout(name string, a area) bool {
	root := w.git.Root(a.dir)
	if root == "" {
		return false
	}
	outside := w.uncheckedOut.Get(root, func() uncheckedOut { return w.readUncheckedOut(root) })
	return outside.unknown || slices.ContainsFunc(outside.classes.byName[name], func(class Class) bool {
		return files.Within(a.dir, filepath.FromSlash(class.At.Path))
	})
}

func (w *Workspace) readUncheckedOut(root string) uncheckedOut {
	outside := uncheckedOut{classes: newCatalogue()}
	absent := w.git.NotCheckedOut(root)
	if len(absent) == 0 {
		return outside
	}
	files, err := git.GrepIndex(root, k8s.PriorityClass)
	outside.unknown = err != nil
	for _, file := range files {
		if abs := filepath.Join(root, file.Name); absent[abs] {
			outside.classes.add(w.definitionsIn(w.Named(abs, file.Data)), FromFiles)
		}
	}
	return outside
}
