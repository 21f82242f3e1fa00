// Package ladder works out the priority that each pod really gets, and draws it.
//
// It reads fields as they are written, and not as their fixes would leave them.
package ladder

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
	"github.com/prioritylint/prioritylint/lint"
)

// A Source is where the number that the API server shows comes from.
type Source string

const (
	fromField    Source = "field"
	fromClass    Source = "class"
	fromDefault  Source = "default"
	fromNothing  Source = "nothing"
	fromTemplate Source = "template"
)

// A Fate is what keeps a pod from running as written.
type Fate string

const (
	refused Fate = "refused" // admission refuses the pod, or a static pod's mirror
	invalid Fate = "invalid" // neither the kubelet nor the API server takes it
)

// An entry is what pods and policies have in common. A nil value is unknown.
type entry struct {
	Path   string        `json:"path"`
	Line   int           `json:"line"`
	Object report.Object `json:"object"`
	Class  *string       `json:"class"` // as written; "" for none
}

// A Pod is one rung of the ladder.
type Pod struct {
	entry
	Static       bool   `json:"static"`
	Kubelet      *int32 `json:"kubeletPriority"`
	API          *int32 `json:"apiPriority"`
	Source       Source `json:"source"`
	DefaultClass string `json:"defaultClass,omitempty"`
	Fate         Fate   `json:"fate,omitempty"`
}

// differs reports whether the kubelet acts on a number that kubectl does not show.
func (p Pod) differs() bool {
	return p.Kubelet != nil && (p.Fate == refused || p.API != nil && *p.API != *p.Kubelet)
}

// A Policy is a Karmada policy that has a schedulePriority.
type Policy struct {
	entry
	Priority *int32 `json:"priority"`
	Fate     Fate   `json:"fate,omitempty"`
}

// A Ladder collects pods and policies while a linter runs its rule.
type Ladder struct {
	// Complete is set if the cluster's classes were given, so that a class which is
	// not known does not exist.
	Complete bool

	mu       sync.Mutex
	pods     map[key]Pod
	policies map[key]Policy
}

// A key is the same for every rendering of an object.
type key struct {
	at     lint.Location
	object lint.Ref
}

// Rule returns the rule that fills the ladder. It reports nothing.
func (l *Ladder) Rule() lint.Rule {
	l.pods, l.policies = map[key]Pod{}, map[key]Policy{}
	return lint.Rule{ID: "inspect", Run: func(p *lint.Pass) {
		o := p.Object
		k := key{o.Spec.Location(), o.Ref}
		switch {
		case o.Role == lint.PodRole && !o.Fragment:
			pod := l.podOf(p)
			l.mu.Lock()
			defer l.mu.Unlock()
			if other, seen := l.pods[k]; seen && (!same(other.Kubelet, pod.Kubelet) || !same(other.API, pod.API) || !same(other.Class, pod.Class)) {
				pod = Pod{entry: other.entry, Static: pod.Static, Source: fromTemplate}
				pod.Class = nil
			}
			l.pods[k] = pod
		case o.Role == lint.PolicyRole && o.Spec.Get("schedulePriority").State() == lint.Known:
			policy := policyOf(p)
			l.mu.Lock()
			defer l.mu.Unlock()
			if other, seen := l.policies[k]; seen && !same(other.Class, policy.Class) {
				policy.Class, policy.Priority = nil, nil
			}
			l.policies[k] = policy
		}
	}}
}

func same[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

// A View is the finished ladder.
type View struct {
	Version  int      `json:"version"`
	Pods     []Pod    `json:"pods"`     // from the highest priority at the kubelet to the lowest, then the unknown
	Policies []Policy `json:"policies"` // likewise
}

// View sorts what was collected.
func (l *Ladder) View() View {
	v := View{Version: 1, Pods: slices.AppendSeq([]Pod{}, maps.Values(l.pods)), Policies: slices.AppendSeq([]Policy{}, maps.Values(l.policies))}
	slices.SortFunc(v.Pods, func(a, b Pod) int {
		return cmp.Or(descending(a.Kubelet, b.Kubelet), descending(a.API, b.API), cmp.Compare(a.band(), b.band()),
			cmp.Compare(b.Fate, a.Fate), a.compare(b.entry))
	})
	slices.SortFunc(v.Policies, func(a, b Policy) int { return cmp.Or(descending(a.Priority, b.Priority), a.compare(b.entry)) })
	return v
}

func descending(a, b *int32) int {
	rank := func(n *int32) int64 {
		if n == nil {
			return math.MinInt64
		}
		return int64(*n)
	}
	return cmp.Compare(rank(b), rank(a))
}

func (e entry) compare(other entry) int {
	return cmp.Or(cmp.Compare(e.Path, other.Path), e.Line-other.Line, cmp.Compare(e.Object.Name, other.Object.Name),
		cmp.Compare(e.Object.Kind, other.Object.Kind), cmp.Compare(e.Object.Namespace, other.Object.Namespace))
}
