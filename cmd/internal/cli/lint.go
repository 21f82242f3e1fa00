package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
	"github.com/prioritylint/prioritylint/lint"
)

func (a *app) lint(c *cli.Context) error {
	j, err := newJob(c)
	if err != nil {
		return err
	}
	j.options.OmitEdits = j.format != "sarif"
	linter, err := a.newLinter(j)
	if err != nil {
		return err
	}
	r := a.gather(j, a.results(c.Context, j, linter))
	if err := report.Formats[j.format](a.stdout, r); err != nil {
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

// advice says how many of the findings the fix command would repair.
func advice(findings []lint.Finding) string {
	var safe, unsafe int
	for _, f := range findings {
		switch {
		case f.Fix == nil:
		case f.Fix.Unsafe:
			unsafe++
		default:
			safe++
		}
	}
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
