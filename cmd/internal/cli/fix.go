package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
	"github.com/prioritylint/prioritylint/fix"
	"github.com/prioritylint/prioritylint/lint"
)

// A fixRun is one run of the fix command. Nothing is printed until the last file
// is written, so that a closed pipe cannot end the program in the middle of one.
type fixRun struct {
	*app
	write   bool
	changes []change
}

// A change is what is kept of a file that was fixed.
type change struct {
	path     string
	diff     string
	decoded  string // the changes to its payloads, for reading
	repaired int
	restarts bool
}

// An outcome is a file's last check, and its change if it has one.
type outcome struct {
	lint.Result
	change *change
}

func (a *app) fix(c *cli.Context) error {
	j, err := a.job(c)
	if err != nil {
		return err
	}
	run, options := &fixRun{app: a, write: c.Bool("write")}, fix.Options{Unsafe: c.Bool("unsafe")}
	if run.write && j.stdin != "" && len(j.paths) > 0 {
		return errors.New(`with --write, "-" prints the fixed text, so it cannot be given with other paths`)
	}
	linter, err := lint.New(j.options)
	if err != nil {
		return err
	}
	ctx := c.Context
	if run.write && j.stdin == "" {
		// The files at hand are finished, so none is left half done. A second signal ends the program.
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
		context.AfterFunc(ctx, stop)
	}
	r := a.gather(j, run.results(ctx, j, linter, options))
	if ctx.Err() != nil {
		r.Errors = append(r.Errors, errors.New("interrupted; the files in the diff were written, and the others are unchanged"))
	}
	run.show(r)
	if len(run.changes) > 0 && !run.write && j.failOn != "never" {
		a.exit = exitFindings
	}
	a.finish(j, r, run.summary(r))
	return nil
}

func (run *fixRun) results(ctx context.Context, j job, linter *lint.Linter, options fix.Options) iter.Seq[lint.Result] {
	return func(yield func(lint.Result) bool) {
		keep := func(o outcome) bool {
			if o.change != nil {
				run.changes = append(run.changes, *o.change)
			}
			return yield(o.Result)
		}
		if j.stdin == "" || keep(run.filter(fix.File(linter, lint.ReadStream(j.stdin, run.stdin), options))) {
			fix.Walk(ctx, linter, j.paths, options, run.file)(keep)
		}
	}
}

// filter finishes with standard input, whose fixed text takes the place of a write.
func (run *fixRun) filter(r fix.Result) outcome {
	o := run.describe(r, r.Path)
	if !run.write {
		return o
	}
	text := r.Original
	if o.change != nil {
		text, o.change.diff, o.change.restarts = r.Fixed, "", false
	}
	run.print(report.Style{Terminal: run.out.Terminal}.Verbatim(string(text)))
	return o
}

// file finishes with a file on disk. It runs on all cores.
func (run *fixRun) file(r fix.Result) outcome {
	if r.Fixed == nil {
		return outcome{Result: r.Result}
	}
	if run.write {
		if err := r.Write(); err != nil {
			return outcome{Result: lint.Result{Path: r.Path, Err: err}}
		}
	}
	return run.describe(r, patchPath(r.Path))
}

func (run *fixRun) describe(r fix.Result, path string) outcome {
	if r.Fixed == nil {
		return outcome{Result: r.Result}
	}
	c := &change{path: r.Path, diff: fix.Diff(path, r.Original, r.Fixed), repaired: len(r.Repaired), restarts: r.KubeletDirectory}
	for _, p := range r.Payloads {
		c.decoded += fmt.Sprintf("%s:%d: decoded, the change to this payload is:\n%s", report.Clean(r.Path), p.Line, run.log.Hunks(fix.Diff("", p.Before, p.After)))
	}
	r.Fixed, r.Payloads = nil, nil
	return outcome{r.Result, c}
}

// patchPath names a file in the way that "git apply" wants: from the working
// directory if it lies under it, and not through a link.
func patchPath(path string) string {
	dir, dirErr := os.Getwd()
	abs, absErr := filepath.Abs(path)
	dir, linkErr := filepath.EvalSymlinks(dir)
	abs, fileErr := filepath.EvalSymlinks(abs)
	relative, err := filepath.Rel(dir, abs)
	if errors.Join(dirErr, absErr, linkErr, fileErr, err) != nil || !filepath.IsLocal(relative) {
		return path
	}
	return filepath.ToSlash(relative)
}

// show prints the patch, and then tells what is not part of it.
func (run *fixRun) show(r *report.Report) {
	slices.SortFunc(run.changes, func(a, b change) int { return cmp.Compare(a.path, b.path) })
	var notes strings.Builder
	for _, c := range run.changes {
		if c.diff != "" {
			run.print(run.out.Patch(c.diff))
		}
		notes.WriteString(c.decoded)
	}
	for _, f := range r.Findings {
		reason := cmp.Or(f.Declined, "it has no automatic fix")
		if f.Fix != nil && f.Fix.Unsafe {
			reason = "the fix needs --unsafe: " + f.Fix.Title
		} else if f.Fix != nil {
			reason = "the fix waits for another that was not made"
		}
		notes.WriteString(run.log.Headline(f) + "  not fixed: " + report.Clean(reason) + "\n")
	}
	run.tell(notes.String())
}

func (run *fixRun) summary(r *report.Report) string {
	repaired, restarts := 0, false
	for _, c := range run.changes {
		repaired, restarts = repaired+c.repaired, restarts || c.restarts
	}
	if repaired == 0 {
		return fmt.Sprintf("Fixed nothing in %s; %s left.\n", report.Plural(r.Files, "file"), r.Tally())
	}
	verb, restart, hint := "Fixed", "will restart", ""
	if !run.write {
		verb, restart, hint = "Would fix", "would restart", " Add --write to apply the diff."
	}
	summary := fmt.Sprintf("%s %s in %s; %s left.%s\n", verb, report.Plural(repaired, "finding"), report.Plural(len(run.changes), "file"), r.Tally(), hint)
	if restarts {
		summary += "The changed pods in a kubelet directory " + restart + ". An installer such as kubeadm or RKE2 may write them again, so fix its source too.\n"
	}
	return summary
}
