package rules

import (
	"fmt"
	"strings"
	"time"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var invalidShutdownConfig = lint.Rule{
	ID:       "invalid-shutdown-config",
	Severity: lint.Error,
	Summary:  "A kubelet will not start with its settings for a graceful node shutdown",
	Roles:    []lint.Role{lint.KubeletRole, lint.KubeletFlagsRole},
	Keys:     k8s.ShutdownKeys.Names,
	Run: func(p *lint.Pass) {
		o := p.Object
		if o.Role == lint.KubeletFlagsRole {
			reportShutdownFlags(p)
			return
		}
		for _, key := range []string{k8s.TotalPeriodKey, k8s.CriticalPeriodKey} {
			reportUnreadablePeriod(p, o.Spec.Get(key))
		}
		for _, refusal := range k8s.ReadSettings(o.Spec).Refusals() {
			if at, fault, ok := describeRefusal(o, refusal); ok {
				p.Report(lint.Problem{At: at, Message: willNotStart(o, fault)})
			}
		}
	},
}

func willNotStart(o *lint.Object, fault string) string {
	return fmt.Sprintf("%v has %s, so the kubelet will not start", o, fault)
}

// reportUnreadablePeriod reports a period that is no string with a unit.
func reportUnreadablePeriod(p *lint.Pass, period lint.Field) {
	written, isString := period.Str()
	_, err := time.ParseDuration(written)
	// In a fragment, null takes the setting away.
	isSet := period.State() == lint.Known || (period.Written() && period.State() == lint.Absent && !p.Object.Fragment)
	if !isSet || (isString && err == nil) {
		return
	}
	problem := lint.Problem{At: period}
	fault := fmt.Sprintf("a %q that is no duration, such as 30s", period.Name())
	if isNumber := period.Text() != "" && strings.Trim(period.Text(), "0123456789.") == ""; isNumber {
		problem = changeTo(period, period.Text()+"s")
		fault = fmt.Sprintf("%s as %q, with no unit", period.Text(), period.Name())
	}
	problem.Message = willNotStart(p.Object, fault)
	p.Report(problem)
}

// describeRefusal says what is wrong and where. It reports false if that depends on
// a setting which is not in view.
func describeRefusal(o *lint.Object, refusal k8s.Refusal) (at lint.Field, fault string, ok bool) {
	total := o.Spec.Get(k8s.TotalPeriodKey)
	critical := o.Spec.Get(k8s.CriticalPeriodKey)
	list := o.Spec.Get(k8s.ByPriorityKey)
	switch refusal {
	case k8s.TotalTooShort:
		return total, fmt.Sprintf("%s as %q, which must be 0s or at least 1s", total.Text(), total.Name()), true
	case k8s.CriticalTooShort:
		return critical, fmt.Sprintf("%s as %q, which must be 0s or at least 1s", critical.Text(), critical.Name()), true
	case k8s.CriticalAboveTotal:
		period, known := periodOf(o, total)
		fault = fmt.Sprintf("%s for critical pods, which is more than the whole %q of %v", critical.Text(), total.Name(), period)
		return critical, fault, known && period >= 0 && critical.Written()
	case k8s.BothModes:
		return list, fmt.Sprintf("both a period and %q, which exclude each other", list.Name()), true
	case k8s.PeriodWithoutGate:
		return o.Spec.Get(k8s.GatesKey, k8s.ShutdownGate), "a period for a shutdown, and its feature gate off", true
	default:
		return o.Spec.Get(k8s.GatesKey, k8s.ByPriorityGate), fmt.Sprintf("%q, and its feature gate off", list.Name()), true
	}
}

// reportShutdownFlags reports a period among a kubelet's flags. They are the keys of a
// mapping, or a list of strings or of mappings with a name.
func reportShutdownFlags(p *lint.Pass) {
	report := func(at lint.Field, flag string) {
		name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		if strings.HasPrefix(name, k8s.ShutdownFlag) {
			message := willNotStart(p.Object, fmt.Sprintf("the flag --%s, which does not exist", name))
			p.Report(lint.Problem{At: at, Message: message + "; set the period in a KubeletConfiguration"})
		}
	}
	flags := p.Object.Spec
	report(flags, flags.Text())
	for _, f := range flags.Fields() {
		report(f, f.Name())
	}
	for _, item := range flags.Items() {
		report(item, item.Text())
		report(item.Get("name"), item.Get("name").Text())
	}
}
