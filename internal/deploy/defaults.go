package deploy

import (
	"cmp"
	"math"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
)

// Defaults are the global defaults among some classes.
type Defaults struct {
	// Certain has first those whose value is not known, and then the others from
	// the lowest up.
	Certain []Class
	// Picked is what admission gives a pod that names no class: the lowest default,
	// or a class without a name.
	Picked Class

	leading []Class // Certain, with only the first few definitions of each name
}

// newDefaults takes the definitions that may be defaults, in order of their names.
func newDefaults(candidates []Class) *Defaults {
	slices.SortStableFunc(candidates, func(a, b Class) int { return cmp.Compare(rank(a), rank(b)) })
	d := &Defaults{Picked: pick(candidates)}
	counts := map[string]int{}
	for _, class := range candidates {
		if !isCertainDefault(class) {
			continue
		}
		d.Certain = append(d.Certain, class)
		counts[class.Name]++
		if counts[class.Name] <= Few+1 {
			d.leading = append(d.leading, class)
		}
	}
	return d
}

func rank(class Class) int64 {
	if !class.Exact {
		return math.MinInt64
	}
	return int64(class.Value)
}

func isCertainDefault(class Class) bool { return class.Default && !class.Conditional }

// pick returns the first of the sorted candidates. It is exact only if none of
// the others could be picked in its place and give a pod something else.
func pick(candidates []Class) Class {
	if len(candidates) == 0 {
		return Class{Class: summary.Class{Value: k8s.NoClass.Value, Policy: k8s.NoClass.Policy, Exact: true}}
	}
	picked := candidates[0]
	picked.Exact = !slices.ContainsFunc(candidates, func(other Class) bool {
		competes := other.Name == picked.Name || other.Value == picked.Value
		return !other.Exact || !isCertainDefault(other) || (competes && other.Differs(picked.Class))
	})
	return picked
}

// Besides returns the first certain defaults that have another name: one more than
// [Few], so that the caller can tell whether there are more.
func (d *Defaults) Besides(name string) []Class {
	return firstFew(d.leading, Few+1, func(class Class) bool { return class.Name != name })
}
