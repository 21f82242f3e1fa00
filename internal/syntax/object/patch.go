package object

import (
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// AsPatch returns a document, which may be a JSON patch, as a patch to an object of a kind.
func AsPatch(d carrier.Document, kind string) Found { return patchAt(d, d.Root(), kind) }

func patchAt(d carrier.Document, root source.Node, kind string) Found {
	patch := Found{Document: d, Kind: kind, merged: true, root: root}
	if root.IsJSONPatch() {
		patch.root = root.Graft()
		patch.Operations = root
	}
	return patch.as(k8s.KindOf(kind))
}

// addJSONPatch adds the document as a patch to an object of a kind, which is "" if it
// is not known. It returns the mapping that the patch merges in.
func (f *finder) addJSONPatch(kind string) source.Node {
	patch := AsPatch(f.document, kind)
	// A target may give only a name. No other built-in kind has these at its top.
	if _, hasValue := patch.root.Get(k8s.ValueKey).Scalar().Int(); kind == "" && f.document.IsPatch && (hasValue || patch.root.Get(k8s.DefaultKey).Exists()) {
		return f.addJSONPatch(k8s.PriorityClass)
	}
	switch k8s.KindOf(kind).Category {
	case k8s.Pods, k8s.Workloads, k8s.Classes, k8s.Policies:
		patch.Bare = false // what it patches is applied through the API
		f.add(patch)
	default:
		patch.Kind = "JSON patch"
		patch.Custom = true
		f.addPodTemplates(patch.root, patch)
	}
	return patch.root
}

// addPodTemplates adds the specs of the pod templates under n, which found.path leads to.
func (f *finder) addPodTemplates(n source.Node, found Found) {
	if n.IsAlias() {
		return
	}
	for _, e := range n.Written() {
		inner := found.then(step{key: e.Name()})
		if e.Name() == "template" && e.Value.Get("spec").IsMapping() && !e.Value.Get("spec", "template").Exists() {
			inner.path = slices.Clone(inner.then(step{key: "spec"}).path)
			f.add(inner)
		} else {
			f.addPodTemplates(e.Value, inner)
		}
	}
}

// Deletes reports whether the object is a strategic patch that deletes its target.
func (o *Object) Deletes() bool { return directive(o.root) == "delete" }

// directive returns the value of "$patch" in a mapping of a strategic patch, or "".
func directive(mapping source.Node) string {
	for _, e := range mapping.Written() {
		// The key looks like a shell's variable, and so may be masked.
		if value := e.Value.Value(); (value == "replace" || value == "delete") && e.Key.Display() == "$patch" {
			return value
		}
	}
	return ""
}

// Merged returns the mapping that a patch merges in.
func (f Found) Merged() source.Node { return f.root }
