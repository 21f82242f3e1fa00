package k8s

import "cmp"

// ControlPlaneTier is the value of the label "tier" on the pods of the control plane.
const ControlPlaneTier = "control-plane"

// APIVolumes are the kinds of volume that always refer to an API object.
var APIVolumes = []string{"configMap", "secret", "persistentVolumeClaim", "ephemeral", "csi", "glusterfs", "azureFile"}

// Evidence is what a pod shows of how it is run, in whichever language it is written.
type Evidence struct {
	Route Route
	// Objection says why the pod cannot be inferred to be static, or is "".
	Objection string
	// CalledStatic is set if the program that builds the pod speaks of it as static.
	CalledStatic    bool
	ControlPlane    bool // it has the label
	HostNetwork     bool
	HostPath        bool
	SystemNamespace bool
}

// A Certainty is how sure it is that a pod is static.
type Certainty int

// The degrees of certainty.
const (
	NotStatic Certainty = iota
	Doubtful
	Inferred
	Declared
)

// A Standing says whether a pod is static, and why.
type Standing struct {
	Certainty Certainty
	Reason    string
	// System is set for a static pod that seems to be part of the cluster itself.
	System bool
}

// Static reports whether the pod is taken for a static pod.
func (s Standing) Static() bool { return s.Certainty != NotStatic }

// Weigh is the one test for a static pod.
func (e Evidence) Weigh() Standing {
	static := func(certainty Certainty, reason string) Standing {
		return Standing{certainty, reason, e.SystemNamespace || e.ControlPlane || e.HostNetwork}
	}
	switch {
	case e.Route == KubeletDirectory:
		return static(Declared, "it lies in a kubelet directory, or is written to one")
	case e.Route == DeclaredStatic:
		return static(Declared, "its carrier or --static says so")
	case e.Objection != "":
		return Standing{Reason: e.Objection}
	case e.CalledStatic:
		return static(Inferred, "its program speaks of static pods, and it has no tie to the API server")
	case e.ControlPlane:
		return static(Inferred, `it has the label "tier: control-plane" and no tie to the API server`)
	case e.HostNetwork && e.SystemNamespace:
		return static(Inferred, "it has hostNetwork, a system namespace and no tie to the API server")
	case e.HostNetwork && e.HostPath:
		return static(Doubtful, "it has hostNetwork, a hostPath and no tie to the API server")
	default:
		return Standing{Reason: "it has neither the control-plane label, nor hostNetwork with a system namespace or a hostPath"}
	}
}

// Patched returns the evidence of a pod together with that of a patch to it.
func (e Evidence) Patched(patch Evidence) Evidence {
	e.Objection = cmp.Or(e.Objection, patch.Objection)
	e.ControlPlane = e.ControlPlane || patch.ControlPlane
	e.HostNetwork = e.HostNetwork || patch.HostNetwork
	e.HostPath = e.HostPath || patch.HostPath
	return e
}
