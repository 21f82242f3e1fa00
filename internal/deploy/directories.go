package deploy

import (
	"os"
	"path/filepath"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/once"
)

// directoryMemory is what a workspace has found out about directories. All is by their absolute paths.
type directoryMemory struct {
	real   once.Map[string, string]
	charts once.Map[string, string]
	scopes once.Map[string, area]
	tasks  once.Map[string, []string]
}

// realDir returns the absolute path of a directory with its links resolved.
func (w *Workspace) realDir(dir string) string {
	return w.directories.real.Get(dir, func() string { return files.Real(dir) })
}

// chartOf returns the directory of the nearest Helm chart that holds dir, or "".
func (w *Workspace) chartOf(dir string) string {
	return w.directories.charts.Get(dir, func() string {
		if _, err := os.Stat(filepath.Join(dir, "Chart.yaml")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if dir == w.git.Root(dir) || parent == dir {
			return ""
		}
		return w.chartOf(parent)
	})
}

// outermostChart returns the chart that has the given one among its subcharts at any
// depth, or else that one itself.
func (w *Workspace) outermostChart(chart string) string {
	subcharts := filepath.Dir(chart)
	parent := filepath.Dir(subcharts)
	if filepath.Base(subcharts) == "charts" && w.chartOf(parent) == parent {
		return w.outermostChart(parent)
	}
	return chart
}

// taskDirectories returns those subdirectories of dir in which Ansible keeps tasks.
func (w *Workspace) taskDirectories(dir string) []string {
	return w.directories.tasks.Get(dir, func() []string {
		var found []string
		for _, name := range []string{"tasks", "handlers", "playbooks"} {
			if tasks := filepath.Join(dir, name); isPlainDirectory(tasks) {
				found = append(found, tasks)
			}
		}
		return found
	})
}

// isPlainDirectory reports false for a link, which could lead out of bounds.
func isPlainDirectory(abs string) bool {
	info, err := os.Lstat(abs)
	return err == nil && info.IsDir()
}
