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
	j, err := a.job(c)
	if err != nil {
		return err
	}
	o := &j.options
	pods := ladder.Ladder{Complete: len(o.Classes) > 0}
	o.Rules = append(slices.DeleteFunc(o.Rules, func(r lint.Rule) bool { return !slices.Contains(omissions, r.ID) }), pods.Rule())
	o.Only, o.Disable, o.Severity, j.failOn = nil, nil, nil, "never"
	linter, err := lint.New(*o)
	if err != nil {
		return err
	}
	r := a.gather(j, a.results(c.Context, j, linter, linter.Lint))
	view := pods.View()
	if c.String("format") == "json" {
		err = report.WriteJSON(a.stdout, view)
	} else {
		a.print(view.Draw(a.out, c.Bool("all")))
	}
	for _, f := range r.Findings {
		a.tell(a.log.Headline(f))
	}
	a.finish(j, r, fmt.Sprintf("%s, %d of them static, in %s.\n", report.Plural(len(view.Pods), "pod"), r.StaticPods, report.Plural(r.Files, "file")))
	return err
}
