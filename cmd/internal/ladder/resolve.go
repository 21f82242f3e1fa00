package ladder

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
	"github.com/prioritylint/prioritylint/lint"
)

func entryOf(o *lint.Object, class lint.Field) entry {
	at := o.Root.Location()
	if o.Custom {
		at = o.Spec.Location()
	}
	e := entry{Path: at.Path, Line: at.Line, Object: report.Object(o.Ref)}
	if name, _ := class.Str(); !open(o, class) {
		e.Class = &name
	}
	return e
}

// open reports whether a template decides the field's value, or whether it is there.
func open(o *lint.Object, f lint.Field) bool {
	return f.State() == lint.Templated || f.State() == lint.Possible || f.Written() && o.Conditional(f) && !o.Conditional(o.Spec)
}

func (l *Ladder) podOf(p *lint.Pass) Pod {
	o := p.Object
	class, number, policy := o.Spec.Get("priorityClassName"), o.Spec.Get("priority"), o.Spec.Get("preemptionPolicy")
	pod := Pod{entry: entryOf(o, class), Static: o.Static, Source: fromTemplate}
	if slices.ContainsFunc([]lint.Field{class, number, policy}, func(f lint.Field) bool { return f.State() == lint.Invalid }) {
		pod.Source, pod.Fate = fromField, invalid
		return pod
	}
	own, hasOwn := number.Int()
	switch {
	case o.Live && o.Kind == "Pod" && hasOwn:
		pod.API, pod.Source = &own, fromField
	case pod.Class != nil:
		l.admit(p, &pod, number, policy)
	}
	switch {
	case o.Static && !open(o, number):
		pod.Kubelet = &own
	case o.Static, o.Metadata().Get("annotations", "kubernetes.io/config.mirror").Written():
		// A mirror pod does not tell what its static pod's file says.
	default:
		pod.Kubelet = pod.API
	}
	return pod
}

// admit fills in what the API server's admission makes of a pod.
func (l *Ladder) admit(p *lint.Pass, pod *Pod, number, policy lint.Field) {
	class, known := p.Cluster.Resolve(*pod.Class)
	own, hasOwn := number.Int()
	switch {
	case hasOwn:
		pod.Source = fromField
	case *pod.Class != "":
		pod.Source = fromClass
	case class.Name != "":
		pod.Source = fromDefault
	default:
		pod.Source = fromNothing
	}
	if *pod.Class == "" {
		pod.DefaultClass = class.Name
	}
	switch {
	case !known && (strings.HasPrefix(*pod.Class, "system-") || l.Complete && p.Cluster.Missing(*pod.Class)):
		pod.Fate = refused
	case !known || !class.Exact:
	case hasOwn && own != class.Value, policy.State() == lint.Known && policy.Text() != class.Policy:
		pod.Fate = refused
	default:
		pod.API = &class.Value
	}
}

func policyOf(p *lint.Pass) Policy {
	schedule := p.Object.Spec.Get("schedulePriority")
	name, source := schedule.Get("priorityClassName"), schedule.Get("priorityClassSource")
	policy := Policy{entry: entryOf(p.Object, name)}
	switch {
	case name.State() == lint.Absent, !open(p.Object, source) && source.Text() != "KubePriorityClass":
		policy.Fate = refused
	case policy.Class != nil && name.State() == lint.Known:
		if class, known := p.Cluster.Resolve(name.Text()); known && class.Exact {
			policy.Priority = &class.Value
		}
	}
	return policy
}
