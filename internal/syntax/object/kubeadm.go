package object

import (
	"cmp"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// PatchDirectory returns the directory of kubeadm's patches that the file at a
// slash-separated path lies under, or "". It is one named "patches", or like one of
// those that a configuration names.
func PatchDirectory(file string, named []string) string {
	for dir := path.Dir(file); dir != path.Dir(dir); dir = path.Dir(dir) {
		name := path.Base(dir)
		if name == "patches" || slices.ContainsFunc(named, func(other string) bool { return path.Base(other) == name }) {
			return dir
		}
	}
	return ""
}

// PatchDirectories returns the values of patches.directory in a unit, at any depth.
func PatchDirectories(reading *carrier.Reading) []string {
	var dirs []string
	var search func(source.Node)
	search = func(n source.Node) {
		if n.IsAlias() {
			return
		}
		if dir := n.Get("patches", "directory").Display(); dir != "" {
			dirs = append(dirs, strings.TrimSuffix(dir, "/"))
		}
		for _, item := range n.Items() {
			search(item)
		}
		for _, e := range n.Written() {
			search(e.Value)
		}
	}
	for _, document := range reading.Documents {
		search(document.Root())
	}
	return dirs
}

// kubeadmPatch returns the name of a document that is one of kubeadm's patches.
func (s *search) kubeadmPatch(d carrier.Document) (k8s.PatchName, bool) {
	file := s.pathOf(d)
	name, hasForm := k8s.ParsePatchName(file)
	root := d.Root()
	canPatch := root.IsMapping() || root.IsJSONPatch()
	if !hasForm || !canPatch || d.Route != k8s.UnknownRoute || d.Definition {
		return name, false
	}
	switch {
	case !d.Embedded() && s.Patch == NoPatch:
		return name, false
	case name.Type != "" || looksLikePatch(root, name):
		return name, true
	case d.Embedded():
		dirs := s.patchDirectories.Get(func() []string { return PatchDirectories(s.reading) })
		return name, PatchDirectory(file, dirs) != ""
	default:
		return name, s.Patch == InPatchDirectory
	}
}

// looksLikePatch tells a patch that has no kind from other YAML of such a name,
// such as etcd's own configuration or Ansible's variables.
func looksLikePatch(root source.Node, name k8s.PatchName) bool {
	if root.LookupFold("kind").Exists() {
		return false
	}
	return name.Target.Kind == k8s.KubeletConfiguration || !slices.ContainsFunc(root.Written(), func(e source.Entry) bool {
		return !slices.Contains([]string{"apiVersion", "metadata", "spec"}, e.Name())
	})
}

// addKubeadmPatch adds a patch to the object that its name says, and returns it.
func (f *finder) addKubeadmPatch(root source.Node, name k8s.PatchName) *Found {
	patch := patchAt(f.document, root, name.Target.Kind)
	patch.Kubeadm = name
	if name.Target.Kind == k8s.Pod {
		patch.Route = k8s.DeclaredStatic
	}
	f.add(patch)
	return &f.found[len(f.found)-1]
}

// findKubesprayPatches adds the patches in Kubespray's variables that kubeadm applies.
func (f *finder) findKubesprayPatches() {
	for file, patch := range KubesprayPatches(f.document.Root()) {
		if name, ok := k8s.ParsePatchName(file); ok && f.firstVisit(patch) {
			found := f.addKubeadmPatch(patch, name)
			found.Path = file
			found.inVariables = true
		}
	}
}

// KubesprayPatches yields the patches in Kubespray's variables, each with the path that it is written to.
func KubesprayPatches(root source.Node) iter.Seq2[string, source.Node] {
	return func(yield func(string, source.Node) bool) {
		// An inventory has them among the variables of all hosts.
		for _, list := range []source.Node{root.Get(k8s.KubesprayPatches), root.Get("all", "vars", k8s.KubesprayPatches)} {
			for i, item := range list.Items() {
				target, patchType, patch := item.Get("target"), item.Get("type"), item.Get("patch")
				if target.Templated() || patchType.Templated() || (!patch.IsMapping() && !patch.IsJSONPatch()) {
					continue
				}
				file := fmt.Sprintf("%s%d+%s.yaml", target.Value(), i, cmp.Or(patchType.Value(), k8s.StrategicPatch))
				if !yield(path.Join(k8s.PatchDirectory, file), patch) {
					return
				}
			}
		}
	}
}

// IsCarried reports whether the object is written to a file other than the one that it stands in.
func (f Found) IsCarried() bool { return f.Document.Embedded() || f.inVariables }

// IsKubeadmPatch reports whether the object is a patch to one of kubeadm's static pods or add-ons.
func (f Found) IsKubeadmPatch() bool { return f.Kubeadm.Target.Name != "" }

// PatchedPriority returns a priority field that a document sets if it is taken for a patch to a pod or a workload.
func PatchedPriority(root source.Node) source.Entry {
	if root.IsJSONPatch() {
		root = root.Graft()
	}
	for _, spec := range []source.Node{root.Get("spec"), root.Get("spec", "template", "spec")} {
		for _, key := range k8s.PodKeys.Names {
			if field := spec.Lookup(key); field.Exists() {
				return field
			}
		}
	}
	return source.Entry{}
}
