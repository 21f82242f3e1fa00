package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/urfave/cli/v2"

	"github.com/prioritylint/prioritylint/lint"
	"github.com/prioritylint/prioritylint/rules"
)

func (a *app) rules(c *cli.Context) error {
	if c.NArg() > 0 {
		return errors.New(`"rules" takes no argument; for one rule, use "prioritylint explain RULE"`)
	}
	for _, r := range rules.All() {
		a.print(fmt.Sprintf("%s %-8s %s\n", a.out.Paint(fmt.Sprintf("%-29s", r.ID), color.Bold), r.Severity, r.Summary))
	}
	return nil
}

func (a *app) explain(c *cli.Context) error {
	if c.NArg() != 1 {
		return errors.New(`"explain" takes one rule; "prioritylint rules" lists them`)
	}
	id := c.Args().First()
	i := slices.Index(ruleIDs(), id)
	if nearest, near := lint.Nearest(id, ruleIDs()); i < 0 && near {
		return fmt.Errorf("unknown rule %q; did you mean %q?", id, nearest)
	} else if i < 0 {
		return fmt.Errorf(`unknown rule %q; "prioritylint rules" lists them`, id)
	}
	fence := "" // the line that opened the block of code at hand
	for line := range strings.Lines(rules.All()[i].Doc) {
		switch line = strings.TrimSuffix(line, "\n"); {
		case strings.HasPrefix(line, "```") && fence == "":
			fence = line
		case strings.HasPrefix(line, "```"):
			fence = ""
		case fence == "" && strings.HasPrefix(line, "#"):
			line = a.out.Paint(line, color.Bold)
		case strings.HasPrefix(fence, "```diff") && strings.HasPrefix(line, "+"):
			line = a.out.Paint(line, color.FgGreen)
		case strings.HasPrefix(fence, "```diff") && strings.HasPrefix(line, "-"):
			line = a.out.Paint(line, color.FgRed)
		}
		a.print(line + "\n")
	}
	return nil
}

func ruleIDs() (ids []string) {
	for _, r := range rules.All() {
		ids = append(ids, r.ID)
	}
	return ids
}
