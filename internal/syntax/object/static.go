package object

import (
	"cmp"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// A Certainty is how sure it is that a pod is static.
type Certainty int

// The degrees of certainty.
const (
	NotStatic Certainty = iota
	Doubtful
	Inferred
	Declared
)

// A Verdict says whether a pod is static, and why.
type Verdict struct {
	Certainty Certainty
	Reason    string
	// System is set for a static pod that seems to be part of the cluster itself.
	System bool
}

// Static reports whether the pod is taken for a static pod.
func (v Verdict) Static() bool { return v.Certainty != NotStatic }

// Classify decides whether an object is a static pod, from all its renderings together.
func Classify(renderings []*Object) Verdict {
	if !renderings[0].Bare {
		return Verdict{}
	}
	if renderings[0].IsKubeadmPod() {
		return Verdict{Certainty: Declared, Reason: "it is a patch to one of kubeadm's pods", System: true}
	}
	var all evidence
	for _, o := range renderings {
		all.add(o.evidence())
	}
	var verdict Verdict
	verdict.Certainty, verdict.Reason = all.weigh()
	verdict.System = verdict.Static() && (all.systemNamespace || all.controlPlane || all.hostNetwork)
	return verdict
}

// evidence is what a pod shows of how it is run.
type evidence struct {
	route           k8s.Route
	objection       string // why it cannot be inferred to be static
	controlPlane    bool
	hostNetwork     bool
	hostPath        bool
	systemNamespace bool
}

func (o *Object) evidence() evidence {
	spec := o.Spec.Node()
	e := evidence{
		route:           o.Route,
		objection:       o.objection(),
		controlPlane:    o.Metadata().Node().Get("labels", "tier").Value() == "control-plane",
		hostNetwork:     spec.Get("hostNetwork").True(),
		hostPath:        slices.ContainsFunc(spec.Get("volumes").Items(), isHostPath),
		systemNamespace: k8s.IsSystemNamespace(o.root.Get("metadata", "namespace").Value()),
	}
	// A kubelet does not look into the other objects in its directory.
	if !o.Bare || (o.Nested && o.Route == k8s.KubeletDirectory) {
		e.route = k8s.UnknownRoute
	}
	return e
}

func isHostPath(volume source.Node) bool { return volume.Get("hostPath").Exists() }

// objection returns the reason why a pod is not inferred to be static, or "".
func (o *Object) objection() string {
	switch {
	case !o.Bare:
		return "it is not a bare Pod"
	case o.Route == k8s.ThroughAPI:
		return "it is applied through the API server"
	case o.Nested:
		return "it is an item of another object"
	case o.Live():
		return "it is a live object"
	}
	if key := o.tie(); key != "" {
		return "its " + key + " ties it to the API server"
	}
	containers := o.Spec.Node().Get("containers").Items()
	switch {
	case slices.ContainsFunc(containers, isInteractive):
		return "it is interactive"
	case len(containers) > 0 && !slices.ContainsFunc(containers, doesWork):
		return "it only sleeps"
	default:
		return ""
	}
}

func isInteractive(container source.Node) bool {
	return container.Get("stdin").True() || container.Get("tty").True()
}

func doesWork(container source.Node) bool {
	var words []string
	for _, key := range []string{"command", "args"} {
		for _, word := range container.Get(key).Items() {
			words = append(words, word.Value())
		}
	}
	return !k8s.OnlyWaits(strings.Join(words, " "))
}

// add takes in the evidence from another rendering of the same pod.
func (e *evidence) add(other evidence) {
	if !e.route.Static() {
		e.route = other.route
	}
	e.objection = cmp.Or(e.objection, other.objection)
	e.controlPlane = e.controlPlane || other.controlPlane
	e.hostNetwork = e.hostNetwork || other.hostNetwork
	e.hostPath = e.hostPath || other.hostPath
	e.systemNamespace = e.systemNamespace || other.systemNamespace
}

func (e *evidence) weigh() (Certainty, string) {
	switch {
	case e.route == k8s.KubeletDirectory:
		return Declared, "it lies in a kubelet directory, or is written to one"
	case e.route == k8s.DeclaredStatic:
		return Declared, "its carrier or --static says so"
	case e.objection != "":
		return NotStatic, e.objection
	case e.controlPlane:
		return Inferred, `it has the label "tier: control-plane" and no tie to the API server`
	case e.hostNetwork && e.systemNamespace:
		return Inferred, "it has hostNetwork, a system namespace and no tie to the API server"
	case e.hostNetwork && e.hostPath:
		return Doubtful, "it has hostNetwork, a hostPath and no tie to the API server"
	default:
		return NotStatic, "it has neither the control-plane label, nor hostNetwork with a system namespace or a hostPath"
	}
}
