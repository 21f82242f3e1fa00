package source

import (
	"bytes"
	"encoding/json"
	"errors"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

var errNotJSON = errors.New("not JSON")

// A jsonParser builds kyaml nodes from JSON, some of which kyaml itself rejects.
// It does not judge its input: encoding/json has done that, or the text is a
// template. So it takes commas as white space, and a placeholder as a value.
type jsonParser struct {
	data   []byte
	at     int
	strict bool // Kubernetes reads it as JSON too
	nodes  int  // made so far
	room   int  // the most nodes that may be made
}

// parseJSON reads the one value that starts at start.
func parseJSON(t *text.Text, start int, o Options) (*Document, error) {
	p := jsonParser{data: t.Bytes, at: start, strict: o.First, room: o.room()}
	root, err := p.value(0)
	if err != nil {
		return nil, err
	}
	if p.skip() {
		return nil, errNotJSON
	}
	return &Document{Text: t, root: root, nodes: p.nodes, json: true, strict: p.strict}, nil
}

// skip moves to the next token, and reports whether there is one.
func (p *jsonParser) skip() bool {
	for p.at < len(p.data) && (text.Space(p.data[p.at]) || p.data[p.at] == ',') {
		p.at++
	}
	return p.at < len(p.data)
}

func (p *jsonParser) value(depth int) (*yaml.Node, error) {
	p.nodes++
	switch {
	case depth > maxDepth:
		return nil, errDepth
	case p.nodes > p.room:
		return nil, ErrNodes
	case !p.skip():
		return nil, errNotJSON
	}
	n := &yaml.Node{Kind: yaml.ScalarNode, Column: p.at}
	switch p.data[p.at] {
	case '{':
		return n, p.object(n, depth)
	case '[':
		return n, p.array(n, depth)
	case '"':
		return n, p.quoted(n)
	default:
		return n, p.bare(n)
	}
}

func (p *jsonParser) quoted(n *yaml.Node) error {
	written := p.data[p.at:text.QuoteEnd(p.data, p.at)]
	p.at += len(written)
	n.Style = yaml.DoubleQuotedStyle
	if len(written) < len(`""`) || bytes.IndexByte(written, '\\') >= 0 {
		return json.Unmarshal(written, &n.Value)
	}
	n.Value = string(written[1 : len(written)-1])
	return nil
}

// bare reads a number, a boolean, null or a placeholder.
func (p *jsonParser) bare(n *yaml.Node) error {
	length := bytes.IndexAny(p.data[p.at:], " \t\r\n,:{}[]\"'#")
	if length <= 0 {
		return errNotJSON
	}
	n.Value = string(p.data[p.at : p.at+length])
	p.at += length
	return nil
}

// take moves past the next token if that is c, and reports whether it was.
func (p *jsonParser) take(c byte) bool {
	if !p.skip() || p.data[p.at] != c {
		return false
	}
	p.at++
	return true
}

func (p *jsonParser) array(n *yaml.Node, depth int) error {
	n.Kind = yaml.SequenceNode
	n.Style = yaml.FlowStyle
	p.at++
	for !p.take(']') {
		item, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		n.Content = append(n.Content, item)
	}
	return nil
}

func (p *jsonParser) object(n *yaml.Node, depth int) error {
	n.Kind = yaml.MappingNode
	n.Style = yaml.FlowStyle
	p.at++
	for !p.take('}') {
		if err := p.member(n, depth+1); err != nil {
			return err
		}
	}
	if p.strict {
		joinRepeated(n)
	}
	return nil
}

// member adds the next key and its value to an object.
func (p *jsonParser) member(object *yaml.Node, depth int) error {
	key, err := p.value(depth)
	if err != nil {
		return err
	}
	hasValue := p.take(':')
	wellFormed := hasValue && key.Style == yaml.DoubleQuotedStyle
	if !wellFormed && !(Node{y: key}).Templated() {
		return errNotJSON
	}
	if !hasValue {
		return nil // the placeholder stands for whole members
	}
	value, err := p.value(depth)
	if err != nil {
		return err
	}
	object.Content = append(object.Content, key, value)
	return nil
}

// joinRepeated reads a second "spec" or "metadata" as Kubernetes does in JSON,
// where it adds to the first. In YAML it replaces it.
func joinRepeated(n *yaml.Node) {
	for _, name := range []string{"spec", "metadata", "template"} {
		var earlier *yaml.Node
		for i := 0; i < len(n.Content); i += 2 {
			value := n.Content[i+1]
			if n.Content[i].Value != name || value.Kind != yaml.MappingNode {
				continue
			}
			if earlier != nil {
				value.Content = append(earlier.Content, value.Content...)
				earlier.Content = nil
			}
			earlier = value
		}
	}
}
