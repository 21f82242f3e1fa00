package deploy

import (
	"path/filepath"

	"github.com/prioritylint/prioritylint/internal/deploy/kustomize"
	"github.com/prioritylint/prioritylint/internal/once"
	"github.com/prioritylint/prioritylint/internal/summary"
)

// A View is the workspace as one file sees it: with that file's own text in place
// of its copy on disk. It is not safe for concurrent use.
type View struct {
	workspace *Workspace
	file      File
	dir       string
	alone     bool // the file has no neighbours

	build *kustomize.Build // its scope, or nil

	memo struct {
		own, scope  once.Value[*catalogue]
		edited      once.Value[bool]
		families    map[string]family // of an edited file
		defaults    once.Value[*Defaults]
		users       once.Value[map[string]Users]
		generated   once.Value[string]
		template    once.Value[*summary.Template]
		installs    once.Value[[]summary.Install]
		patchSource once.Value[patchSource]
		patches     once.Value[[]summary.Patch]
		builds      once.Value[[]*View]
		bounds      once.Value[[]string]
	}
}

// Around returns the view from a file that has its neighbours on disk.
func (w *Workspace) Around(f File) *View {
	return &View{workspace: w, file: f, dir: filepath.Dir(f.Abs)}
}

// Alone returns the view from a file that has no neighbours, such as a stream.
func (w *Workspace) Alone(f File) *View {
	v := w.Around(f)
	v.alone = true
	return v
}

// Fork returns the same view for another goroutine.
func (v *View) Fork() *View {
	return &View{workspace: v.workspace, file: v.file, dir: v.dir, alone: v.alone, build: v.build}
}

// Path returns the path that the file has in the workspace's answers.
func (v *View) Path() string { return filepath.ToSlash(v.file.Abs) }
