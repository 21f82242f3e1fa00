package chart

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// A wrongParent is a mapping of a workload, other than its pod spec, that holds the field.
type wrongParent struct {
	key     string // "" for the top level
	isPlain bool   // it is a container or a securityContext, or lies around the pod spec
}

// lostUnder returns the mapping that holds a workload's field, if that is not its pod spec.
func lostUnder(f field) (wrongParent, bool) {
	kind := k8s.KindOf(f.kind())
	ancestors, complete := f.ancestors()
	if !complete || (kind.Category != k8s.Workloads && kind.Category != k8s.Pods) {
		return wrongParent{}, false
	}
	var keys keyPath
	for _, ancestor := range ancestors {
		if ancestor.content != "" {
			keys = append(keys, ancestor.key())
		}
	}
	parent := keys.last()
	isFreeForm := parent == "labels" || parent == "annotations" || parent == "matchLabels"
	isUnknown := strings.ContainsAny(keys.String(), someText+someValue+someYAML+`"'`)
	if slices.Equal(keys, kind.Spec) || isFreeForm || isUnknown {
		return wrongParent{}, false
	}
	isInsideSpec := keyPath(kind.Spec).mayLeadTo(keys)
	isPlain := !isInsideSpec || parent == "securityContext" || slices.Contains(k8s.ContainerLists, parent)
	return wrongParent{parent, isPlain}, true
}
