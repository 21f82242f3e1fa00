package k8s

import (
	"slices"
	"strings"
)

// The classes that exist without being defined.
const (
	NodeCritical    = "system-node-critical"
	ClusterCritical = "system-cluster-critical"
	// UserCritical exists only on OpenShift.
	UserCritical = "openshift-user-critical"
)

// Their values, and the highest that any other class may have.
const (
	NodeCriticalValue    = 2_000_001_000
	ClusterCriticalValue = 2_000_000_000
	HighestUserValue     = 1_000_000_000
)

// SystemClasses are the classes that every cluster has.
var SystemClasses = []string{NodeCritical, ClusterCritical}

// The platforms that have conventions of their own.
const (
	OpenShift = "openshift"
	GKE       = "gke"
)

// Profiles are the platforms that a user may name.
var Profiles = []string{OpenShift, GKE}

// A Class is the part of a PriorityClass that admission gives to a pod.
type Class struct {
	Value  int32
	Policy string
}

// NoClass is what a pod gets that names no class, where there is no default.
var NoClass = Class{Policy: PreemptLower}

// BuiltIn returns a class that every cluster has, or that one of the platforms has.
func BuiltIn(name string, profiles []string) (Class, bool) {
	switch {
	case name == NodeCritical:
		return Class{NodeCriticalValue, PreemptLower}, true
	case name == ClusterCritical:
		return Class{ClusterCriticalValue, PreemptLower}, true
	case name == UserCritical && slices.Contains(profiles, OpenShift):
		return Class{HighestUserValue, PreemptLower}, true
	default:
		return Class{}, false
	}
}

// IsSystemClass reports whether name is one of [SystemClasses].
func IsSystemClass(name string) bool { return slices.Contains(SystemClasses, name) }

// IsReserved reports whether name has the prefix that only system classes may have.
func IsReserved(name string) bool { return strings.HasPrefix(name, "system-") }

// SystemClassOf returns the system class that has a value.
func SystemClassOf(value int32) (name string, ok bool) {
	switch value {
	case NodeCriticalValue:
		return NodeCritical, true
	case ClusterCriticalValue:
		return ClusterCritical, true
	default:
		return "", false
	}
}

// SystemNamespace holds the pods of Kubernetes itself.
const SystemNamespace = "kube-system"

// IsSystemNamespace reports whether a namespace holds parts of the cluster itself.
func IsSystemNamespace(namespace string) bool {
	return namespace == SystemNamespace || strings.HasPrefix(namespace, "openshift-")
}
