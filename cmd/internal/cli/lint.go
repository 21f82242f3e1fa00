package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
	"github.com/prioritylint/prioritylint/lint"
)

func (a *app) lint(c *cli.Context) error {
	if c.Bool("lsp") {
		return a.serve(c)
	}
	j, err := newJob(c)
	if err != nil {
		return err
	}
	writeReport, err := chooseWriter(c)
	if err != nil {
		return err
	}
	j.showsEdits = j.format == "sarif" || j.format == "json"
	linter, err := a.newLinter(j)
	if err != nil {
		return err
	}
	r := a.gather(j, a.results(c.Context, j, linter))
	outcome := a.countExcused(j, linter, r)
	if path := c.String("write-baseline"); path != "" {
		return a.writeBaseline(j, r, outcome, path)
	}
	if err := writeReport(a.stdout, r); err != nil {
		return err
	}
	files := report.Plural(r.Files, "file")
	staticPods := report.Plural(r.StaticPods, "static pod")
	summary := fmt.Sprintf("Checked %s with %s: %s.", files, staticPods, r.Tally())
	if j.format == "text" && len(r.Findings) > 0 {
		summary = "\n" + summary + advice(r.Findings)
	}
	a.finish(j, r, summary+"\n")
	return nil
}

// chooseWriter returns what writes the report, by --format and --statistics.
func chooseWriter(c *cli.Context) (func(io.Writer, *report.Report) error, error) {
	format := c.String("format")
	statistics := c.Bool("statistics")
	forPeople := format == "text" || format == "concise"
	switch {
	case c.IsSet("write-baseline") && (statistics || !forPeople):
		return nil, errors.New("--write-baseline prints no report, so it cannot be given with --format or --statistics")
	case statistics && !forPeople:
		return nil, fmt.Errorf("--statistics prints a table, so it cannot be given with --format %s", format)
	case statistics:
		return report.WriteStatistics, nil
	default:
		return report.Formats[format], nil
	}
}

// advice says how many of the findings the fix command would repair.
func advice(findings []lint.Finding) string {
	safe, unsafe := report.Fixable(slices.DeleteFunc(slices.Clone(findings), func(f lint.Finding) bool { return f.Generated }))
	switch {
	case safe > 0 && unsafe > 0:
		return fmt.Sprintf(` "prioritylint fix --write" fixes %d, and %d more with --unsafe.`, safe, unsafe)
	case safe > 0:
		return fmt.Sprintf(` "prioritylint fix --write" fixes %d.`, safe)
	case unsafe > 0:
		return fmt.Sprintf(` "prioritylint fix --write --unsafe" fixes %d.`, unsafe)
	default:
		return ""
	}
}
