package rules

import (
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/spell"
	"github.com/prioritylint/prioritylint/lint"
)

var unusedIgnore = lint.Rule{
	ID:       "unused-ignore",
	Severity: lint.Warning,
	Summary:  "An ignore matches no finding, or names no rule",
	Roles:    []lint.Role{check.IgnoreRole},
	Run: func(p *lint.Pass) {
		ignore := check.FactOf[check.UnusedIgnore](p)
		nearest, near := spell.Nearest(ignore.Rule, ignore.Rules)
		var fault string
		switch {
		case ignore.Rule == "unused-ignore":
			return
		case ignore.Ran:
			fault = fmt.Sprintf("of %q matches no finding; remove it", ignore.Rule)
		case slices.Contains(ignore.Rules, ignore.Rule):
			return
		case ignore.Rule == "":
			fault = "names no rule, so it silences nothing"
		case near:
			fault = fmt.Sprintf("names %q, which is no rule; did you mean %q?", ignore.Rule, nearest)
		default:
			fault = fmt.Sprintf("names %q, which is no rule", ignore.Rule)
		}
		p.Report(lint.Problem{Message: "this ignore " + fault})
	},
}
