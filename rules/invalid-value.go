package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/prioritylint/prioritylint/lint"
)

var invalidValue = lint.Rule{
	ID:           "invalid-value",
	Severity:     lint.Error,
	Summary:      "A priority field has a value that Kubernetes refuses",
	Mends:        true,
	PriorityOnly: true,
	Run: func(p *lint.Pass) {
		for h := range homes(p.Object) {
			// The number comes first, since it may turn out to be the class.
			for _, key := range []string{numberKey, valueKey, classKey, policyKey, defaultKey} {
				if f := h.Get(key); slices.Contains(h.keys, key) && f.State() == lint.Invalid {
					p.Report(invalid(p, h, f))
				}
			}
		}
	},
}

func invalid(p *lint.Pass, h home, f lint.Field) lint.Problem {
	problem := lint.Problem{At: f}
	fix := func(value string, change lint.Change) {
		problem.Fix, problem.Changes = "Change it to "+value, []lint.Change{change}
	}
	text, isString := f.Str()
	var want string
	switch f.Name() {
	case numberKey, valueKey:
		want = "a whole number of 32 bits"
		if number, err := strconv.ParseInt(text, 10, 32); err == nil {
			fix(fmt.Sprint(number), lint.Set(f, int32(number)))
		} else if class := h.Get(classKey); f.Name() == numberKey && className.MatchString(text) {
			want = fmt.Sprintf("a number, and a class goes in %q", classKey)
			if class.State() == lint.Absent {
				problem = relocate(p, problem, class, "Rename it to "+classKey)
			}
		}
	case classKey:
		want = `a string of lower-case letters, digits, "-" and "."`
		if class, ok := respelled(text, systemClasses...); ok {
			fix(class, lint.Set(f, class))
		}
	case policyKey:
		want = `"PreemptLowerPriority" or "Never"`
		if policy, ok := respelled(text, "PreemptLowerPriority", "Never"); ok {
			fix(policy, lint.Set(f, policy))
		}
	case defaultKey:
		want = "the boolean true or false"
		if word, ok := respelled(text, "true", "false"); ok {
			fix(word, lint.Set(f, word == "true"))
		}
	}
	problem.Message = fmt.Sprintf("%v has %s as %q, so %s; it must be %s", p.Object, shown(f, isString), f.Name(), rejection(p.Object), want)
	return problem
}

var className = regexp.MustCompile(`^[A-Za-z][\w.-]*$`)

// respelled returns the name that text is, but for its case, "_" and "-".
func respelled(text string, names ...string) (string, bool) {
	bare := strings.NewReplacer("_", "", "-", "", " ", "").Replace
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(bare(name), bare(text)) })
	return names[max(i, 0)], i >= 0
}

// shown says what Kubernetes takes a value for.
func shown(f lint.Field, isString bool) string {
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
