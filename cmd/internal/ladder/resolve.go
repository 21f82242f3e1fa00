package ladder

import (
	"cmp"
	"strconv"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

func entryOf(o *lint.Object, class lint.Field) entry {
	at := o.Root.Location()
	e := entry{Object: report.Object(o.Ref), Build: o.Build}
	if o.Custom || o.Role == check.ClassNameRole {
		at = o.Spec.Location()
		e.Field = check.Pointer(o.Spec)
	}
	e.Path = at.Path
	e.Line = at.Line
	if !templateDecides(o, class) {
		name, _ := class.Str()
		e.Class = &name
	}
	return e
}

// templateDecides reports whether a template decides the field's value, or whether it is there.
func templateDecides(o *lint.Object, f lint.Field) bool {
	if f.State() == lint.Templated || f.State() == lint.Possible {
		return true
	}
	if f.State() == lint.Absent && o.Partial {
		return true
	}
	return f.Written() && o.Conditional(f) && !o.Conditional(o.Spec)
}

// podOf returns the row of a pod. If its release settles what its template leaves open, that class is given.
func (l *Ladder) podOf(p *lint.Pass, released *string) Pod {
	o := p.Object
	pod := Pod{entry: entryOf(o, o.Spec.Get(k8s.ClassKey)), Static: o.Static, Source: fromTemplate}
	pod.Class = cmp.Or(released, pod.Class)
	pod.grace = graceOf(o)
	pod.locate(p)
	if o.Static {
		pod.classValue = suggestedValue(o, p.Cluster)
	}
	if hasInvalidField(o) {
		pod.Source = fromField
		pod.Fate = invalid
		return pod
	}
	request := requestOf(o)
	alreadyAdmitted := o.Live && o.Kind == k8s.Pod && request.Number != nil
	switch {
	case alreadyAdmitted:
		pod.API = request.Number
		pod.Source = fromField
	case pod.Class != nil:
		l.admit(&pod, request, p.Cluster)
	}
	pod.Kubelet = kubeletNumber(o, pod.API)
	return pod
}

// releaseOf returns the row of a release or a custom resource that names a class, for the pods that it will lead to.
func (l *Ladder) releaseOf(p *lint.Pass) Pod {
	pod := Pod{entry: entryOf(p.Object, check.ClassField(p.Object)), Source: fromTemplate}
	if pod.Class != nil {
		l.admit(&pod, k8s.Request{}, p.Cluster)
	}
	pod.Kubelet = pod.API
	pod.locate(p)
	if l.Pressure {
		pod.Pressure = &Pressure{}
	}
	return pod
}

// classOf returns the row of a PriorityClass, which has the numbers that it gives to a pod.
func classOf(o *lint.Object) Pod {
	pod := Pod{entry: entryOf(o, o.Spec.Get(k8s.ValueKey)), Source: fromTemplate}
	pod.Class = &o.Name
	if class := check.ClassOf(o); class.Exact {
		pod.Source = fromField
		pod.API = &class.Value
		pod.Kubelet = &class.Value
		pod.Policy = class.Policy
		if class.Default {
			pod.DefaultClass = class.Name
		}
	}
	return pod
}

// suggestedValue returns the value of the class that a pod names, if only under a
// misspelled key. It returns nil if there is none, or it is not known.
func suggestedValue(o *lint.Object, cluster *lint.Cluster) *int32 {
	field := o.Spec.Get(k8s.ClassKey)
	for _, other := range o.Spec.Fields() {
		if meant, ok := k8s.PodKeys.Meant(other.Name()); ok && meant == k8s.ClassKey && field.State() == lint.Absent {
			field = other
		}
	}
	name, _ := field.Str()
	if name == "" {
		return nil
	}
	if class, known := cluster.Resolve(name); known && class.Exact {
		return &class.Value
	}
	return nil
}

// graceOf returns the seconds that a pod asks for to stop in, or nil if they are unknown.
func graceOf(o *lint.Object) *int64 {
	field := o.Spec.Get(k8s.GraceKey)
	switch {
	case templateDecides(o, field):
		return nil
	case field.State() == lint.Absent && o.Custom:
		return nil // the operator has a default of its own
	case field.State() == lint.Absent:
		return new(int64(k8s.DefaultGrace))
	}
	if seconds, ok := field.Int(); ok {
		return new(k8s.AskedGrace(int64(seconds)))
	}
	_, isString := field.Str()
	if beyond32Bits, err := strconv.ParseInt(field.Text(), 0, 64); err == nil && !isString {
		return new(k8s.AskedGrace(beyond32Bits))
	}
	return nil
}

func hasInvalidField(o *lint.Object) bool {
	for _, key := range k8s.PodKeys.Names {
		if o.Spec.Get(key).State() == lint.Invalid {
			return true
		}
	}
	return false
}

func requestOf(o *lint.Object) k8s.Request {
	var request k8s.Request
	if number, ok := o.Spec.Get(k8s.NumberKey).Int(); ok {
		request.Number = &number
	}
	if policy := o.Spec.Get(k8s.PolicyKey); policy.State() == lint.Known {
		request.Policy = policy.Text()
	}
	return request
}

// admit fills in what the API server's admission makes of a pod whose class name is known.
func (l *Ladder) admit(pod *Pod, request k8s.Request, cluster *lint.Cluster) {
	name := *pod.Class
	class, known := cluster.Resolve(name)
	if name == "" {
		pod.DefaultClass = class.Name
	}
	switch {
	case request.Number != nil:
		pod.Source = fromField
	case name != "":
		pod.Source = fromClass
	case pod.DefaultClass != "":
		pod.Source = fromDefault
	default:
		pod.Source = fromNothing
	}

	pod.isUndefined = !known
	if !known && l.cannotExist(name, cluster) {
		pod.Fate = refused
	}
	if !known || !class.Exact {
		return
	}
	if k8s.Admit(request, k8s.Class{Value: class.Value, Policy: class.Policy}).Refused() {
		pod.Fate = refused
		return
	}
	pod.API = &class.Value
}

// cannotExist reports whether a class that is not known is sure to be absent from the cluster.
func (l *Ladder) cannotExist(name string, cluster *lint.Cluster) bool {
	return k8s.IsReserved(name) || (l.Complete && cluster.Missing(name))
}

// kubeletNumber returns the number that the kubelet acts on, given the API server's.
func kubeletNumber(o *lint.Object, admitted *int32) *int32 {
	if o.Static {
		field := o.Spec.Get(k8s.NumberKey)
		if templateDecides(o, field) {
			return nil
		}
		number, _ := field.Int() // without one, a static pod counts as 0
		return &number
	}
	if isMirror(o) {
		return nil // it does not tell what its static pod's file says
	}
	return admitted
}

func policyOf(p *lint.Pass) Policy {
	schedule := p.Object.Spec.Get(k8s.ScheduleKey)
	name := schedule.Get(k8s.ClassKey)
	source := schedule.Get(k8s.SourceKey)
	policy := Policy{entry: entryOf(p.Object, name)}
	wrongSource := !templateDecides(p.Object, source) && source.Text() != k8s.KarmadaSource
	switch {
	case name.State() == lint.Absent || wrongSource:
		policy.Fate = refused
	case policy.Class != nil && name.State() == lint.Known:
		if class, known := p.Cluster.Resolve(name.Text()); known && class.Exact {
			policy.Priority = &class.Value
		}
	}
	return policy
}
