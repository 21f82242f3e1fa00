package deploy

import (
	"cmp"
	"math"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
)

// defaults are the global defaults among some classes.
type defaults struct {
	// certain has first those whose value is not known, and then the others from the lowest
	// up, with only the first few definitions of each name.
	certain []Class
	// picked is what admission gives a pod that names no class: the lowest default,
	// or a class without a name.
	picked Class
}

// defaults returns the global defaults in the file's scope and in the inventory.
func (v *View) defaults() *defaults {
	return v.scope().defaults.Get(v.given.inventory, func() *defaults {
		var candidates []Class
		for _, name := range v.Names() {
			for _, class := range v.known(name).all {
				if class.MayBeDefault {
					candidates = append(candidates, class)
				}
			}
		}
		slices.SortStableFunc(candidates, func(a, b Class) int { return cmp.Compare(rank(a), rank(b)) })
		d := &defaults{picked: pick(candidates)}
		counts := map[string]int{}
		for _, class := range candidates {
			if isCertainDefault(class) && counts[class.Name] <= Few {
				counts[class.Name]++
				d.certain = append(d.certain, class)
			}
		}
		return d
	})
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
		return !other.Exact || !isCertainDefault(other) || (competes && other.Differs(picked))
	})
	return picked
}

// OtherDefaults returns the first classes that are certainly defaults and have another name. They are one
// more than [Few], so that the caller can tell whether there are more.
func (v *View) OtherDefaults(name string) []Class {
	return v.firstFew(v.defaults().certain, Few+1, func(class Class) bool { return class.Name != name })
}
