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

// objectKeys are the top-level keys whose values are part of the object. A block
// under any other, such as "x-defaults", exists only to be referred to.
var objectKeys = []string{"spec", "metadata", "template", "items", "pod"}

// findShared marks all that lies under an anchor with several uses.
func (d *Document) findShared() {
	d.shared = map[*yaml.Node]bool{}
	for anchored, uses := range d.countUses() {
		if uses > 1 {
			visit(anchored, d.share)
		}
	}
}

// countUses returns how often each anchored node counts in the object.
func (d *Document) countUses() map[*yaml.Node]int {
	uses := map[*yaml.Node]int{}
	visit(d.root, func(y *yaml.Node) bool {
		if y.Kind == yaml.AliasNode {
			uses[y.Alias]++
		} else if y.Anchor != "" {
			uses[y]++
		}
		return true
	})
	for _, e := range d.Root().Written() {
		if e.Value.y.Anchor != "" && !slices.Contains(objectKeys, e.Name()) {
			uses[e.Value.y]--
		}
	}
	return uses
}

// share marks y and all that it refers to, and reports whether y was unmarked.
func (d *Document) share(y *yaml.Node) bool {
	if d.shared[y] {
		return false
	}
	d.shared[y] = true
	if y.Kind == yaml.AliasNode {
		visit(y.Alias, d.share)
	}
	return true
}

// visit calls f for y and, while f returns true, for what is written under it.
func visit(y *yaml.Node, f func(*yaml.Node) bool) {
	if f(y) {
		for _, child := range y.Content {
			visit(child, f)
		}
	}
}
