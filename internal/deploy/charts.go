package deploy

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/deploy/chart"
	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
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
// the file's name in it. It returns nil if there is none.
func (v *View) Chart() (c *chart.Chart, name string) {
	base := filepath.Base(v.file.Abs)
	isValues := base == chart.ValuesFile || summary.IsOtherValues(base)
	if v.file.Alone || (!isValues && !strings.Contains(v.dir, chart.TemplatesDir)) {
		return nil, ""
	}
	nearest := v.chartOf(v.dir)
	if nearest == "" || (!files.Within(filepath.Join(nearest, chart.TemplatesDir), v.dir) && (!isValues || v.dir != nearest)) {
		return nil, ""
	}
	dir := v.outermostChart(nearest)
	c = v.chartAt(dir)
	if name = relative(dir, v.file.Abs); c.Ignores(name) && !isValues {
		return nil, ""
	}
	return c, name
}

// relative returns the slash-separated path from one absolute path to another.
func relative(from, to string) string {
	path, _ := filepath.Rel(from, to) // it fails only across volumes
	return filepath.ToSlash(path)
}

func (v *View) chartAt(dir string) *chart.Chart {
	return charts.Get(v.query, dir, func() *chart.Chart {
		// A link is followed inside the repository or, outside git, inside the working directory or the chart.
		bounds := v.query.Files.RealDir(cmp.Or(filepath.FromSlash(v.treeOf(dir, dir).root), dir))
		return chart.New(chartFiles{v.query.Detached(), dir, bounds}, v.query.Shortcuts)
	})
}

// partsFor returns those parts of a release whose templates a file is among. It reports false if it is no
// template of a chart that can be read.
func (v *View) partsFor(abs string, given []summary.Value) (parts []chart.Part, isTemplate bool) {
	nearest := v.chartOf(filepath.Dir(abs))
	if nearest == "" || !files.Within(filepath.Join(nearest, chart.TemplatesDir), abs) {
		return nil, false
	}
	dir := v.outermostChart(nearest)
	c := v.chartAt(dir)
	if c.Ignores(relative(dir, abs)) {
		return nil, true
	}
	parts = slices.DeleteFunc(c.Parts(given), func(part chart.Part) bool { return part.Dir != relative(dir, nearest) })
	return parts, len(parts) > 0
}

// omits reports whether a line of a chart's template is written for none of some parts, of which there is one at least.
func (v *View) omits(parts []chart.Part, at locate.Location) bool {
	if len(parts) == 0 || v.given.base == nil {
		return false // only a comparison asks what is really deployed
	}
	c, name := v.chartAround(at.Path)
	return !slices.ContainsFunc(parts, func(p chart.Part) bool { return !p.IsOff && c.Outcome(p, name, at.Line, 0) != chart.Omitted })
}

// chartAround returns the outermost chart around the template at a slash-separated path, and its name in that.
func (v *View) chartAround(file string) (c *chart.Chart, name string) {
	abs := filepath.FromSlash(file)
	dir := v.outermostChart(v.chartOf(filepath.Dir(abs)))
	return v.chartAt(dir), relative(dir, abs)
}

// IsReleased reports whether the view is of a chart that Flux or Argo CD releases, with values that are all in view.
func (v *View) IsReleased() bool {
	from := v.applied.source
	return from != nil && from.chart != "" && from.applier != "" && !from.Changes
}

// Outcome says whether a view that [View.IsReleased] has a line of the file written, given that another line is.
func (v *View) Outcome(line, given int) chart.Outcome {
	parts, _ := v.partsFor(v.file.Abs, v.valuesGiven(v.applied.source))
	if len(parts) != 1 {
		return chart.Undecided
	}
	c, name := v.chartAround(v.path())
	return c.Outcome(parts[0], name, line, given)
}

// rounds returns a part once for each time that a loop writes a line of a template.
func (v *View) rounds(part chart.Part, at locate.Location) []chart.Part {
	c, name := v.chartAround(at.Path)
	return c.Rounds(part, name, at.Line)
}

// filled returns the definitions in a template as one part has them.
func (v *View) filled(definitions summary.Definitions, part chart.Part) (all summary.Definitions) {
	rounds := []chart.Part{part}
	if len(definitions.Classes) > 0 && definitions.Classes[0].Conditional {
		rounds = v.rounds(part, definitions.Classes[0].At)
	}
	for n, round := range rounds {
		filled := definitions.Filled(round.Fill, round.Words)
		for i, class := range filled.Classes {
			filled.Classes[i].IsOmitted = class.Conditional && v.omits([]chart.Part{round}, class.At)
		}
		if n == 0 {
			all = filled
		} else {
			all.Classes = append(all.Classes, filled.Classes...)
			all.Patterns = append(all.Patterns, filled.Patterns...)
		}
	}
	return all
}

// releaseOf returns the definitions that the chart in a directory makes, given the values that a user sets.
func (v *View) releaseOf(dir string, given []summary.Value) (all []summary.Definitions) {
	c := v.chartAt(dir)
	for _, part := range c.Parts(given) {
		templates := deepArea(filepath.Join(dir, part.Dir, chart.TemplatesDir)).Area
		for abs, definitions := range snapshot.Search[summary.Definitions](v.query, templates, nil) {
			if !part.IsOff && !c.Ignores(relative(dir, abs)) {
				all = append(all, v.filled(definitions, part))
			}
		}
	}
	return all
}

// Losses returns the places at which the view's file loses a class, and the proof for a repair to one. An error says why its chart is out of view.
func (v *View) Losses() (losses []chart.Loss, prove func(chart.Loss) error, err error) {
	data := v.Text.Data
	if c, name := v.Chart(); c != nil {
		if v.query.Shortcuts.On() && !chart.MayMatter(data) {
			return nil, nil, nil
		}
		losses, err = c.Losses(name, data)
		return losses, func(fixed chart.Loss) error { return c.Prove(name, data, losses, fixed) }, err
	}
	add := func(dir string, offers []summary.Offer) {
		var unread []chart.Loss
		var outOfView error
		if dir != "" {
			unread, outOfView = v.chartAt(dir).Unread(".", offers)
		}
		if dir == "" || outOfView != nil {
			unread = chart.Slips(offers)
		}
		losses = append(losses, unread...)
		err = cmp.Or(err, outOfView)
	}
	if v.Summary.Topics&(summary.Appliers|summary.Data) == 0 || !k8s.MentionsPriority(data) {
		return nil, nil, nil
	}
	for _, applier := range own[*summary.Applier](v) {
		for _, applied := range applier.Paths {
			if len(applied.Offers) > 0 {
				add(v.chartOfPath(applied), applied.Offers)
			}
		}
	}
	for _, values := range own[summary.Values](v) {
		if base := filepath.Base(v.file.Abs); len(values.Offers) > 0 && (base == chart.ValuesFile || summary.IsOtherValues(base)) {
			add(v.chartGivenFile(), values.Offers)
		}
	}
	// A key is renamed where the parser has found it, so it is enough that the same text stands there.
	return losses, func(fixed chart.Loss) error {
		if !text.Has(data[fixed.At.Start:fixed.At.End], fixed.Subject[strings.LastIndex(fixed.Subject, ".")+1:]) || text.Has(data[fixed.At.Start:fixed.At.End], `\`) {
			return errEscapedKey
		}
		return nil
	}, err
}

var errEscapedKey = errors.New("the key is written with escapes")
