package cli

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/prioritylint/prioritylint/cmd/internal/ladder"
	"github.com/prioritylint/prioritylint/cmd/internal/report"
	"github.com/prioritylint/prioritylint/lint"
)

// omissions are the rules that tell of pods which the ladder lacks, or shows in vain.
var omissions = []string{"invalid-syntax", "unchecked-file", "shadowed-manifest"}

func (a *app) inspect(c *cli.Context) error {
	j, err := newJob(c)
	if err != nil {
		return err
	}
	pods := ladder.Ladder{Complete: len(j.options.Classes) > 0}
	var kubelets ladder.Kubelets
	j.options = inspectOptions(j.options, pods.Rule(), kubelets.Rule())
	j.failOn = failNever
	j.followsBuilds = true
	linter, err := a.newLinter(j)
	if err != nil {
		return err
	}
	r := a.gather(j, a.results(c.Context, j, linter))

	view := pods.View()
	layout := ladder.Layout{Style: a.stdoutStyle, All: c.Bool("all")}
	// The omissions are told even after an error, which they may explain.
	if c.Bool("shutdown") {
		err = a.showShutdown(c.Context, j, view, &kubelets, layout)
	} else {
		err = a.show(view, j.format, layout)
	}
	for _, f := range r.Findings {
		a.tell(a.stderrStyle.Headline(f))
	}
	podCount := report.Plural(len(view.Pods), "pod")
	fileCount := report.Plural(r.Files, "file")
	a.finish(j, r, fmt.Sprintf("%s, %d of them static, in %s.\n", podCount, r.StaticPods, fileCount))
	return err
}

func (a *app) show(view ladder.View, format string, layout ladder.Layout) error {
	switch {
	case format == "json":
		return report.WriteJSON(a.stdout, view)
	case view.Shutdown != nil:
		a.print(view.Shutdown.Draw(layout))
	default:
		a.print(view.Draw(layout))
	}
	return nil
}

// inspectOptions runs the rules that collect, and the omissions, whichever rules the
// configuration chooses.
func inspectOptions(o lint.Options, collect ...lint.Rule) lint.Options {
	o.Rules = slices.DeleteFunc(o.Rules, func(rule lint.Rule) bool { return !slices.Contains(omissions, rule.ID) })
	o.Rules = append(o.Rules, collect...)
	o.OmitEdits = true
	o.Only = nil
	o.Disable = nil
	o.Enable = nil
	o.Severity = nil
	o.Overrides = nil
	return o
}
