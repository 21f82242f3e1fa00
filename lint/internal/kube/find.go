// Package kube finds the Kubernetes objects in a document, and gathers the
// evidence on whether a pod is static.
package kube

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/carrier"
	"github.com/prioritylint/prioritylint/lint/internal/skim"
	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A Shape is the sort of thing that an object is to the rules.
type Shape int

// The shapes.
const (
	PodSpec Shape = iota
	Class
	Policy
	Quota
)

// An Object is one thing to check. A custom resource gives one for each pod
// spec in it.
type Object struct {
	Shape Shape
	Kind  string
	Root  source.Node
	// Path leads from Root to the mapping with the fields of interest. Where it
	// is empty, that mapping is Root. The mapping need not exist.
	Path []Step
	// Custom is set for a pod spec whose surroundings have no known schema.
	Custom bool
	// Bare is set for a Pod, and for what a carrier turns into one.
	Bare bool
	// Nested is set for an item of a List, or of some other object.
	Nested bool
	// Listed is set for an item of a List.
	Listed bool
	Route  k8s.Route
}

// A Step is a key of a mapping or, if Key is "", an index into a list.
type Step struct {
	Key   string
	Index int
}

func keys(names ...string) []Step {
	steps := make([]Step, len(names))
	for i, name := range names {
		steps[i].Key = name
	}
	return steps
}

// Find returns the objects in a document.
func Find(d carrier.Document) []Object {
	f := finder{route: d.Route}
	switch root := d.Root(); {
	case d.List != "" && root.IsList():
		f.items(root, d.List)
	case d.List != "":
		f.object(root, Object{Kind: strings.TrimSuffix(d.List, "List"), Nested: true, Listed: true})
	case d.Definition && root.Get("containers").IsList():
		f.add(Object{Kind: "PodSpec", Root: root, Custom: true})
	case d.Definition && root.Get("spec", "containers").IsList() && !root.LookupFold("kind").Exists():
		f.add(Object{Kind: "PodTemplate", Root: root, Path: keys("spec"), Custom: true})
	default:
		f.object(root, Object{})
	}
	return f.found
}

type finder struct {
	route k8s.Route
	found []Object
	seen  map[source.Node]bool // anchored nodes, which many aliases may lead to
}

func (f *finder) add(o Object) {
	if o.Route == k8s.UnknownRoute {
		o.Route = f.route
	}
	f.found = append(f.found, o)
}

func (f *finder) first(n source.Node) bool {
	if n.Anchor() == "" {
		return true
	}
	if f.seen == nil {
		f.seen = map[source.Node]bool{}
	}
	seen := f.seen[n.Target()]
	f.seen[n.Target()] = true
	return !seen
}

func (f *finder) items(list source.Node, listKind string) {
	for _, item := range list.Items() {
		if f.first(item) {
			f.object(item, Object{Kind: strings.TrimSuffix(listKind, "List"), Nested: true, Listed: true})
		}
	}
}

// workloadGroups are the API groups of the built-in workloads.
var workloadGroups = []string{"", "apps", "batch", "extensions", "apps.openshift.io"}

// object adds what root is or holds. The argument o has what its place implies.
func (f *finder) object(root source.Node, o Object) {
	// These two keys alone are matched in any case.
	kind, version := root.LookupFold("kind").Value, root.LookupFold("apiVersion").Value
	if o.Root = root; !kind.Empty() {
		o.Kind = kind.Display()
	}
	group, _, grouped := strings.Cut(version.Value(), "/")
	in := func(groups ...string) bool {
		if !grouped {
			return version.Empty() || version.Templated() || slices.Contains(groups, "")
		}
		return slices.Contains(groups, group) || strings.Contains(group, text.Filler)
	}
	switch {
	case k8s.Describes(root.Get("apiVersion").Value()):
	case strings.HasSuffix(o.Kind, "List") && root.Get("items").IsList():
		f.items(root.Get("items"), o.Kind)
	case skim.Kind(o.Kind) != 0 && !isManifest(root, version):
		f.search(root, o)
	case o.Kind == "Pod" && in(""):
		o.Bare, o.Path = true, keys("spec")
		f.add(o)
	case o.Kind == "YurtStaticSet":
		o.Bare, o.Route, o.Path = true, k8s.DeclaredStatic, keys("spec", "template", "spec")
		f.add(o)
	case o.Kind == "KubeStaticPodConfig":
		f.staticPods(root.Get("pod"))
	case skim.Kind(o.Kind) == skim.Workload && in(workloadGroups...):
		o.Path = podSpecPath(o.Kind)
		f.add(o)
	case kind.Templated() && group == "apps" && root.Get("spec", "template").IsMapping():
		o.Path = podSpecPath("Deployment") // a chart that lets its user choose the kind
		f.add(o)
	case o.Kind == "PriorityClass" && in("scheduling.k8s.io"):
		o.Shape = Class
		f.add(o)
	case o.Kind == "ResourceQuota" && in(""):
		o.Shape, o.Path = Quota, keys("spec")
		f.add(o)
	case skim.Kind(o.Kind) == skim.Policy && in("policy.karmada.io"):
		o.Shape, o.Path = Policy, keys("spec")
		f.add(o)
	case root.Get("machine", "pods").IsList():
		f.staticPods(root.Get("machine", "pods"))
	default:
		o.Custom = !kind.Empty() && !version.Empty()
		f.search(root, o)
	}
}

// staticPods adds a pod, or a list of pods, that Talos hands to its kubelet.
func (f *finder) staticPods(n source.Node) {
	pods := n.Items()
	if n.IsMapping() {
		pods = []source.Node{n}
	}
	for _, pod := range pods {
		if f.first(pod) {
			f.object(pod, Object{Kind: "Pod", Route: k8s.DeclaredStatic})
		}
	}
}

// isManifest tells an object from Helm values that choose a kind, and so have a
// "kind" or even an "apiVersion" among their other settings.
func isManifest(root, version source.Node) bool {
	spec, metadata := root.Get("spec"), root.Get("metadata").Exists()
	switch {
	case spec.Get("containers").Exists(), spec.Get("template", "spec").Exists():
		return true
	case version.Empty():
		return metadata && (spec.Exists() || root.Get("value").Exists())
	default:
		return metadata || spec.Exists() || root.Get("pod").Exists()
	}
}

func podSpecPath(kind string) []Step {
	switch kind {
	case "CronJob":
		return keys("spec", "jobTemplate", "spec", "template", "spec")
	case "PodTemplate":
		return keys("template", "spec")
	default:
		return keys("spec", "template", "spec")
	}
}

// helmValues are the keys under which custom resources keep a chart's values.
var helmValues = []string{"values", "valuesObject", "valuesInline"}

// search looks under n, which o.Path leads to, for whole objects and, in a
// custom resource, for pod specs.
func (f *finder) search(n source.Node, o Object) {
	visit := func(child source.Node, step Step) {
		if child.IsScalar() || !f.first(child) {
			return
		}
		inner := o
		inner.Custom = o.Custom && !slices.Contains(helmValues, step.Key)
		inner.Path = append(o.Path, step) //nolint:gocritic // The path is cloned where it is kept.
		switch containers := child.Get("containers"); {
		case strings.HasPrefix(child.Get("path").Value(), "/machine/pods"): // a JSON patch for Talos
			f.staticPods(child.Get("value"))
		case child.Get("apiVersion").IsScalar() && child.Get("kind").IsScalar():
			f.object(child, Object{Nested: true})
		case o.Custom && step.Key == "spec" && (containers.IsList() || containers.Templated()):
			inner.Path = slices.Clone(inner.Path)
			f.add(inner)
		default:
			f.search(child, inner)
		}
	}
	for i, item := range n.Items() {
		visit(item, Step{Index: i})
	}
	for _, e := range n.Written() {
		switch {
		case e.IsMerge():
			if f.first(e.Value) {
				f.search(e.Value, o)
			}
		case e.Name() != "" && (len(o.Path) > 0 || e.Name() != "status"):
			visit(e.Value, Step{Key: e.Name()})
		}
	}
}
