package rules

import (
	"fmt"
	"slices"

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
		others := slices.DeleteFunc(slices.Clone(defaults), func(c lint.Class) bool { return c.Name == own.Name })
		if len(others) == 0 {
			return
		}
		first := others[:min(len(others), few)]
		names := make([]string, len(first))
		for i, class := range first {
			names[i] = describe(class)
		}
		problem := lint.Problem{At: o.Spec.Get(defaultKey), Related: places(first...), Unsafe: true}
		lowest := defaults[0]
		outcome := fmt.Sprintf("admission picks %q, which has the lowest value", lowest.Name)
		switch {
		case slices.ContainsFunc(defaults, func(c lint.Class) bool { return !c.Exact }):
			outcome = "admission picks the one with the lowest value"
		case slices.ContainsFunc(defaults, func(c lint.Class) bool { return c.Name != lowest.Name && c.Value == lowest.Value }):
			outcome = fmt.Sprintf("admission has no way to break the tie at %d", lowest.Value)
		case lowest.Name != own.Name:
			problem.Fix, problem.Changes = "Change it to false", []lint.Change{lint.Set(problem.At, false)}
		}
		problem.Message = fmt.Sprintf("%v is a global default, and so is %s; the API server refuses the second, and if both get in, %s",
			o, list(names, len(others)), outcome)
		p.Report(problem)
	},
}
