// Package ladder works out the priority that each pod really gets, and what follows
// from it at a node's shutdown. It draws both.
//
// It reads fields as they are written, and not as their fixes would leave them.
package ladder

import (
	"sync"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

// A Ladder collects pods and policies while a linter runs its rule.
type Ladder struct {
	// Complete is set if the cluster's classes were given, so that a class which is
	// not known does not exist.
	Complete bool
	// Node, if set, leaves out all but the static pods and the live pods of that node.
	Node string
	// Pressure is set to work out what becomes of each pod when its node runs out of memory.
	Pressure bool
	// WithPatches is set to have [View.At] answer for each layer of a pod.
	WithPatches bool

	mu   sync.Mutex
	pods map[key]Pod
	// others are the classes, and the values and lone patches that name one. Only [Changes] shows them.
	others   map[key]Pod
	policies map[key]Policy
}

// A key is the same for every rendering of an object.
type key struct {
	at     lint.Location
	object lint.Ref
	build  string
	// cluster is the one that Flux or Argo CD applies it to, or "".
	cluster string
}

// Rule returns the rule that fills the ladder. It reports nothing.
func (l *Ladder) Rule() lint.Rule {
	l.clear()
	roles := []lint.Role{lint.PodRole, lint.ClassRole, lint.PolicyRole, check.ClassNameRole}
	rule := lint.Rule{ID: "inspect", Roles: roles, Run: l.collect}
	if !l.Pressure {
		rule.Keys = []string{"kind", "Kind", "containers"} // every pod has one of these, and its bulk is not needed
	}
	return rule
}

func (l *Ladder) clear() {
	l.pods = map[key]Pod{}
	l.others = map[key]Pod{}
	l.policies = map[key]Policy{}
}

func (l *Ladder) collect(p *lint.Pass) {
	o := p.Object
	k := key{at: o.Spec.Location(), object: o.Ref, build: o.Build, cluster: check.Deployment(p).Scope()}
	released, isInOtherBranch := check.ReleasedClass(p)
	switch {
	case l.Node != "" && !o.Static && !runsOn(o, l.Node):
	case isInOtherBranch:
	case o.Role == lint.PodRole && !check.IsSuperseded(o) && (!o.Fragment || o.Partial):
		pod := l.podOf(p, released)
		pod.identify(p)
		if l.Pressure {
			pod.Pressure = pressureOf(o, pod)
		}
		l.addPod(l.pods, k, pod)
	case o.Role == check.ClassNameRole && o.Kind != "":
		l.addPod(l.pods, k, l.releaseOf(p))
	case o.Role == check.ClassNameRole && !check.IsDefault(o):
		l.addPod(l.others, k, l.releaseOf(p))
	case o.Role == lint.PodRole && !o.Static && !check.IsLayer(o) && len(o.ClassNames()) > 0:
		l.addPod(l.others, k, l.releaseOf(p)) // it is a patch to something that is out of view
	case o.Role == lint.PodRole && l.WithPatches:
		l.addPod(l.others, k, l.podOf(p, released))
	case o.Role == lint.ClassRole && !check.IsSuperseded(o) && !o.Fragment:
		l.addPod(l.others, k, classOf(o))
	case o.Role == lint.PolicyRole && o.Spec.Get(k8s.ScheduleKey).State() == lint.Known:
		l.addPolicy(k, policyOf(p))
	}
}

// addPod adds one rendering of a pod. If another disagrees with it, the pod's class
// and numbers are unknown.
func (l *Ladder) addPod(pods map[key]Pod, k key, pod Pod) {
	l.mu.Lock()
	defer l.mu.Unlock()
	pod.Cluster = k.cluster
	other, seen := pods[k]
	agree := same(pod.Class, other.Class) && pod.sameNumbers(other)
	if seen && !agree {
		pod = Pod{entry: other.entry, Static: pod.Static, Source: fromTemplate, Shadowed: pod.Shadowed, form: pod.form, lines: pod.lines}
		pod.Class = nil
		if l.Pressure {
			pod.Pressure = &Pressure{}
		}
	}
	if seen && !same(pod.grace, other.grace) {
		pod.grace = nil
	}
	pods[k] = pod
}

// addPolicy adds one rendering of a policy, as addPod does of a pod.
func (l *Ladder) addPolicy(k key, policy Policy) {
	l.mu.Lock()
	defer l.mu.Unlock()
	policy.Cluster = k.cluster
	if other, seen := l.policies[k]; seen && !same(policy.Class, other.Class) {
		policy.Class = nil
		policy.Priority = nil
	}
	l.policies[k] = policy
}
