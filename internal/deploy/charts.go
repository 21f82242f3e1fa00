package deploy

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/prioritylint/prioritylint/internal/deploy/chart"
	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// MayBeInChart reports whether the file's path is like that of a chart's values or template.
func (v *View) MayBeInChart() bool {
	return !v.alone && (filepath.Base(v.file.Abs) == chart.ValuesFile || strings.Contains(v.dir, chart.TemplatesDir))
}

// Chart returns the outermost chart that has the view's file among its values or
// templates, and the file's name in it. It returns nil if there is none.
func (v *View) Chart() (c *chart.Chart, name string) {
	if !v.MayBeInChart() {
		return nil, ""
	}
	w := v.workspace
	nearest := w.chartOf(v.dir)
	isTemplate := files.Within(filepath.Join(nearest, chart.TemplatesDir), v.dir)
	isOwnValues := v.file.Abs == filepath.Join(nearest, chart.ValuesFile)
	if nearest == "" || (!isTemplate && !isOwnValues) {
		return nil, ""
	}
	outermost := w.outermostChart(nearest)
	name, err := filepath.Rel(outermost, v.file.Abs)
	if err != nil {
		return nil, ""
	}
	c = w.charts.Get(outermost, func() *chart.Chart { return chart.New(chartFiles{w, outermost}) })
	return c, filepath.ToSlash(name)
}

// chartFiles are the files under a chart's directory. Helm reads them whether git ignores
// them or not.
type chartFiles struct {
	workspace *Workspace
	dir       string
}

var (
	errExcluded    = errors.New(files.Excluded)
	errOutOfBounds = errors.New("it is a link to outside the repository")
	errIrregular   = errors.New("it is not a regular file")
)

func (c chartFiles) ReadDir(name string) ([]fs.DirEntry, error) {
	abs := filepath.Join(c.dir, filepath.FromSlash(name))
	if _, err := c.stat(abs); err != nil {
		return nil, files.FileError(name, err)
	}
	return c.workspace.cache.ReadDir(abs)
}

func (c chartFiles) ReadFile(name string) ([]byte, error) {
	abs := filepath.Join(c.dir, filepath.FromSlash(name))
	info, err := c.stat(abs)
	switch {
	case err != nil:
		return nil, files.FileError(name, err)
	case !info.Mode().IsRegular():
		return nil, files.FileError(name, errIrregular)
	case info.Size() > source.MaxDocument:
		return nil, fmt.Errorf("%s: %w", name, source.ErrSize)
	default:
		raw, err := c.workspace.readFile(abs)
		data, _ := text.Decode(raw)
		return data, err
	}
}

// stat describes what lies at a path, if that may be read. A link is followed inside
// the repository or, outside git, inside the chart.
func (c chartFiles) stat(abs string) (fs.FileInfo, error) {
	info, err := os.Lstat(abs)
	switch {
	case err != nil:
		return nil, err
	case c.workspace.Exclude.Covers(abs):
		return nil, errExcluded
	case info.Mode()&fs.ModeSymlink == 0:
		return info, nil
	}
	bounds := c.workspace.realDir(cmp.Or(c.workspace.git.Root(c.dir), c.dir))
	resolved, err := filepath.EvalSymlinks(abs)
	if err != nil || !files.Within(bounds, resolved) {
		return nil, errOutOfBounds
	}
	return os.Stat(resolved)
}
