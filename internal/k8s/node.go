package k8s

import (
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
)

// The usual places of a node's settings, below its root.
var (
	ConfigurationFiles = []string{"/var/lib/kubelet/config.yaml", "/etc/kubernetes/kubelet-config.yaml", "/etc/kubernetes/kubelet.yaml"}
	DropInDirectories  = []string{
		"/etc/kubernetes/kubelet.conf.d",
		"/var/lib/rancher/k3s/agent/etc/kubelet.conf.d",
		"/var/lib/rancher/rke2/agent/etc/kubelet.conf.d",
	}
	// LogindDirectories are in the order in which a file hides those of the same name.
	LogindDirectories = []string{"/etc/systemd/logind.conf.d", "/run/systemd/logind.conf.d", "/usr/lib/systemd/logind.conf.d"}
)

// PatchDirectory is where a node usually has kubeadm's patches.
const PatchDirectory = "/etc/kubernetes/patches"

// landmarks are the places that show where a node's root is.
var landmarks = slices.Concat(ConfigurationFiles, DropInDirectories, LogindDirectories, []string{
	"/etc/kubernetes/manifests",
	"/var/lib/rancher/k3s/agent/pod-manifests",
	"/var/lib/rancher/rke2/agent/pod-manifests",
	PatchDirectory,
})

// NodeRoot returns what comes before a usual place in a slash-separated path, which is "" on the node itself.
// It reports false for a path at no such place.
func NodeRoot(file string) (string, bool) {
	for _, landmark := range landmarks {
		if at := strings.LastIndex(file, landmark); at >= 0 && (len(file) == at+len(landmark) || file[at+len(landmark)] == '/') {
			return file[:at], true
		}
	}
	return "", false
}

// dropIn also takes a numbered name for a drop-in's, since a template seldom lies
// in the directory that it is written to.
var dropIn = pattern.Lazy(`(?:\.d/.*|/\d[^/]*)\.conf` + templateExtension + `$`)

// IsDropIn reports whether a kubelet would merge the file at a slash-separated path onto its settings.
func IsDropIn(file string) bool { return strings.Contains(file, ".conf") && dropIn().MatchString(file) }

// IsPassedOverDropIn reports whether a file lies among a kubelet's drop-ins, and is none by its name.
func IsPassedOverDropIn(file string) bool {
	return strings.Contains(file, "/kubelet.conf.d/") && !IsDropIn(file) && !IsTemplateName(file)
}

// HoldsSettings reports whether a slash-separated path is one of the usual places of a kubelet's settings.
func HoldsSettings(file string) bool {
	if !strings.Contains(file, "kubelet") {
		return false // the usual case
	}
	isAt := func(place string) bool { return strings.HasSuffix(file, place) }
	return slices.ContainsFunc(ConfigurationFiles, isAt) || (strings.Contains(file, "/kubelet.conf.d/") && IsDropIn(file))
}

// IsDefaultsDropIn reports whether a drop-in is the one that k3s or RKE2 has in place of a configuration.
func IsDefaultsDropIn(file string) bool {
	return slices.Contains([]string{"00-k3s-defaults.conf", "00-rke2-defaults.conf"}, path.Base(file))
}

// IsRancherConfiguration reports whether a slash-separated path is that of the configuration of k3s or RKE2.
func IsRancherConfiguration(file string) bool {
	return strings.HasSuffix(file, "/rancher/k3s/config.yaml") || strings.HasSuffix(file, "/rancher/rke2/config.yaml")
}
