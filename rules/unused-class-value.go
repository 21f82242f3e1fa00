package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/deploy/chart"
	"github.com/prioritylint/prioritylint/lint"
)

var unusedClassValue = lint.Rule{
	ID:       "unused-class-value",
	Severity: lint.Warning,
	Summary:  "A chart's values offer a class that no template reads",
	Roles:    []lint.Role{check.ChartRole},
	Run: func(p *lint.Pass) {
		loss := check.FactOf[chart.Loss](p)
		if loss.Cause != chart.UnreadValue {
			return
		}
		message := fmt.Sprintf("no template of the chart reads the value %q, so a class that is set there reaches no pod", loss.Subject)
		if loss.Other != "" {
			message += fmt.Sprintf("; the templates read %q", loss.Other)
		}
		// The chart's users may set the key by its present name.
		p.Report(lint.Problem{Message: message, Fix: "Rename it to " + loss.Repair.New, Unsafe: true})
	},
}
