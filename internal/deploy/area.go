package deploy

import (
	"path/filepath"

	"github.com/prioritylint/prioritylint/internal/files"
)

// An area is a directory, with or without those under it.
type area struct {
	dir     string
	deep    bool
	cluster bool // it matches [Options.Clusters]
}

// scopeOf returns the area whose files are applied together with those in dir: the
// enclosing cluster, else the enclosing chart, else dir itself.
func (w *Workspace) scopeOf(dir string) area {
	return w.directories.scopes.Get(dir, func() area {
		if cluster := w.Clusters.Nearest(dir); cluster != "" {
			return area{dir: cluster, deep: true, cluster: true}
		}
		if chart := w.chartOf(dir); chart != "" {
			return area{dir: chart, deep: true}
		}
		return area{dir: dir}
	})
}

// repositoryOf returns the cluster or the git repository that holds dir, and
// reports whether there is one.
func (w *Workspace) repositoryOf(dir string) (area, bool) {
	if scope := w.scopeOf(dir); scope.cluster {
		return scope, true
	}
	root := w.git.Root(dir)
	return area{dir: root, deep: true}, root != ""
}

// reachOf returns the widest area that is searched for a file in dir. Outside git,
// the working directory stands for the repository of the files under it.
func (w *Workspace) reachOf(dir string) area {
	if repository, ok := w.repositoryOf(dir); ok {
		return repository
	}
	scope := w.scopeOf(dir)
	isWholeDisk := w.Dir == filepath.Dir(w.Dir)
	if files.Within(w.Dir, scope.dir) && !isWholeDisk {
		return area{dir: w.Dir, deep: true}
	}
	return scope
}
