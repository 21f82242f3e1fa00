package object

import (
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
	return name.Target == k8s.KubeletTarget || !slices.ContainsFunc(root.Written(), func(e source.Entry) bool {
		return !slices.Contains([]string{"apiVersion", "metadata", "spec"}, e.Name())
	})
}

// addKubeadmPatch adds the document as a patch to the object that its name says.
func (f *finder) addKubeadmPatch(name k8s.PatchName) {
	patch := AsPatch(f.document, k8s.KubeletConfiguration)
	if name.Target != k8s.KubeletTarget {
		patch = AsPatch(f.document, k8s.Pod)
		patch.Route = k8s.DeclaredStatic
	}
	patch.Kubeadm = name
	f.add(patch)
}

// IsKubeadmPod reports whether the object is a patch to one of kubeadm's static pods.
func (f Found) IsKubeadmPod() bool { return f.Kubeadm.Target != "" && f.Shape == PodSpec }
