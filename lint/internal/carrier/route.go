package carrier

import (
	"path"
	"slices"
	"strings"
)

// A Route is the way by which a document is known to reach a node.
type Route int

// The routes.
const (
	Unknown   Route = iota
	Directory       // it lies in a kubelet's manifest directory, or is written there
	Declared        // the user or its carrier says that it is a static pod
	API             // it is applied through the API server
)

// Static reports whether a Pod that takes the route is a static pod.
func (r Route) Static() bool { return r == Directory || r == Declared }

var (
	kubeletDirectories = []string{"/etc/kubernetes/manifests", "/etc/kubernetes/static-pods", "/etc/kubelet.d", "/agent/pod-manifests"}
	applyDirectories   = []string{"/server/manifests", "/srv/kubernetes/manifests"}
)

// RouteOf returns the route of a file that lies at a slash-separated path.
func RouteOf(file string) Route {
	directory, name := path.Split(file)
	directory = path.Clean("/" + directory)
	switch {
	case slices.ContainsFunc(kubeletDirectories, func(d string) bool { return strings.HasSuffix(directory, d) }) && !strings.HasPrefix(name, "."):
		return Directory
	case slices.ContainsFunc(applyDirectories, func(d string) bool { return strings.Contains(directory+"/", d+"/") }):
		return API
	default:
		return Unknown
	}
}
