package rules

import (
	"cmp"
	"fmt"
	"time"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var shutdownWithoutGrace = lint.Rule{
	ID:       "shutdown-without-grace",
	Severity: lint.Warning,
	Summary:  "A graceful node shutdown gives some pods no time to stop",
	Roles:    []lint.Role{check.KubeletRole},
	Keys:     k8s.ShutdownKeys.Names,
	Run: func(p *lint.Pass) {
		if isRefused(p.Object) {
			return // there is no shutdown at all
		}
		reportStagesWithoutTime(p)
		reportPeriodsWithoutTime(p)
	},
}

func reportStagesWithoutTime(p *lint.Pass) {
	o := p.Object
	for _, stage := range o.Spec.Get(k8s.ByPriorityKey).Items() {
		seconds := stage.Get(k8s.SecondsKey)
		number, known := seconds.Int()
		isUnset := stage.State() == lint.Known && seconds.State() == lint.Absent
		if isUnset || (known && number <= 0) {
			priority := stage.Get(k8s.NumberKey)
			p.Report(lint.Problem{
				At: firstWritten(seconds, priority),
				Message: fmt.Sprintf("%v gives the stage for priority %s no time, so a shutdown does not wait for its pods",
					o, cmp.Or(priority.Text(), "0")),
			})
		}
	}
}

func reportPeriodsWithoutTime(p *lint.Pass) {
	o := p.Object
	report := func(at lint.Field, fault string) { p.Report(lint.Problem{At: at, Message: o.String() + " " + fault}) }
	totalField := o.Spec.Get(k8s.TotalPeriodKey)
	criticalField := o.Spec.Get(k8s.CriticalPeriodKey)
	total, totalKnown := periodOf(o, totalField)
	critical, criticalKnown := periodOf(o, criticalField)
	gate := o.Spec.Get(k8s.GatesKey, k8s.ShutdownGate)
	gateOn, _ := gate.Bool()
	lacksStages := o.Spec.Get(k8s.ByPriorityKey).State() == lint.Absent
	switch {
	case !totalKnown || !criticalKnown:
	case total == 0 && gateOn && lacksStages && !o.Fragment:
		report(gate, fmt.Sprintf("turns the gate %s on and sets no %q, so a shutdown waits for no pod", gate.Name(), k8s.TotalPeriodKey))
	case total == 0:
	case critical == 0:
		report(firstWritten(criticalField, totalField),
			fmt.Sprintf("gives critical pods 0 s to stop, so a shutdown does not wait for them; set %q", k8s.CriticalPeriodKey))
	case total-critical < time.Second:
		report(criticalField, fmt.Sprintf("leaves ordinary pods 0 s to stop, since critical pods get all of the %v in %q", total, k8s.TotalPeriodKey))
	}
}

func firstWritten(f, otherwise lint.Field) lint.Field {
	if f.Written() {
		return f
	}
	return otherwise
}
