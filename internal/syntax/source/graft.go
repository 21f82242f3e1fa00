package source

import (
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// IsJSONPatch reports whether n is a list of operations, as RFC 6902 has them.
func (n Node) IsJSONPatch() bool {
	operations := n.Items()
	return len(operations) > 0 && !slices.ContainsFunc(operations, func(operation Node) bool {
		return !operation.Get("op").IsScalar() || !strings.HasPrefix(operation.Get("path").Value(), "/")
	})
}

// Graft returns the mapping that a JSON patch would be if it were written as a merge
// patch. It has each value under the keys of its path, and null for what is removed.
// The values are the patch's own nodes. The keys are not written anywhere, and lie
// at the paths that they come from.
func (n Node) Graft() Node {
	if n.doc.grafted == nil {
		n.doc.grafted = map[*yaml.Node]Node{}
	}
	g := grafter{doc: n.doc}
	root := g.at(n.Item(0), yaml.Node{Kind: yaml.MappingNode})
	for _, operation := range n.Items() {
		path := operation.Get("path")
		null := g.at(operation, yaml.Node{Kind: yaml.ScalarNode, Value: "null"})
		unknown := g.at(operation, yaml.Node{Kind: yaml.ScalarNode, Value: "{{ from }}"})
		switch operation.Get("op").Value() {
		case "add", "replace":
			if value := operation.Get("value"); value.Exists() {
				g.put(root, operation, pointerKeys(path), value.y)
			}
		case "remove":
			g.put(root, operation, pointerKeys(path), null)
		case "move":
			g.put(root, operation, pointerKeys(operation.Get("from")), null)
			g.put(root, operation, pointerKeys(path), unknown)
		case "copy":
			g.put(root, operation, pointerKeys(path), unknown)
		}
	}
	return Node{n.doc, root}
}

// Pointers returns the paths that a JSON patch needs to exist, and those among them whose values it reads.
func (n Node) Pointers() (needs, reads []string) {
	for _, operation := range n.Items() {
		pointer := operation.Get("path").Value()
		switch operation.Get("op").Value() {
		case "remove", "replace":
			needs = append(needs, pointer)
		case "test":
			reads = append(reads, pointer)
		case "move", "copy":
			reads = append(reads, operation.Get("from").Value())
			fallthrough
		default:
			needs = append(needs, path.Dir(pointer))
		}
	}
	return append(needs, reads...), reads
}

// Operation returns the operation of a JSON patch that n was made from by
// [Node.Graft]. It is missing for a node that is written.
func (n Node) Operation() Node {
	if n.doc == nil {
		return Node{}
	}
	return n.doc.grafted[n.y]
}

var (
	pointerUnescaper = strings.NewReplacer("~1", "/", "~0", "~")
	pointerEscaper   = strings.NewReplacer("/", "~1", "~", "~0")
)

func pointerKeys(pointer Node) []string {
	keys := strings.Split(pointer.Value(), "/")[1:]
	for i, key := range keys {
		keys[i] = pointerUnescaper.Replace(key)
	}
	return keys
}

// Pointer returns a path of keys as a JSON patch writes it.
func Pointer(keys []string) string {
	var pointer strings.Builder
	for _, key := range keys {
		pointer.WriteString("/" + pointerEscaper.Replace(key))
	}
	return pointer.String()
}

type grafter struct{ doc *Document }

// at returns a new node that lies at the path of an operation.
func (g grafter) at(operation Node, y yaml.Node) *yaml.Node {
	path := operation.Get("path")
	y.Line = path.y.Line
	y.Column = path.y.Column
	g.doc.grafted[&y] = operation
	return &y
}

// put gives the value to what the keys lead to from a new mapping or list.
func (g grafter) put(parent *yaml.Node, operation Node, keys []string, value *yaml.Node) {
	if len(keys) == 0 || len(keys) > maxDepth {
		return
	}
	if parent.Kind == yaml.SequenceNode {
		// Which item is meant makes no difference to what is checked.
		parent.Content = append(parent.Content, g.subtree(nil, operation, keys[1:], value))
		return
	}
	key := g.at(operation, yaml.Node{Kind: yaml.ScalarNode, Value: keys[0]})
	for i := 0; i < len(parent.Content); i += 2 {
		if parent.Content[i].Value != keys[0] {
			continue
		}
		if len(keys) == 1 {
			parent.Content[i] = key
		}
		parent.Content[i+1] = g.subtree(parent.Content[i+1], operation, keys[1:], value)
		return
	}
	parent.Content = append(parent.Content, key, g.subtree(nil, operation, keys[1:], value))
}

// subtree returns what an earlier node, which may be nil, becomes with the value put into it.
func (g grafter) subtree(earlier *yaml.Node, operation Node, keys []string, value *yaml.Node) *yaml.Node {
	if len(keys) == 0 {
		return value
	}
	kind := yaml.MappingNode
	if isIndex := keys[0] == "-" || strings.Trim(keys[0], "0123456789") == ""; isIndex {
		kind = yaml.SequenceNode
	}
	collection := earlier
	if _, isNew := g.doc.grafted[earlier]; !isNew || earlier.Kind != kind {
		// What is written is never changed.
		collection = g.at(operation, yaml.Node{Kind: kind})
		if earlier != nil && earlier.Kind == kind {
			collection.Content = slices.Clone(earlier.Content)
		}
	}
	g.put(collection, operation, keys, value)
	return collection
}
