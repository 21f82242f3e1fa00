package rules

import (
	"fmt"

	"github.com/prioritylint/prioritylint/lint"
)

var karmadaSchedulePriority = lint.Rule{
	ID:           "karmada-schedule-priority",
	Severity:     lint.Error,
	Summary:      "A Karmada policy's schedulePriority is incomplete, or has a source that is not accepted",
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		const accepted = "KubePriorityClass"
		o := p.Object
		schedule := o.Spec.Get(scheduleKey)
		if o.Role != lint.PolicyRole || schedule.State() != lint.Known {
			return
		}
		source, class := schedule.Get(sourceKey), schedule.Get(classKey)
		lacks := func(what string) lint.Problem {
			return lint.Problem{At: schedule, Message: fmt.Sprintf("%v has a %q without %s, so Karmada will refuse the policy", o, scheduleKey, what)}
		}
		switch noSource, noClass := source.State() == lint.Absent, class.State() == lint.Absent; {
		case noSource && noClass:
			p.Report(lacks(fmt.Sprintf("%q and %q", sourceKey, classKey)))
		case noClass:
			p.Report(lacks(fmt.Sprintf("%q", classKey)))
		case noSource:
			problem := lacks(fmt.Sprintf("%q", sourceKey))
			problem.Fix, problem.Changes = "Add "+sourceKey+": "+accepted, []lint.Change{lint.Set(source, accepted)}
			p.Report(problem)
		}
		if source.State() == lint.Known && source.Text() != accepted {
			p.Report(lint.Problem{
				At:      source,
				Message: fmt.Sprintf("%v has the source %q, so Karmada will refuse the policy; it accepts only %q", o, source.Text(), accepted),
			})
		}
	},
}
