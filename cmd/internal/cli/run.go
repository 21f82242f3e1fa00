package cli

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/lint"
)

// newLinter returns the job's linter, and names each rule of --only that will not run.
func (a *app) newLinter(j job) (*lint.Linter, error) {
	for _, rule := range j.options.Rules {
		if !slices.Contains(j.options.Only, rule.ID) {
			continue
		}
		disabled := slices.Contains(j.options.Disable, rule.ID)
		lacksFlag := rule.Applies != nil && !rule.Applies(j.options)
		cannotRun := lacksFlag && !rule.Always
		switch {
		case disabled || cannotRun:
			a.say(fmt.Sprintf("The rule %s does not run: it is disabled, or needs a flag that its page names.\n", rule.ID))
		case lacksFlag:
			a.say(fmt.Sprintf("The rule %s does not run in full without a flag that its page names.\n", rule.ID))
		}
	}
	j.options.OmitEdits = true // whoever needs them asks
	return lint.New(j.options)
}

// results checks standard input and then the paths.
func (a *app) results(ctx context.Context, j job, linter *lint.Linter) iter.Seq[lint.Result] {
	return func(yield func(lint.Result) bool) {
		defer a.tellWarnings(linter)
		lintFile := func(f lint.File) lint.Result {
			if j.visit != nil {
				j.visit(linter, f)
			}
			if j.showsEdits {
				return check.LintWithEdits(linter, f)
			}
			return linter.Lint(f)
		}
		if j.checksStdin() {
			var stdin lint.File
			stdin, linter = a.readStdin(j, linter)
			if !yield(lintFile(stdin)) {
				return
			}
		}
		for result := range check.QuickWalk(ctx, linter, j.paths, lintFile) {
			if !j.stdinStandsFor(result.Path) && !yield(result) {
				return
			}
		}
	}
}

// readStdin reads standard input. Under a file's name it stands in for that file:
// it sees the file's neighbours, and with the linter that is returned they see it.
func (a *app) readStdin(j job, linter *lint.Linter) (lint.File, *lint.Linter) {
	stdin := check.ReadStream(j.stdinName, a.stdin)
	if j.stdinName == stdinPath {
		return stdin, linter
	}
	return stdin.StandIn(), check.With(linter, files.Change{Path: stdin.Path, Unsaved: stdin.Data})
}

func (a *app) tellWarnings(linter *lint.Linter) {
	for _, warning := range linter.Warnings() {
		a.warn(warning.Error())
	}
}

// gather collects results without the findings that are excused, and says what --verbose asks for.
func (a *app) gather(j job, results iter.Seq[lint.Result]) *report.Report {
	r := &report.Report{
		Rules:   j.options.Rules,
		Version: a.version,
		Style:   a.stdoutStyle,
		Verbose: j.options.Verbose,
		Warn:    a.warn,
	}
	var passedOver, remarks strings.Builder
	progress := a.startProgress()
	for result := range results {
		progress.countFile()
		if j.baseline != nil {
			result = j.baseline.Apply(result)
		}
		r.Add(result)
		if result.Skipped != "" && j.options.Verbose {
			passedOver.WriteString(report.Clean(result.Path+": passed over: "+result.Skipped) + "\n")
			continue
		}
		for _, remark := range result.Remarks {
			remarks.WriteString(report.Clean(remark) + "\n")
		}
	}
	progress.stop()
	// The files that were passed over are many, and would bury the remarks.
	a.tell(passedOver.String() + remarks.String())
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
	summary += baselineSummary(r.Baseline)
	allSkipped := r.Files == 0 && r.Skipped > 0
	switch {
	case len(r.Errors) > 0:
		summary += "The job was not done in full; see " + report.Plural(len(r.Errors), "failure") + " above.\n"
	case allSkipped && !j.options.Verbose:
		summary += "Every file was passed over; --verbose says why.\n"
	}
	a.say(summary)
}
