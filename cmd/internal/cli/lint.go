package cli

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
	"github.com/prioritylint/prioritylint/lint"
)

func (a *app) lint(c *cli.Context) error {
	j, err := newJob(c)
	if err != nil {
		return err
	}
	linter, err := a.newLinter(j)
	if err != nil {
		return err
	}
	check := linter.Lint
	if j.format == "sarif" {
		check = func(f lint.File) lint.Result { return lintWithEdits(linter, f) }
	}
	r := a.gather(j, a.results(c.Context, j, linter, check))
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

// lintWithEdits checks a file, and gives its fixes their proved edits. Each rule's
// fixes are tried apart from the others', so that any one can be applied alone.
func lintWithEdits(linter *lint.Linter, f lint.File) lint.Result {
	result := linter.Lint(f)
	var tried []string
	for _, finding := range result.Findings {
		if finding.Fix == nil || slices.Contains(tried, finding.Rule) {
			continue
		}
		tried = append(tried, finding.Rule)
		applied := linter.Apply(f, func(other lint.Finding) bool { return other.Rule == finding.Rule })
		for i, other := range applied.Findings {
			if other.Rule == finding.Rule {
				result.Findings[i] = other
			}
		}
	}
	return result
}
