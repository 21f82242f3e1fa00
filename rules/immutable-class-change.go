package rules

import (
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/lint"
)

var immutableClassChange = lint.Rule{
	ID:           "immutable-class-change",
	Severity:     lint.Error,
	Summary:      "A PriorityClass's value or preemptionPolicy has changed (with --base or --classes)",
	Applies:      func(o lint.Options) bool { return o.Base != "" || len(o.Classes) > 0 },
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		o := p.Object
		if o.Role != lint.ClassRole || o.Root.Get("metadata", "name").State() != lint.Known || isSystem(o.Name) {
			return
		}
		own, previous := o.Class(), p.Cluster.Previous(o.Name)
		// Where one source has several definitions, matching any of them is no change.
		i := slices.IndexFunc(previous, func(old lint.Class) bool {
			return !slices.ContainsFunc(previous, func(c lint.Class) bool { return c.Origin == old.Origin && !c.Differs(own) })
		})
		if i < 0 {
			return
		}
		at, ours, theirs := difference(o, previous[i])
		uses, total := p.Cluster.Users(o.Name)
		names, related := make([]string, len(uses)), places(previous[i])
		for i, use := range uses {
			names[i], related = fmt.Sprintf("%s %q (%v)", use.Kind, use.Name, use.At), append(related, use.At)
		}
		users := "Nothing in these files uses it"
		if total > 0 {
			users = "It is used by " + list(names, total)
		}
		p.Report(lint.Problem{
			At: at,
			Message: fmt.Sprintf("%v has %s, but had %s at %v; the field is immutable, so the API server will refuse the update. %s. "+
				"To roll out with no gap, add a class with a new name, move the workloads to it, then remove the old class",
				o, ours, theirs, previous[i].At, users),
			Related: related,
		})
	},
}
