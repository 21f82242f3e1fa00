package rules

import (
	"fmt"
	"iter"
	"slices"

	"github.com/prioritylint/prioritylint/lint"
)

// The keys that the rules are about.
const (
	classKey    = "priorityClassName"
	numberKey   = "priority"
	policyKey   = "preemptionPolicy"
	valueKey    = "value"
	defaultKey  = "globalDefault"
	scheduleKey = "schedulePriority"
	sourceKey   = "priorityClassSource"
)

// A home is a mapping and the keys that belong in it.
type home struct {
	lint.Field
	keys  []string
	names []string // the keys and their aliases
}

func newHome(f lint.Field, keys ...string) home {
	h := home{f, keys, slices.Clip(keys)}
	for alias, key := range aliases {
		if slices.Contains(keys, key) {
			h.names = append(h.names, alias)
		}
	}
	return h
}

// homes returns where an object's priority fields belong, outermost first. Each
// is looked up only when its turn comes, so that it is seen as mended.
func homes(o *lint.Object) iter.Seq[home] {
	return func(yield func(home) bool) {
		switch o.Role {
		case lint.PodRole:
			yield(newHome(o.Spec, classKey, numberKey, policyKey))
		case lint.ClassRole:
			yield(newHome(o.Spec, valueKey, defaultKey, policyKey, "description"))
		case lint.PolicyRole:
			if yield(newHome(o.Spec, scheduleKey)) {
				yield(newHome(o.Spec.Get(scheduleKey), classKey, sourceKey))
			}
		case lint.QuotaRole:
		}
	}
}

// aliases are common wrong names that are too far off to be near misses. The
// linter's scan for documents that are worth parsing must know those of a pod too.
var aliases = map[string]string{"priorityClass": classKey, "schedulingPriority": scheduleKey, "preemptPolicy": policyKey}

// meant returns the key of the home that a written key is, or was meant to be.
func (h home) meant(written string) (string, bool) {
	name, near := lint.Nearest(written, h.names)
	if key, isAlias := aliases[name]; isAlias {
		name = key
	}
	return name, near
}

// relocate completes a problem about a field that belongs in another place: it
// is moved there, or dropped if the same value is there already.
func relocate(p *lint.Pass, problem lint.Problem, to lint.Field, title string) lint.Problem {
	from := problem.At
	switch {
	case to.State() == lint.Absent:
		problem.Fix, problem.Changes = title, []lint.Change{lint.Move(from, to)}
		problem.Unsafe = mayDoHarm(p, to.Name(), from)
	case from.Equal(to):
		problem.Fix, problem.Changes = "Remove "+from.Name(), []lint.Change{lint.Drop(from, to)}
	default:
		problem.Message += fmt.Sprintf("; the %q that does count has another value", to.Name())
	}
	return problem
}

// mayDoHarm reports whether bringing an ignored field into force under key could
// do harm that no rule would see: the class may not exist, or the number may make a
// static pod preemptable.
func mayDoHarm(p *lint.Pass, key string, f lint.Field) bool {
	switch class := p.Object.Spec.Get(classKey); {
	case f.Text() == "":
		return false
	case key == classKey:
		name, ok := f.Str()
		if system, near := lint.Nearest(name, systemClasses); near {
			name = system
		}
		_, known := p.Cluster.Resolve(name)
		return !ok || !known
	default:
		return key == numberKey && p.Object.Static && class.State() != lint.Absent && !isSystem(class.Text())
	}
}
