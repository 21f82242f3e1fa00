package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/lint"
)

const (
	nodeCritical    = "system-node-critical"
	clusterCritical = "system-cluster-critical"
	userCritical    = "openshift-user-critical"

	// highestUserValue is the highest value of a class that is not built in.
	highestUserValue = 1_000_000_000
)

var systemClasses = []string{nodeCritical, clusterCritical}

func isSystem(class string) bool { return slices.Contains(systemClasses, class) }

// systemClassOf returns the system class that has a value.
func systemClassOf(p *lint.Pass, value int32) (string, bool) {
	for _, name := range systemClasses {
		if class, _ := p.Cluster.Resolve(name); class.Value == value {
			return name, true
		}
	}
	return "", false
}

// knownClass returns the class that a pod names, if it is a pod and the name is known.
func knownClass(o *lint.Object) (lint.Field, string, bool) {
	f := o.Spec.Get(classKey)
	return f, f.Text(), o.Role == lint.PodRole && f.State() == lint.Known
}

// refusal says what the API server does with a pod that it does not admit.
func refusal(o *lint.Object) string {
	switch {
	case o.Role == lint.PolicyRole:
		return "Karmada will create no binding for what it selects"
	case o.Static:
		return "the API server will refuse its mirror pod"
	case o.Live:
		return "the API server would refuse it if it were created again"
	case o.Kind == "Pod":
		return "the API server will refuse it"
	default:
		return "the API server will refuse its pods"
	}
}

// describe names a class and says where it is defined, unless it is built in.
func describe(class lint.Class) string {
	if class.Origin == lint.BuiltIn {
		return fmt.Sprintf("%q", class.Name)
	}
	return fmt.Sprintf("%q (%v)", class.Name, class.At)
}

// places returns where the classes are defined in files that the user can open.
func places(classes ...lint.Class) (at []lint.Location) {
	for _, class := range classes {
		if class.Origin == lint.FromScope || class.Origin == lint.FromInventory {
			at = append(at, class.At)
		}
	}
	return at
}

// few is how many other things a message names.
const few = 5

// list joins the first few of a total number of names.
func list(names []string, total int) string {
	names = names[:min(len(names), few)]
	if total > len(names) {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), total-len(names))
	}
	return strings.Join(names, ", ")
}

// difference says how a class differs from another definition in the fields
// that cannot be changed, and returns the first such field.
func difference(o *lint.Object, other lint.Class) (at lint.Field, ours, theirs string) {
	own := o.Class()
	if own.Value != other.Value {
		return o.Spec.Get(valueKey), fmt.Sprintf("value %d", own.Value), fmt.Sprint(other.Value)
	}
	if at = o.Spec.Get(policyKey); !at.Written() {
		at = o.Spec.Get(valueKey)
	}
	return at, fmt.Sprintf("preemptionPolicy %q", own.Policy), fmt.Sprintf("%q", other.Policy)
}
