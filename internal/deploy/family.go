package deploy

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// Few is how many other things an answer lists. Bounding the answers keeps the
// cost of a file from growing with the number of its neighbours.
const Few = 5

// A family is the definitions of one name.
type family struct {
	all []Class // in order of their paths
	// agreed is the first of them. It is exact only if they all are, and agree.
	agreed Class
	// certain has the first few unconditional definitions of each value and policy.
	certain []Class
}

func newFamily(definitions []Class) family {
	if len(definitions) == 0 {
		return family{}
	}
	f := family{all: slices.Clone(definitions)}
	slices.SortStableFunc(f.all, func(a, b Class) int { return strings.Compare(a.At.Path, b.At.Path) })
	f.agreed = f.all[0]
	counts := map[k8s.Class]int{}
	for _, class := range f.all {
		if !class.Exact || class.Immutable() != f.agreed.Immutable() {
			f.agreed.Exact = false
		}
		if class.Exact && !class.Conditional && counts[class.Immutable()] < Few {
			counts[class.Immutable()]++
			f.certain = append(f.certain, class)
		}
	}
	return f
}

func (f family) exists() bool { return len(f.all) > 0 }

// firstFew returns the first n of the classes that are wanted.
func firstFew(classes []Class, n int, wanted func(Class) bool) []Class {
	var first []Class
	for _, class := range classes {
		if len(first) == n {
			break
		}
		if wanted(class) {
			first = append(first, class)
		}
	}
	return first
}
