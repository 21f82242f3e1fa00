package source

import (
	"bytes"
	"encoding/json"
	"errors"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

var errNotJSON = errors.New("not JSON")

// A jsonParser builds kyaml nodes from JSON, some of which kyaml itself rejects.
// It does not judge its input: encoding/json has done that, or the text is a
// template. So it takes commas as white space, and a placeholder as a value.
type jsonParser struct {
	data   []byte
	at     int
	strict bool // Kubernetes reads it as JSON too
}

func parseJSON(t *text.Text, start int, strict bool) (*Document, error) {
	p := jsonParser{t.Bytes, start, strict}
	root, err := p.value(0)
	if err != nil {
		return nil, err
	}
	if p.skip() {
		return nil, errNotJSON
	}
	return &Document{Text: t, root: root, json: true, strict: strict}, nil
}

// skip moves to the next token, and reports whether there is one.
func (p *jsonParser) skip() bool {
	for p.at < len(p.data) && (text.Space(p.data[p.at]) || p.data[p.at] == ',') {
		p.at++
	}
	return p.at < len(p.data)
}

func (p *jsonParser) value(depth int) (*yaml.Node, error) {
	if depth > maxDepth {
		return nil, errDepth
	}
	if !p.skip() {
		return nil, errNotJSON
	}
	n := &yaml.Node{Kind: yaml.ScalarNode, Column: p.at}
	switch p.data[p.at] {
	case '{':
		n.Kind, n.Style = yaml.MappingNode, yaml.FlowStyle
		return n, p.members(n, '}', depth)
	case '[':
		n.Kind, n.Style = yaml.SequenceNode, yaml.FlowStyle
		return n, p.members(n, ']', depth)
	case '"':
		raw := p.data[p.at:quoteEnd(p.data, p.at)]
		n.Style, p.at = yaml.DoubleQuotedStyle, p.at+len(raw)
		if len(raw) >= 2 && bytes.IndexByte(raw, '\\') < 0 {
			n.Value = string(raw[1 : len(raw)-1])
			return n, nil
		}
		return n, json.Unmarshal(raw, &n.Value)
	default:
		length := bytes.IndexAny(p.data[p.at:], " \t\r\n,:{}[]\"'#")
		if length <= 0 {
			return nil, errNotJSON
		}
		n.Value, p.at = string(p.data[p.at:p.at+length]), p.at+length
		return n, nil
	}
}

func (p *jsonParser) members(n *yaml.Node, closer byte, depth int) error {
	for p.at++; p.skip() && p.data[p.at] != closer; {
		member, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		if n.Kind == yaml.SequenceNode {
			n.Content = append(n.Content, member)
			continue
		}
		if !p.skip() || p.data[p.at] != ':' {
			if (Node{y: member}).Templated() {
				continue // it stands for whole members
			}
			return errNotJSON
		}
		p.at++
		value, err := p.value(depth + 1)
		if err != nil || member.Style != yaml.DoubleQuotedStyle && !(Node{y: member}).Templated() {
			return errors.Join(err, errNotJSON)
		}
		n.Content = append(n.Content, member, value)
	}
	if !p.skip() {
		return errNotJSON
	}
	p.at++
	if n.Kind == yaml.MappingNode && p.strict {
		joinRepeated(n)
	}
	return nil
}

// joinRepeated reads a second "spec" or "metadata" as Kubernetes does in JSON,
// where it adds to the first. In YAML it replaces it.
func joinRepeated(n *yaml.Node) {
	for _, name := range []string{"spec", "metadata", "template"} {
		var earlier *yaml.Node
		for i := 0; i < len(n.Content); i += 2 {
			if value := n.Content[i+1]; n.Content[i].Value == name && value.Kind == yaml.MappingNode {
				if earlier != nil {
					value.Content, earlier.Content = append(earlier.Content, value.Content...), nil
				}
				earlier = value
			}
		}
	}
}
