package cli

import (
	"errors"
	"fmt"

	"github.com/fatih/color"
	"github.com/urfave/cli/v2"

	"github.com/prioritylint/prioritylint/internal/spell"
	"github.com/prioritylint/prioritylint/rules"
)

func (a *app) rules(c *cli.Context) error {
	if c.NArg() > 0 {
		return errors.New(`"rules" takes no argument; for one rule, use "prioritylint explain RULE"`)
	}
	for _, rule := range rules.All() {
		id := a.stdoutStyle.Paint(fmt.Sprintf("%-29s", rule.ID), color.Bold)
		a.print(fmt.Sprintf("%s %-8s %s\n", id, rule.Severity, rule.Summary))
	}
	return nil
}

func (a *app) explain(c *cli.Context) error {
	if c.NArg() != 1 {
		return errors.New(`"explain" takes one rule; "prioritylint rules" lists them`)
	}
	id := c.Args().First()
	for _, rule := range rules.All() {
		if rule.ID == id {
			a.print(a.stdoutStyle.Page(rule.Doc))
			return nil
		}
	}
	if nearest, near := spell.Nearest(id, ruleIDs()); near {
		return fmt.Errorf("unknown rule %q; did you mean %q?", id, nearest)
	}
	return fmt.Errorf(`unknown rule %q; "prioritylint rules" lists them`, id)
}

func ruleIDs() []string {
	var ids []string
	for _, rule := range rules.All() {
		ids = append(ids, rule.ID)
	}
	return ids
}
