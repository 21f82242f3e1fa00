package rules

import (
	"fmt"
	"strings"

	"github.com/prioritylint/prioritylint/lint"
)

var multipleGlobalDefaults = lint.Rule{
	ID:           "multiple-global-defaults",
	Severity:     lint.Error,
	Summary:      "Two PriorityClasses are both the default",
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		o := p.Object
		if o.Role != lint.ClassRole || o.Fragment || o.Root.Get("metadata", "name").State() != lint.Known {
			return
		}
		own := o.Class()
		if !own.Default || own.Conditional {
			return
		}
		defaults := p.Cluster.Defaults()
		others, names := otherDefaults(defaults, own.Name)
		if len(others) == 0 {
			return
		}
		problem := lint.Problem{At: o.Spec.Get(defaultKey), Related: places(others...), Unsafe: true}
		lowest := defaults[0]
		next, _ := otherDefaults(defaults, lowest.Name)
		outcome := fmt.Sprintf("admission picks %q, which has the lowest value", lowest.Name)
		switch {
		case !lowest.Exact:
			outcome = "admission picks the one with the lowest value"
		case len(next) > 0 && next[0].Value == lowest.Value:
			outcome = fmt.Sprintf("admission has no way to break the tie at %d", lowest.Value)
		case lowest.Name != own.Name:
			problem.Fix, problem.Changes = "Change it to false", []lint.Change{lint.Set(problem.At, false)}
		}
		problem.Message = fmt.Sprintf("%v is a global default, along with %s; the API server refuses a second default, and if a race lets one in, %s",
			o, names, outcome)
		p.Report(problem)
	},
}

// otherDefaults returns the first few defaults of another name, and lists them.
func otherDefaults(defaults []lint.Class, name string) (others []lint.Class, listed string) {
	var names []string
	for _, class := range defaults {
		if class.Name == name {
			continue
		}
		if len(others) == few {
			return others, strings.Join(names, ", ") + " and more"
		}
		others, names = append(others, class), append(names, describe(class))
	}
	return others, strings.Join(names, ", ")
}
