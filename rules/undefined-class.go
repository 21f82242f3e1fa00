package rules

import (
	"fmt"
	"strings"

	"github.com/prioritylint/prioritylint/lint"
)

var undefinedClass = lint.Rule{
	ID:       "undefined-class",
	Severity: lint.Error,
	Summary:  "A pod or a Karmada policy names a class that is not known (with --classes)",
	Applies:  func(o lint.Options) bool { return len(o.Classes) > 0 },
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		for _, f := range o.ClassNames() {
			name := f.Text()
			if o.Role == lint.QuotaRole || !p.Cluster.Missing(name) {
				continue
			}
			if _, removed := p.Cluster.Removed(name); removed && p.Enabled(removedClassInUse.ID, f) {
				continue // that rule says more
			}
			message := fmt.Sprintf("%v names the class %q, which neither the cluster nor these files define, so %s", o, name, refusal(o))
			if nearest, ok := nearestClass(name, p.Cluster.Names()); ok {
				message += fmt.Sprintf("; did you mean %q?", nearest)
			}
			p.Report(lint.Problem{At: f, Message: message})
		}
	},
}

// nearestClass suggests a near miss or, failing that, a name with a part more or less.
func nearestClass(name string, known []string) (string, bool) {
	if nearest, ok := lint.Nearest(name, known); ok {
		return nearest, true
	}
	for _, other := range known {
		if strings.Contains("-"+other+"-", "-"+name+"-") || strings.Contains("-"+name+"-", "-"+other+"-") {
			return other, true
		}
	}
	return "", false
}
