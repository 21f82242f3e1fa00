package object

import (
	"cmp"
	"slices"

	"github.com/prioritylint/prioritylint/lint/internal/source"
)

// tie returns a key for which the pod needs an API server, or "".
func tie(metadata, spec source.Node) string {
	return cmp.Or(
		firstSet([]source.Node{spec}, "serviceAccountName", "serviceAccount", "nodeName", "imagePullSecrets", "resourceClaims"),
		firstSet([]source.Node{metadata}, "generateName", "ownerReferences"),
		firstSet([]source.Node{metadata.Get("annotations")}, "helm.sh/hook"),
		firstSet(spec.Get("volumes").Items(), "configMap", "secret", "persistentVolumeClaim", "projected", "ephemeral"),
		firstSet(environment(spec), "configMapKeyRef", "secretKeyRef", "configMapRef", "secretRef"),
	)
}

// firstSet returns the first of the keys that one of the mappings sets, or "".
func firstSet(mappings []source.Node, keys ...string) string {
	for _, mapping := range mappings {
		for _, key := range keys {
			if !mapping.Get(key).Empty() {
				return key
			}
		}
	}
	return ""
}

// environment returns the mappings that say where the containers' variables come from.
func environment(spec source.Node) []source.Node {
	// Many containers may be aliases of one, so each list is read once.
	seen := map[source.Node]bool{}
	unseenItems := func(list source.Node) []source.Node {
		if seen[list.Target()] {
			return nil
		}
		seen[list.Target()] = true
		return list.Items()
	}
	var sources []source.Node
	for _, container := range slices.Concat(spec.Get("containers").Items(), spec.Get("initContainers").Items()) {
		sources = append(sources, unseenItems(container.Get("envFrom"))...)
		for _, variable := range unseenItems(container.Get("env")) {
			if from := variable.Get("valueFrom"); from.Exists() {
				sources = append(sources, from)
			}
		}
	}
	return sources
}
