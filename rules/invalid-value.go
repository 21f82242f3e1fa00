package rules

import (
	"fmt"
	"strconv"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/lint"
)

var invalidValue = lint.Rule{
	ID:       "invalid-value",
	Severity: lint.Error,
	Summary:  "A priority field has a value that Kubernetes refuses",
	Mends:    true,
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		for mapping, keys := range priorityMappings(o) {
			// The number comes first, since it may turn out to be the class.
			for _, key := range []string{k8s.NumberKey, k8s.ValueKey, k8s.ClassKey, k8s.PolicyKey, k8s.DefaultKey} {
				if !keys.Has(key) {
					continue
				}
				f := mapping.Get(key)
				if f.State() != lint.Invalid {
					continue
				}
				problem, want := mendValue(p, f)
				problem.Message = fmt.Sprintf("%v has %s as %q, so %s; it must be %s", o, shown(f), key, rejection(o), want)
				p.Report(problem)
			}
		}
	},
}

// mendValue returns the problem with a field, with any fix and without a message,
// and says what the value must be.
func mendValue(p *lint.Pass, f lint.Field) (problem lint.Problem, want string) {
	written, _ := f.Str()
	problem = lint.Problem{At: f}
	switch f.Name() {
	case k8s.ClassKey:
		if class, ok := k8s.Respelled(written, k8s.SystemClasses...); ok {
			problem = changeTo(f, class)
		}
		return problem, `a string of lower-case letters, digits, "-" and "."`
	case k8s.PolicyKey:
		if policy, ok := k8s.Respelled(written, k8s.PreemptLower, k8s.PreemptNever); ok {
			problem = changeTo(f, policy)
		}
		return problem, fmt.Sprintf("%q or %q", k8s.PreemptLower, k8s.PreemptNever)
	case k8s.DefaultKey:
		if word, ok := k8s.Respelled(written, "true", "false"); ok {
			problem = changeTo(f, word == "true")
		}
		return problem, "the boolean true or false"
	}
	if f.Name() == k8s.NumberKey && className().MatchString(written) {
		if class := p.Object.Spec.Get(k8s.ClassKey); class.State() == lint.Absent {
			problem = relocate(p, problem, class, "Rename it to "+k8s.ClassKey)
		}
		return problem, fmt.Sprintf("a number, and a class goes in %q", k8s.ClassKey)
	}
	if number, err := strconv.ParseInt(written, 10, 32); err == nil {
		problem = changeTo(f, int32(number))
	}
	return problem, "a whole number of 32 bits"
}

var className = pattern.Lazy(`^[A-Za-z][\w.-]*$`)

// shown says what Kubernetes takes a value for.
func shown(f lint.Field) string {
	_, isString := f.Str()
	_, isBool := f.Bool()
	switch {
	case isString:
		return fmt.Sprintf("the string %q", f.Text())
	case isBool:
		return "the boolean " + f.Text()
	case f.IsScalar():
		return "the number " + f.Text()
	default:
		return "a list or a mapping"
	}
}

func rejection(o *lint.Object) string {
	if o.Static {
		return "the kubelet will reject the whole pod"
	}
	return "the API server will reject it"
}
