package source

import (
	"slices"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// Shared reports whether n is part of anchored text with more than one use, so
// that editing it for one user would change another.
func (n Node) Shared() bool {
	d := n.doc
	if d == nil || !d.anchors {
		return false
	}
	if d.shared == nil {
		d.findShared()
	}
	return d.shared[n.y]
}

func (d *Document) findShared() {
	uses := map[*yaml.Node]int{}
	visit(d.root, func(y *yaml.Node) bool {
		if y.Kind == yaml.AliasNode {
			uses[y.Alias]++
		} else if y.Anchor != "" {
			uses[y]++
		}
		return true
	})
	// A block parked under a key like "x-defaults" exists only to be referred to.
	for _, e := range d.Root().Written() {
		if e.Value.y.Anchor != "" && !slices.Contains([]string{"spec", "metadata", "template", "items", "pod"}, e.Name()) {
			uses[e.Value.y]--
		}
	}

	d.shared = map[*yaml.Node]bool{}
	var share func(*yaml.Node) bool
	share = func(y *yaml.Node) bool {
		fresh := !d.shared[y]
		if d.shared[y] = true; fresh && y.Kind == yaml.AliasNode {
			visit(y.Alias, share)
		}
		return fresh
	}
	for y, count := range uses {
		if count > 1 {
			visit(y, share)
		}
	}
}

// visit calls f for y and, while f returns true, for what is written under it.
func visit(y *yaml.Node, f func(*yaml.Node) bool) {
	if f(y) {
		for _, child := range y.Content {
			visit(child, f)
		}
	}
}
