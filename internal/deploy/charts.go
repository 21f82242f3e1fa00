package deploy

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"github.com/prioritylint/prioritylint/internal/deploy/chart"
	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

var chartDirs snapshot.Index[string, string]

// chartOf returns the directory of the nearest Helm chart that holds dir, or "".
func (v *View) chartOf(dir string) string {
	return chartDirs.Get(v.query, dir, func() string {
		if _, err := v.query.Files.Stat(filepath.Join(dir, chart.MetadataFile)); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if dir == v.query.Files.Git.Root(dir) || parent == dir {
			return ""
		}
		return v.chartOf(parent)
	})
}

// outermostChart returns the chart that has the given one among its subcharts at any
// depth, or else that one itself.
func (v *View) outermostChart(dir string) string {
	subcharts := filepath.Dir(dir)
	parent := filepath.Dir(subcharts)
	if filepath.Base(subcharts) == chart.SubchartsDir && v.chartOf(parent) == parent {
		return v.outermostChart(parent)
	}
	return dir
}

var charts = snapshot.Index[string, *chart.Chart]{Topics: summary.Text}

// Chart returns the outermost chart that has the view's file among its values or templates, and
// the file's name in it. It returns nil if there is none, or if the file cannot bear on a class.
func (v *View) Chart() (c *chart.Chart, name string) {
	mayBeInChart := filepath.Base(v.file.Abs) == chart.ValuesFile || strings.Contains(v.dir, chart.TemplatesDir)
	if v.file.Alone || !mayBeInChart || (v.query.Shortcuts.On() && !chart.MayMatter(v.Text.Data)) {
		return nil, ""
	}
	nearest := v.chartOf(v.dir)
	isTemplate := files.Within(filepath.Join(nearest, chart.TemplatesDir), v.dir)
	isOwnValues := v.file.Abs == filepath.Join(nearest, chart.ValuesFile)
	if nearest == "" || (!isTemplate && !isOwnValues) {
		return nil, ""
	}
	dir := v.outermostChart(nearest)
	name, err := filepath.Rel(dir, v.file.Abs)
	if err != nil {
		return nil, ""
	}
	c = charts.Get(v.query, dir, func() *chart.Chart {
		// A link is followed inside the repository or, outside git, inside the chart.
		bounds := v.query.Files.RealDir(cmp.Or(v.root(), dir))
		return chart.New(chartFiles{v.query.Detached(), dir, bounds}, v.query.Shortcuts)
	})
	return c, filepath.ToSlash(name)
}

// chartFiles are the files under a chart's directory. Helm reads them whether git ignores
// them or not.
type chartFiles struct {
	query       *snapshot.Query
	dir, bounds string
}

var errOutOfBounds = errors.New("it is too large, no regular file, or a link to outside the repository")

func (c chartFiles) abs(name string) string { return filepath.Join(c.dir, filepath.FromSlash(name)) }

// check returns an error unless there is something at a path, and that may be read.
func (c chartFiles) check(name string) error {
	abs := c.abs(name)
	info, err := c.query.Files.Stat(abs)
	switch {
	case err != nil:
	case c.query.Files.Exclude.Covers(abs):
		err = errors.New(files.Excluded)
	case !info.Type.IsRegular() && !info.Type.IsDir(), info.Size > source.MaxDocument, info.IsLink && !files.Within(c.bounds, files.Real(abs)):
		err = errOutOfBounds
	}
	if err != nil {
		return files.FileError(name, err)
	}
	return nil
}

func (c chartFiles) Children(dir string) ([]files.Child, error) {
	if err := c.check(dir); err != nil {
		return nil, err
	}
	return c.query.Files.ReadDir(c.abs(dir))
}

func (c chartFiles) Under(dir string, wanted func(name string) bool) ([]string, error) {
	if err := c.check(dir); err != nil {
		return nil, err
	}
	nameOf := func(abs string) string {
		return filepath.ToSlash(strings.TrimPrefix(abs[len(c.dir):], string(filepath.Separator)))
	}
	wants := func(abs string, _ bool) bool { return filepath.Base(abs)[0] != '.' && wanted(nameOf(abs)) }
	var names []string
	for e := range c.query.Files.Entries(files.Walk{Paths: []string{c.abs(dir)}, Wants: wants, WithIgnored: true, WithForeign: true}) {
		if e.Skipped != "" {
			e.Err = errors.New(e.Skipped)
		}
		if e.Err != nil {
			return nil, files.FileError(nameOf(e.Abs), e.Err)
		}
		names = append(names, nameOf(e.Abs))
	}
	return names, nil
}

func (c chartFiles) Text(name string) ([]byte, error) {
	if err := c.check(name); err != nil {
		return nil, err
	}
	entry := files.Entry{Abs: c.abs(name)}
	reader := c.query.Files.Reader()
	raw, err := reader.Read(entry, nil)
	if err != nil {
		return nil, files.FileError(name, err)
	}
	data, _ := text.Decode(reader.Share(entry, raw))
	return data, nil
}

func (c chartFiles) Values(name string) ([]summary.Values, error) {
	if err := c.check(name); err != nil {
		return nil, err
	}
	return snapshot.Facts[summary.Values](c.query, c.abs(name))
}
