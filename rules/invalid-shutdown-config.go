package rules

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

var invalidShutdownConfig = lint.Rule{
	ID:       "invalid-shutdown-config",
	Severity: lint.Error,
	Summary:  "A kubelet will not start with its settings for a graceful node shutdown",
	Roles:    []lint.Role{check.KubeletRole, check.KubeletFlagsRole},
	Keys:     k8s.ShutdownKeys.Names,
	Run: func(p *lint.Pass) {
		o := p.Object
		if o.Role == check.KubeletFlagsRole {
			reportShutdownFlags(p)
			return
		}
		for _, key := range []string{k8s.TotalPeriodKey, k8s.CriticalPeriodKey} {
			reportUnreadablePeriod(p, o.Spec.Get(key))
		}
		reportUnreadableList(p, o.Spec.Get(k8s.ByPriorityKey))
		reportUnreadableGates(p)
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
	isNull := period.Written() && period.State() == lint.Absent
	// In a fragment, null takes the setting away.
	isSet := period.State() == lint.Known || (isNull && !p.Object.Fragment)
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

// reportUnreadableList reports a list of stages, an entry or a number that has the wrong type.
func reportUnreadableList(p *lint.Pass, list lint.Field) {
	report := func(at lint.Field, fault string) {
		p.Report(lint.Problem{At: at, Message: willNotStart(p.Object, fault)})
	}
	if list.State() == lint.Known && (list.IsScalar() || len(list.Fields()) > 0) {
		report(list, fmt.Sprintf("a %q that is no list", list.Name()))
	}
	for _, entry := range list.Items() {
		if entry.State() == lint.Known && entry.IsScalar() {
			report(entry, fmt.Sprintf("an entry of %q that is no mapping", list.Name()))
		}
		for _, key := range k8s.StageKeys.Names {
			if number := entry.Get(key); number.State() == lint.Known && !fitsStage(number) {
				report(number, fmt.Sprintf("a %q that is no whole number in range", key))
			}
		}
	}
}

// fitsStage reports whether a number is an integer of 32 bits, or of 64 for the seconds.
func fitsStage(number lint.Field) bool {
	_, fits := number.Int()
	_, isString := number.Str()
	_, err := strconv.ParseInt(number.Text(), 0, 64)
	return fits || (number.Name() == k8s.SecondsKey && !isString && err == nil)
}

// reportUnreadableGates reports a gate of the shutdown that is no boolean. kops alone wants strings.
func reportUnreadableGates(p *lint.Pass) {
	for _, name := range []string{k8s.ShutdownGate, k8s.ByPriorityGate} {
		gate := p.Object.Spec.Get(k8s.GatesKey, name)
		if _, isBool := gate.Bool(); gate.State() == lint.Known && !isBool && p.Object.Kind != k8s.Kops {
			p.Report(lint.Problem{At: gate, Message: willNotStart(p.Object, fmt.Sprintf("a gate %s that is no boolean", name))})
		}
	}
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
