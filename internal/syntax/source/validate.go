package source

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"
	k8syaml "sigs.k8s.io/yaml"
)

// A validator finds what kyaml parses and Kubernetes does not.
type validator struct {
	doc      *Document
	template bool                // its keys and values may not be what they seem
	open     map[*yaml.Node]bool // the anchored nodes that hold the one at hand
	infinite *yaml.Node          // the first .inf or .nan
}

// validate returns the reason why Kubernetes would not read d, or why it is too
// deep. It also counts d's nodes, and notes whether it has anchors.
func validate(d *Document, o Options) error {
	v := validator{doc: d, template: o.Template, open: map[*yaml.Node]bool{}}
	if err := v.node(d.root, 0); err != nil {
		return err
	}
	if v.infinite == nil || v.template {
		return nil
	}
	// JSON has no such number, which matters unless a later key overrides it.
	if _, err := k8syaml.YAMLToJSON(d.Text.Bytes); err != nil {
		return v.reject(v.infinite, v.infinite.Value+" is a number that JSON cannot hold")
	}
	return nil
}

func (v *validator) reject(y *yaml.Node, problem string) error {
	return &SyntaxError{Offset: Node{v.doc, y}.Start(), Problem: problem, Certain: true}
}

func (v *validator) node(y *yaml.Node, depth int) error {
	v.doc.nodes++
	if v.infinite == nil && y.Tag == yaml.NodeTagFloat && strings.ContainsAny(y.Value, "nN") {
		v.infinite = y
	}
	switch {
	case depth > maxDepth:
		return errDepth
	case y.Kind == yaml.AliasNode && v.open[y.Alias]:
		return v.reject(y, fmt.Sprintf("anchor %q contains itself", y.Value))
	case !v.template && contradictsTag(Node{v.doc, y}):
		return v.reject(y, fmt.Sprintf("%q cannot be read as %s", y.Value, y.Tag))
	case y.Anchor != "":
		v.doc.anchors = true
		v.open[y] = true
		defer delete(v.open, y)
	}
	for i, child := range y.Content {
		if err := v.node(child, depth+1); err != nil {
			return err
		}
		isKey := y.Kind == yaml.MappingNode && i%2 == 0
		if !isKey || v.template {
			continue
		}
		if err := v.entry(child, y.Content[i+1]); err != nil {
			return err
		}
	}
	return nil
}

func (v *validator) entry(key, value *yaml.Node) error {
	if target := resolve(key); target.Kind != yaml.ScalarNode || target.Tag == yaml.NodeTagNull {
		return v.reject(key, "a key is null, a list or a mapping")
	}
	if key.Tag == yaml.MergeTag && len(merged(value)) == 0 && resolve(value).Kind != yaml.SequenceNode {
		return v.reject(key, `"<<" takes a mapping or a list of mappings`)
	}
	return nil
}

// typedTags are the tags that a scalar can contradict.
var typedTags = []string{yaml.NodeTagInt, yaml.NodeTagFloat, yaml.NodeTagBool, yaml.NodeTagNull, "!!timestamp"}

func contradictsTag(n Node) bool {
	return n.y.Kind == yaml.ScalarNode && slices.Contains(typedTags, n.Tag()) && n.Scalar().Type == Other
}
