package k8s

import (
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
)

// KubeletTarget is the target of a kubeadm patch for the kubelet's settings. The
// other targets are static pods.
const KubeletTarget = "kubeletconfiguration"

// KubeadmNamespace is the namespace of kubeadm's static pods. Each has the class
// [NodeCritical] and its number, until a patch says otherwise.
const KubeadmNamespace = "kube-system"

// The types of patches.
const (
	StrategicPatch = "strategic"
	MergePatch     = "merge"
	JSONPatch      = "json"
)

// A PatchName is what the name of a file says to kubeadm.
type PatchName struct {
	Target string
	Type   string // "" if the name has none, which means [StrategicPatch]
}

// templateExtension is what a file has at the end of its name until it is rendered.
const templateExtension = `(?:\.(?:j2|jinja|tpl|tmpl|tftpl|gotmpl|template|erb))?`

var patchName = pattern.Lazy(`^(etcd|kube-apiserver|kube-controller-manager|kube-scheduler|` + KubeletTarget + `)` +
	`[^+]*?(?:\+(strategic|merge|json))?\.(?:yaml|json)` + templateExtension + `$`)

// ParsePatchName reports whether the file at a slash-separated path is named as
// kubeadm wants a patch to be.
func ParsePatchName(file string) (PatchName, bool) {
	name := path.Base(file)
	if !strings.HasPrefix(name, "kube") && !strings.HasPrefix(name, "etcd") {
		return PatchName{}, false // the usual case, which spares the pattern
	}
	match := patchName().FindStringSubmatch(name)
	if match == nil {
		return PatchName{}, false
	}
	return PatchName{Target: match[1], Type: match[2]}, true
}

// dropIn also takes a numbered name for a drop-in's, since a template seldom lies
// in the directory that it is written to.
var dropIn = pattern.Lazy(`(?:\.d/[^/]*|/\d[^/]*)\.conf` + templateExtension + `$`)

// IsDropIn reports whether a kubelet merges the file at a slash-separated path onto
// its settings.
func IsDropIn(file string) bool { return dropIn().MatchString(file) }

// ShutdownFlag is how the flags would start that set a kubelet's shutdown, if there were any.
const ShutdownFlag = "shutdown-grace-period"

// KubeadmBackups starts the names of the directories in which kubeadm keeps what an upgrade replaces.
const KubeadmBackups = "kubeadm-backup-"

// IsPatchDirective reports whether a key of a strategic patch says how it is merged.
func IsPatchDirective(key string) bool {
	name, _, _ := strings.Cut(key, "/")
	return slices.Contains([]string{"$patch", "$retainKeys", "$setElementOrder", "$deleteFromPrimitiveList"}, name)
}
