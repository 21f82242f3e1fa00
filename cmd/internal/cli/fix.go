package cli

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"os/signal"
	"path/filepath"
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
	job     job
	linter  *lint.Linter
	options fix.Options
	write   bool
	changes []change
	// unwritten holds the paths of the files whose write failed.
	unwritten   map[string]bool
	writeErrors []error
}

// A change is what is kept of a file that was fixed.
type change struct {
	path     string
	diff     string
	decoded  string   // the changes to its payloads, for reading
	repaired int      // the number of findings
	restarts bool     // a kubelet reads the file, and restarts its pod
	rollouts []string // see [lint.Result.Rollouts]
}

// An outcome is a file's last check, and its change if it has one.
type outcome struct {
	result   lint.Result
	change   *change
	writeErr error
}

func (a *app) fix(c *cli.Context) error {
	run, err := a.newFixRun(c)
	if err != nil {
		return err
	}
	ctx := c.Context
	if run.write && !run.job.checksStdin() {
		var stop context.CancelFunc
		ctx, stop = untilSignal(ctx)
		defer stop()
	}
	r := a.gather(run.job, run.results(ctx))
	a.countExcused(run.job, run.linter, r)
	r.Errors = append(r.Errors, run.writeErrors...)
	if ctx.Err() != nil {
		r.Errors = append(r.Errors, errors.New("interrupted; the files in the diff were written, and the others are unchanged"))
	}
	run.show(r)
	diffPending := len(run.changes) > 0 && !run.write
	if diffPending && run.job.failOn != failNever {
		a.exit = exitFindings
	}
	a.finish(run.job, r, run.summary(r))
	anyExcused := r.Baseline != nil && r.Baseline.Excused > 0
	if anyExcused && len(run.changes) == 0 {
		a.say("To fix the excused findings, add --baseline ''.\n")
	}
	return nil
}

func (a *app) newFixRun(c *cli.Context) (*fixRun, error) {
	j, err := newJob(c)
	if err != nil {
		return nil, err
	}
	write := c.Bool("write")
	if write && j.checksStdin() && len(j.paths) > 0 {
		return nil, errors.New(`with --write, "-" prints the fixed text, so it cannot be given with other paths`)
	}
	linter, err := a.newLinter(j)
	if err != nil {
		return nil, err
	}
	options := fix.Options{Unsafe: c.Bool("unsafe")}
	if j.baseline != nil {
		options.Baseline = j.baseline
	}
	return &fixRun{
		app:       a,
		job:       j,
		linter:    linter,
		options:   options,
		write:     write,
		unwritten: map[string]bool{},
	}, nil
}

// untilSignal returns a context that the first signal cancels, so that the files
// at hand are finished and none is left half done. A second signal ends the program.
func untilSignal(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// results fixes standard input and then the paths, and yields what is left in each.
func (run *fixRun) results(ctx context.Context) iter.Seq[lint.Result] {
	return func(yield func(lint.Result) bool) {
		defer run.tellWarnings(run.linter)
		if run.job.checksStdin() {
			result := run.record(run.fixStdin())
			if !yield(result) {
				return
			}
		}
		for o := range fix.Walk(ctx, run.linter, run.job.paths, run.options, run.finishFile) {
			if !run.job.stdinStandsFor(o.result.Path) && !yield(run.record(o)) {
				return
			}
		}
	}
}

// record keeps what is to be shown of an outcome, and returns the file's check.
func (run *fixRun) record(o outcome) lint.Result {
	if o.change != nil {
		run.changes = append(run.changes, *o.change)
	}
	if o.writeErr != nil {
		run.unwritten[o.result.Path] = true
		run.writeErrors = append(run.writeErrors, o.writeErr)
	}
	return o.result
}

// fixStdin fixes standard input. To write it is to print the fixed text.
func (run *fixRun) fixStdin() outcome {
	var stdin lint.File
	stdin, run.linter = run.readStdin(run.job, run.linter)
	r := fix.File(run.linter, stdin, run.options)
	o := run.describe(r, r.Path)
	if !run.write {
		return o
	}
	text := r.Original
	if o.change != nil {
		text = r.Fixed
		o.change.diff = ""
		o.change.restarts = false
	}
	colourless := report.Style{Terminal: run.stdoutStyle.Terminal}
	run.print(colourless.Verbatim(string(text)))
	return o
}

// finishFile finishes with a file on disk. It runs on all cores.
func (run *fixRun) finishFile(r fix.Result) outcome {
	if r.Fixed == nil {
		return outcome{result: r.Result}
	}
	if run.write {
		if err := r.Write(); err != nil {
			return outcome{result: run.checkUnwritten(r), writeErr: err}
		}
	}
	return run.describe(r, patchPath(r.Path))
}

// checkUnwritten returns what is left in a file whose write failed. It is read
// again, since a write also fails when somebody else has changed the file.
func (run *fixRun) checkUnwritten(r fix.Result) lint.Result {
	if info, err := os.Stat(r.Path); err == nil && info.Mode().IsRegular() {
		for result := range lint.Walk(context.Background(), run.linter, []string{r.Path}, run.linter.Lint) {
			return result
		}
	}
	// A pipe, or a file that is gone, cannot be read twice.
	return run.linter.Lint(lint.File{Path: r.Path, Data: r.Original})
}

// describe turns a file's texts into diffs, and lets go of the texts.
func (run *fixRun) describe(r fix.Result, pathInDiff string) outcome {
	if r.Fixed == nil {
		return outcome{result: r.Result}
	}
	var decoded strings.Builder
	for _, payload := range r.Payloads {
		hunks := run.stderrStyle.Hunks(fix.Diff("", payload.Before, payload.After))
		fmt.Fprintf(&decoded, "%s:%d: decoded, the change to this payload is:\n%s", report.Clean(r.Path), payload.Line, hunks)
	}
	c := &change{
		path:     r.Path,
		diff:     fix.Diff(pathInDiff, r.Original, r.Fixed),
		decoded:  decoded.String(),
		repaired: len(r.Repaired),
		restarts: r.KubeletDirectory,
		rollouts: r.Rollouts,
	}
	r.Fixed = nil
	r.Payloads = nil
	return outcome{result: r.Result, change: c}
}

// patchPath names a file in the way that "git apply" wants: from the working
// directory if it lies under it, and not through a link.
func patchPath(path string) string {
	dir, err := realPath(".")
	if err != nil {
		return path
	}
	file, err := realPath(path)
	if err != nil {
		return path
	}
	relative, err := filepath.Rel(dir, file)
	if err != nil || !filepath.IsLocal(relative) {
		return path
	}
	return filepath.ToSlash(relative)
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}
