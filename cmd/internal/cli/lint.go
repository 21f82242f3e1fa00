package cli

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
	"github.com/prioritylint/prioritylint/lint"
)

func (a *app) lint(c *cli.Context) error {
	j, err := a.job(c)
	if err != nil {
		return err
	}
	linter, err := lint.New(j.options)
	if err != nil {
		return err
	}
	check := linter.Lint
	if c.String("format") == "sarif" {
		check = func(f lint.File) lint.Result { return lintWithEdits(linter, f) }
	}
	r := a.gather(j, a.results(c.Context, j, linter, check))
	if err := report.Formats[c.String("format")](a.stdout, r); err != nil {
		return err
	}
	summary := fmt.Sprintf("Checked %s with %s: %s.", report.Plural(r.Files, "file"), report.Plural(r.StaticPods, "static pod"), r.Tally())
	if c.String("format") == "text" && len(r.Findings) > 0 {
		summary = "\n" + summary + advice(r.Findings)
	}
	a.finish(j, r, summary+"\n")
	return nil
}

// results checks standard input and the paths.
func (a *app) results(ctx context.Context, j job, linter *lint.Linter, check func(lint.File) lint.Result) iter.Seq[lint.Result] {
	return func(yield func(lint.Result) bool) {
		if j.stdin == "" || yield(check(lint.ReadStream(j.stdin, a.stdin))) {
			lint.Walk(ctx, linter, j.paths, check)(yield)
		}
	}
}

// gather collects results, and says what --verbose asks for.
func (a *app) gather(j job, results iter.Seq[lint.Result]) *report.Report {
	r := &report.Report{Rules: j.options.Rules, Version: a.version, Style: a.out}
	var remarks strings.Builder
	count, stop := a.showProgress()
	for result := range results {
		count()
		r.Add(result)
		if result.Skipped != "" && j.options.Verbose {
			result.Remarks = []string{result.Path + ": passed over: " + result.Skipped}
		}
		for _, remark := range result.Remarks {
			remarks.WriteString(report.Clean(remark) + "\n")
		}
	}
	stop()
	a.tell(remarks.String())
	r.Sort()
	return r
}

// finish tells what went wrong and the summary, and settles the exit code.
func (a *app) finish(j job, r *report.Report, summary string) {
	if j.fails(r) {
		a.exit = exitFindings
	}
	for _, err := range r.Errors {
		a.fail(err)
	}
	if len(r.Errors) > 0 {
		summary += "The job was not done in full; see " + report.Plural(len(r.Errors), "failure") + " above.\n"
	} else if r.Files == 0 && r.Skipped > 0 && !j.options.Verbose {
		summary += "Every file was passed over; --verbose says why.\n"
	}
	a.tell(summary)
}

// advice says how many of the findings the fix command would repair.
func advice(findings []lint.Finding) string {
	safe, unsafe := 0, 0
	for _, f := range findings {
		if f.Fix != nil && f.Fix.Unsafe {
			unsafe++
		} else if f.Fix != nil {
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
