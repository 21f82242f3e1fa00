package object

import (
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A snippet is where a platform keeps some of a kubelet's settings, or its flags.
type snippet struct {
	platform string
	group    string // part of the API group of the object that holds it; "" for any
	keys     string // the end of the path to it, without the indexes of lists
	shape    Shape
}

var snippets = []snippet{
	{"Talos", "", "machine.kubelet.extraConfig", Kubelet},
	{"kops", "kops", "spec.kubelet", Kubelet},
	{"kops", "kops", "spec.masterKubelet", Kubelet},
	{"kops", "kops", "spec.controlPlaneKubelet", Kubelet},
	{"OpenShift", "openshift.io", "spec.kubeletConfig", Kubelet},
	{"EKS", "node.eks.aws", "spec.kubelet.config", Kubelet},
	{"EKS", "eksctl.io", "kubeletExtraConfig", Kubelet},
	{"EKS", "anywhere.eks", "kubeletConfiguration", Kubelet},
	{"k0s", "k0sproject.io", "workerProfiles.values", Kubelet},

	{"Talos", "", "machine.kubelet.extraArgs", KubeletFlags},
	{"EKS", "node.eks.aws", "spec.kubelet.flags", KubeletFlags},
	{"kubeadm", "", "kubeletExtraArgs", KubeletFlags},
	{"k3s or RKE2", "", "kubelet-arg", KubeletFlags},
	{"k3s or RKE2", "", "kubelet-arg+", KubeletFlags},
}

// findSnippets adds the platforms' snippets in the document.
func (f *finder) findSnippets() {
	if data := f.document.Text.Bytes; !f.shortcuts.On() || text.Has(data, "ubelet") || text.Has(data, "workerProfiles") {
		root := f.document.Root()
		f.snippetsUnder(root, Found{root: root}, "")
	}
}

// snippetsUnder looks under n, which holder.path leads to in an object of an API version.
func (f *finder) snippetsUnder(n source.Node, holder Found, version string) {
	if n.IsAlias() {
		return
	}
	if own := n.Get("apiVersion").Value(); own != "" {
		if k8s.Describes(own) || n.Get("kind").Value() == k8s.KubeletConfiguration {
			return
		}
		version = own
	}
	if s, ok := snippetAt(holder.path, version); ok {
		holder.path = slices.Clone(holder.path)
		holder.Shape = s.shape
		holder.Kind = s.platform
		holder.merged = true
		f.add(holder)
		return
	}
	for i, item := range n.Items() {
		f.snippetsUnder(item, holder.then(step{index: i}), version)
	}
	for _, e := range n.Written() {
		f.snippetsUnder(e.Value, holder.then(step{key: e.Name()}), version)
	}
}

func snippetAt(steps []step, version string) (snippet, bool) {
	if len(steps) == 0 || steps[len(steps)-1].key == "" {
		return snippet{}, false
	}
	for _, s := range snippets {
		if strings.HasSuffix(s.keys, steps[len(steps)-1].key) && strings.Contains(version, s.group) && strings.HasSuffix(dotted(steps), "."+s.keys) {
			return s, true
		}
	}
	return snippet{}, false
}

// dotted returns the keys of a path, each after a dot.
func dotted(steps []step) string {
	var keys strings.Builder
	for _, s := range steps {
		if s.key != "" {
			keys.WriteString("." + s.key)
		}
	}
	return keys.String()
}

// withStaticPodPaths sends to the kubelet each pod that its carrier writes to the
// staticPodPath of a kubelet's settings: those in the same unit, or known ones.
func withStaticPodPaths(all []Found, known string) []Found {
	paths := []string{known}
	for _, found := range all {
		if found.Shape == Kubelet {
			paths = append(paths, found.specNode().Get(k8s.StaticPodPathKey).Display())
		}
	}
	for i, found := range all {
		if !found.Bare || found.Route != k8s.UnknownRoute || !found.Document.Embedded() {
			continue
		}
		if slices.ContainsFunc(paths, func(p string) bool { return ReadsPodsFrom(p, found.Path) }) {
			all[i].Route = k8s.KubeletDirectory
		}
	}
	return all
}

// ReadsPodsFrom reports whether a kubelet with a staticPodPath reads the file at a
// slash-separated path. That may have more before it, as in a copy of a node's files.
func ReadsPodsFrom(staticPodPath, file string) bool {
	if strings.Trim(staticPodPath, "/.") == "" || strings.HasPrefix(path.Base(file), ".") {
		return false
	}
	end := path.Clean("/" + staticPodPath)
	file = path.Clean("/" + file)
	return strings.HasSuffix(path.Dir(file), end) || strings.HasSuffix(file, end)
}
