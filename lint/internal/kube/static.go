package kube

import (
	"cmp"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/source"
)

// Evidence is what a pod shows of how it is run.
type Evidence struct {
	route           k8s.Route
	barred          string // why it cannot be inferred to be static
	controlPlane    bool
	hostNetwork     bool
	hostPath        bool
	systemNamespace bool
}

// Evidence examines a pod, given its metadata and its spec.
func (o Object) Evidence(metadata, spec source.Node) Evidence {
	namespace := o.Root.Get("metadata", "namespace").Value()
	e := Evidence{
		route:           o.Route,
		barred:          tie(metadata, spec),
		controlPlane:    metadata.Get("labels", "tier").Value() == "control-plane",
		hostNetwork:     spec.Get("hostNetwork").True(),
		hostPath:        slices.ContainsFunc(spec.Get("volumes").Items(), func(v source.Node) bool { return v.Get("hostPath").Exists() }),
		systemNamespace: namespace == "kube-system" || strings.HasPrefix(namespace, "openshift-"),
	}
	switch {
	case !o.Bare:
		e.route, e.barred = k8s.UnknownRoute, "it is not a bare Pod"
	case o.Route == k8s.ThroughAPI:
		e.barred = "it is applied through the API server"
	case o.Nested:
		e.barred = "it is an item of another object"
		if o.Route == k8s.KubeletDirectory {
			e.route = k8s.UnknownRoute
		}
	case o.Live():
		e.barred = "it is a live object"
	}
	return e
}

// Live reports whether the object was read back from a cluster.
func (o Object) Live() bool {
	return !o.Root.Get("metadata", "uid").Empty() && !o.Root.Get("status").Empty()
}

// tie names something that the pod needs an API server for, or returns "".
func tie(metadata, spec source.Node) string {
	holders := []struct {
		nodes []source.Node
		keys  []string
	}{
		{[]source.Node{spec}, []string{"serviceAccountName", "serviceAccount", "nodeName", "imagePullSecrets", "resourceClaims"}},
		{[]source.Node{metadata}, []string{"generateName", "ownerReferences"}},
		{[]source.Node{metadata.Get("annotations")}, []string{"helm.sh/hook"}},
		{spec.Get("volumes").Items(), []string{"configMap", "secret", "persistentVolumeClaim", "projected", "ephemeral"}},
		{environment(spec), []string{"configMapKeyRef", "secretKeyRef", "configMapRef", "secretRef"}},
	}
	for _, h := range holders {
		for _, n := range h.nodes {
			for _, key := range h.keys {
				if !n.Get(key).Empty() {
					return "its " + key + " ties it to the API server"
				}
			}
		}
	}
	return ""
}

// environment returns the mappings that say where the containers' variables come from.
func environment(spec source.Node) (sources []source.Node) {
	seen := map[source.Node]bool{}
	items := func(list source.Node) []source.Node {
		if seen[list.Target()] {
			return nil
		}
		seen[list.Target()] = true
		return list.Items()
	}
	for _, container := range slices.Concat(spec.Get("containers").Items(), spec.Get("initContainers").Items()) {
		sources = append(sources, items(container.Get("envFrom"))...)
		for _, variable := range items(container.Get("env")) {
			if from := variable.Get("valueFrom"); from.Exists() {
				sources = append(sources, from)
			}
		}
	}
	return sources
}

// Add takes in the evidence from another rendering of the same pod.
func (e *Evidence) Add(other Evidence) {
	if !e.route.Static() {
		e.route = other.route
	}
	e.barred = cmp.Or(e.barred, other.barred)
	e.controlPlane = e.controlPlane || other.controlPlane
	e.hostNetwork = e.hostNetwork || other.hostNetwork
	e.hostPath = e.hostPath || other.hostPath
	e.systemNamespace = e.systemNamespace || other.systemNamespace
}

// A Certainty is how sure it is that a pod is static.
type Certainty int

// The degrees of certainty.
const (
	NotStatic Certainty = iota
	Possible
	Inferred
	Declared
)

// Judge says whether the pod is static, and why.
func (e Evidence) Judge() (Certainty, string) {
	switch {
	case e.route == k8s.KubeletDirectory:
		return Declared, "it lies in a kubelet directory, or is written to one"
	case e.route == k8s.DeclaredStatic:
		return Declared, "its carrier or --static says so"
	case e.barred != "":
		return NotStatic, e.barred
	case e.controlPlane:
		return Inferred, `it has the label "tier: control-plane" and no tie to the API server`
	case e.hostNetwork && e.systemNamespace:
		return Inferred, "it has hostNetwork, a system namespace and no tie to the API server"
	case e.hostNetwork && e.hostPath:
		return Possible, "it has hostNetwork, a hostPath and no tie to the API server"
	default:
		return NotStatic, "it has neither the control-plane label, nor hostNetwork with a system namespace or a hostPath"
	}
}

// System reports whether the pod seems to be part of the cluster itself.
func (e Evidence) System() bool { return e.systemNamespace || e.controlPlane || e.hostNetwork }
