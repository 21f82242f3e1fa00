package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/carrier"
	"github.com/prioritylint/prioritylint/lint/internal/kube"
	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A Role is what an object is to the rules.
type Role int

// The roles.
const (
	PodRole    Role = iota // a Pod, or the pod template of a workload or a custom resource
	ClassRole              // a PriorityClass
	PolicyRole             // a Karmada PropagationPolicy or ClusterPropagationPolicy
	QuotaRole              // a ResourceQuota
)

var roles = [...]Role{kube.PodSpec: PodRole, kube.Class: ClassRole, kube.Policy: PolicyRole, kube.Quota: QuotaRole}

// An Object is one thing for the rules to check. A custom resource gives one for
// each pod spec in it.
type Object struct {
	Ref
	Role Role
	Root Field
	// Spec is the mapping with the fields of interest: the pod spec, the spec of a
	// policy or a quota, or the root of a PriorityClass.
	Spec Field

	// Static is set for a pod that a kubelet reads from disk. Doubtful is set too
	// if hostNetwork and a hostPath are the only signs of that.
	Static, Doubtful bool
	// System is set for a static pod with a system namespace, the label
	// "tier: control-plane" or hostNetwork.
	System bool
	// Custom is set for a pod spec in a resource whose schema is not known.
	Custom bool
	// Fragment is set for a pod with no container image and for a PriorityClass
	// with no value, as in a patch. Mending rules do not see it set.
	Fragment bool
	// Live is set for an object that was read back from a cluster.
	Live bool

	check    *check
	found    kube.Object
	document carrier.Document
	declared bool
	siblings []*Object // the same object in every rendering of its template, this one included
	settled  bool      // the mending rules have run on all siblings
	mended   map[slot]Field
	reports  []*report
	keys     map[text.Address]bool // see has
}

// A slot is a key of a mapping.
type slot struct {
	mapping source.Node
	name    string
}

// String names the object for a message, as in `static pod "etcd"`.
func (o *Object) String() string {
	kind := o.Kind
	if o.Static {
		kind = "static pod"
	}
	if o.Name == "" {
		return "this " + kind
	}
	return fmt.Sprintf("%s %q", kind, o.Name)
}

// Conditional reports whether a field of the object is written only under a
// template's condition. So is all of an object that is merely some other
// document's data, as in Helm values.
func (o *Object) Conditional(f Field) bool {
	if o.document.Conditional || o.document.Definition || o.found.Nested && !o.found.Listed {
		return true
	}
	s := f.spot()
	return s.text.Branch(s.Start) != text.Branch{} || f.IsScalar() && s.text.Branch(f.node().Span().End-1) != text.Branch{}
}

// Metadata returns the metadata beside a pod spec, and the object's own otherwise.
func (o *Object) Metadata() Field {
	if holder, ok := o.Spec.Parent(); ok {
		return holder.Get("metadata")
	}
	return o.Root.Get("metadata")
}

// ClassNames returns the fields in which the object names a class.
func (o *Object) ClassNames() []Field {
	var fields []Field
	switch o.Role {
	case PodRole:
		fields = append(fields, o.Spec.Get("priorityClassName"))
	case PolicyRole:
		fields = append(fields, o.Spec.Get("schedulePriority", "priorityClassName"))
	case QuotaRole:
		for _, expression := range o.Spec.Get("scopeSelector", "matchExpressions").Items() {
			if expression.Get("scopeName").Text() == "PriorityClass" {
				fields = append(fields, expression.Get("values").Items()...)
			}
		}
	case ClassRole:
	}
	return slices.DeleteFunc(fields, func(f Field) bool { return f.State() != Known })
}

// inKubeletDirectory reports whether o is the pod that a kubelet reads from its file.
func (o *Object) inKubeletDirectory() bool {
	return o.check.input.Route == k8s.KubeletDirectory && o.found.Route == k8s.KubeletDirectory && o.found.Bare && !o.found.Nested &&
		!o.document.Later && !o.document.Embedded() && o.Root.Get("metadata", "name").State() == Known
}

// podName returns what makes two static pods the same to a kubelet.
func (o *Object) podName() string { return cmp.Or(o.Namespace, "default") + "/" + o.Name }

func newObject(c *check, d carrier.Document, found kube.Object) *Object {
	o := &Object{Role: roles[found.Shape], Custom: found.Custom, Live: found.Live(), check: c, found: found, document: d}
	metadata := found.Root.Get("metadata")
	name := metadata.Get("name")
	if name.Empty() {
		name = metadata.Get("generateName")
	}
	o.Ref = Ref{Kind: found.Kind, Namespace: display(metadata.Get("namespace")), Name: display(name)}
	o.Root = Field{object: o, entry: source.Entry{Value: found.Root}}
	o.Spec = o.Root
	for _, step := range found.Path {
		o.Spec = o.Spec.step(step.Key, step.Index)
	}
	return o
}

func display(n source.Node) string {
	if n.Empty() {
		return ""
	}
	return n.Display()
}

// step returns a field of a mapping or, if name is "", an item of a list.
func (f Field) step(name string, index int) Field {
	if name != "" {
		return f.Get(name)
	}
	return Field{object: f.object, parent: &f, index: index, entry: source.Entry{Value: f.node().Item(index)}}
}

// mend makes the fields that r is about read as its fix would leave them.
func (o *Object) mend(r *report) {
	if o.mended == nil {
		o.mended = map[slot]Field{}
	}
	put := func(at, f Field) {
		if at.parent != nil && at.parent.node().IsMapping() {
			f.name, f.mendedBy = at.name, r
			o.mended[slot{at.parent.node().Target(), at.name}] = f
		}
	}
	if len(r.Changes) == 0 {
		f := r.At
		f.invalid, f.value = true, nil
		put(r.At, f)
	}
	for _, c := range r.Changes {
		switch c.verb {
		case set:
			f := c.to
			f.value = &c.value
			put(c.to, f)
		case move:
			put(c.from, Field{object: o})
			put(c.to, c.from)
		case drop:
		}
	}
}

// isFragment reports whether the object lacks what every whole one has.
func (o *Object) isFragment() bool {
	if o.Role == ClassRole {
		return o.Root.Get("value").State() == Absent
	}
	if o.document.Partial {
		return true
	}
	containers := o.Spec.node().Get("containers")
	return o.Role == PodRole && !containers.Templated() && !slices.ContainsFunc(containers.Items(), func(c source.Node) bool {
		return c.Templated() || !c.Get("image").Empty()
	})
}
