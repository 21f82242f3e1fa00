package rules

import (
	"fmt"
	"iter"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/spell"
	"github.com/prioritylint/prioritylint/lint"
)

// priorityKeys are the [lint.Rule.Keys] of a rule that reads no more of a pod
// than its priority fields.
var priorityKeys = k8s.PodKeys.Names

// namingRoles are the roles of the objects that may name a class.
var namingRoles = []lint.Role{lint.PodRole, lint.PolicyRole, lint.QuotaRole, check.ClassNameRole}

func nameOf(o *lint.Object) lint.Field { return o.Root.Get("metadata", "name") }

// namespaceOf returns an object's namespace, or "" unless it is known.
func namespaceOf(o *lint.Object) string {
	if state := o.Root.Get("metadata", "namespace").State(); state == lint.Templated || state == lint.Possible {
		return ""
	}
	return o.Namespace
}

// innermostMapping returns the mapping that an object's priority fields belong in,
// and its keys.
func innermostMapping(o *lint.Object) (lint.Field, k8s.Keys) {
	switch o.Role {
	case lint.PodRole:
		return o.Spec, k8s.PodKeys
	case lint.ClassRole:
		return o.Spec, k8s.ClassKeys
	case lint.PolicyRole:
		return o.Spec.Get(k8s.ScheduleKey), k8s.ScheduleKeys
	case check.KubeletRole:
		return o.Spec, k8s.ShutdownKeys
	default:
		return o.Spec, k8s.Keys{}
	}
}

// priorityMappings yields that mapping after any that leads to it, and then the stages
// of a shutdown. Each is looked up only when its turn comes, so that it is found
// under a mended key.
func priorityMappings(o *lint.Object) iter.Seq2[lint.Field, k8s.Keys] {
	return func(yield func(lint.Field, k8s.Keys) bool) {
		if o.Role == lint.PolicyRole && !yield(o.Spec, k8s.KarmadaKeys) {
			return
		}
		wantsMore := yield(innermostMapping(o))
		if !wantsMore || o.Role != check.KubeletRole {
			return
		}
		for _, stage := range o.Spec.Get(k8s.ByPriorityKey).Items() {
			if !yield(stage, k8s.StageKeys) {
				return
			}
		}
	}
}

// dropped says what becomes of a field that Kubernetes does not know.
func dropped(o *lint.Object) string {
	if o.Static || o.Role == check.KubeletRole {
		return "which the kubelet drops in silence"
	}
	return "which the API server drops or refuses"
}

// changeTo returns a problem, as yet without a message, whose fix gives a field a value.
func changeTo[T string | int32 | bool](f lint.Field, value T) lint.Problem {
	return lint.Problem{At: f, Fix: fmt.Sprint("Change it to ", value), Changes: []lint.Change{lint.Set(f, value)}}
}

// relocate completes a problem about a field that belongs elsewhere: it is moved
// there, or dropped if the same value is there already.
func relocate(p *lint.Pass, problem lint.Problem, to lint.Field, title string) lint.Problem {
	from := problem.At
	switch {
	case to.State() == lint.Absent:
		problem.Fix = title
		problem.Changes = []lint.Change{lint.Move(from, to)}
		problem.Unsafe = mayDoHarm(p, from, to)
	case from.Equal(to):
		problem.Fix = "Remove " + from.Name()
		problem.Changes = []lint.Change{lint.Drop(from, to)}
	}
	return problem
}

// disagrees reports whether the field that counts is set, to another value than one that is dropped.
func disagrees(right, wrong lint.Field) bool {
	return right.State() != lint.Absent && !wrong.Equal(right)
}

// mayDoHarm reports whether bringing an ignored field into force could do harm that
// no rule would see.
func mayDoHarm(p *lint.Pass, from, to lint.Field) bool {
	parent, _ := to.Parent()
	switch {
	case p.Object.Role == check.KubeletRole:
		return true // the kubelet checks a setting that it knows, and may refuse to start
	case p.Object.Role == lint.PolicyRole && parent.State() != lint.Known:
		return true // a new schedulePriority lacks its other field
	case from.Text() == "":
		return false
	case to.Name() == k8s.ClassKey:
		return !namesKnownClass(p, from)
	case to.Name() == k8s.NumberKey && p.Object.Static:
		// A low number makes a static pod preemptable.
		class := p.Object.Spec.Get(k8s.ClassKey)
		return class.State() != lint.Absent && !k8s.IsSystemClass(class.Text())
	default:
		return false
	}
}

// namesKnownClass reports whether a field names a class that exists, or will once
// the name of a system class is mended.
func namesKnownClass(p *lint.Pass, f lint.Field) bool {
	name, isString := f.Str()
	if !isString {
		return false
	}
	if _, near := spell.Nearest(name, k8s.SystemClasses); near {
		return true
	}
	_, known := p.Cluster.Resolve(name)
	return known
}
