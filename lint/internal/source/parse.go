// Package source reads YAML and JSON as Kubernetes does, into kyaml nodes whose
// exact bytes are known.
package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"
	k8syaml "sigs.k8s.io/yaml"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

const (
	// MaxDocument is the size of the largest document that is parsed. It is the
	// kubelet's own limit.
	MaxDocument = 10 << 20
	maxDepth    = 500
)

// A Document is one parsed YAML document or JSON value.
type Document struct {
	Text *text.Text
	// NotJSON is set for YAML that starts with "{" but is not JSON. kubectl
	// takes such a file, and the kubelet does not.
	NotJSON *SyntaxError

	root     *yaml.Node
	json     bool // nodes hold their offset in Column
	strict   bool // Kubernetes reads it as JSON
	anchors  bool
	infinite *yaml.Node                      // the first .inf or .nan
	lines    []int                           // the offset of each line as kyaml counts them, once needed
	indexes  map[*yaml.Node]map[string]Entry // of the wide mappings that were looked into
	cursor   position                        // the last that [Node.Start] worked out
	shared   map[*yaml.Node]bool             // see [Node.Shared]; filled once needed
}

// Options say what is known about a document before it is parsed.
type Options struct {
	First    bool // it starts its file, so a leading "{" makes it JSON
	Template bool // it is a rendering, which may have lost commas
}

// Parse reads t as one document. The error is a [*SyntaxError] or a [*LimitError].
func Parse(t *text.Text, o Options) (*Document, error) {
	if len(t.Bytes) > MaxDocument {
		return nil, ErrSize
	}
	start := text.SkipSpace(t.Bytes, text.AfterBOM(t.Bytes))
	if !bytes.HasPrefix(t.Bytes[start:], []byte("{")) {
		return parseYAML(t, o)
	}
	strict := o.First && text.AfterBOM(t.Bytes) == 0
	notJSON := checkJSON(t.Bytes, start)
	if notJSON != nil && bytes.HasPrefix(t.Bytes[notJSON.Offset:], []byte(text.Filler)) {
		o.Template = true
	}
	if notJSON == nil || o.Template {
		d, err := parseJSON(t, start, strict)
		if err == nil || errors.Is(err, errDepth) {
			return d, err
		}
	}
	d, err := parseYAML(t, o)
	switch {
	case !strict || o.Template || errors.Is(err, errDepth):
		return d, err
	case err != nil:
		return nil, notJSON
	default:
		d.NotJSON = notJSON
		return d, nil
	}
}

func checkJSON(data []byte, start int) *SyntaxError {
	if json.Valid(data[start:]) {
		return nil
	}
	problem := &SyntaxError{Offset: start, Problem: `text that starts with "{" is read as strict JSON`, Certain: true}
	if err, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data[start:], new(json.RawMessage))); ok {
		problem.Offset += max(0, int(err.Offset)-1)
		problem.Problem = fmt.Sprintf("%v (%s)", err, problem.Problem)
	}
	return problem
}

func parseYAML(t *text.Text, o Options) (*Document, error) {
	if _, utf16 := text.FromUTF16(t.Bytes); utf16 {
		// kyaml would convert it, and its positions would be those of another text.
		return nil, &SyntaxError{Problem: "the document is UTF-16, and the text around it is not"}
	}
	root, err := decode(t.Bytes)
	switch {
	case err != nil && strings.Contains(err.Error(), "exceeded max depth"):
		return nil, errDepth
	case err != nil:
		return nil, explain(t.Bytes, err, o)
	}
	d := &Document{Text: t, root: root}
	if root != nil && bytes.IndexByte(t.Bytes, '!') >= 0 {
		visit(root, d.keepBareTag)
	}
	if err := d.check(root, 0, map[*yaml.Node]bool{}, o); err != nil {
		return nil, err
	}
	if n := d.infinite; n != nil && !o.Template {
		// JSON has no such number, which matters unless a later key overrides it.
		if _, err := k8syaml.YAMLToJSON(t.Bytes); err != nil {
			return nil, &SyntaxError{Offset: Node{d, n}.Start(), Problem: n.Value + " is a number that JSON cannot hold", Certain: true}
		}
	}
	return d, nil
}

// decode returns the one document in data, or nil if it is empty.
func decode(data []byte) (*yaml.Node, error) {
	var document yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if err := decoder.Decode(new(yaml.Node)); err == nil {
		return nil, errors.New("its documents are not separated by ordinary line breaks")
	} else if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return document.Content[0], nil
}

// keepBareTag records the tag "!", which kyaml drops. To Kubernetes it makes a string.
func (d *Document) keepBareTag(y *yaml.Node) bool {
	if n := (Node{d, y}); y.Kind == yaml.ScalarNode && y.Style == 0 && !n.Blank() {
		if data := d.Text.Bytes[n.Start():]; bareTag.Match(data) {
			y.Tag, y.Style = "!", yaml.TaggedStyle
		}
	}
	return true
}

var bareTag = regexp.MustCompile(`^(&[\w-]+\s+)?!`)

// typedTags are the tags that a scalar can contradict.
var typedTags = []string{yaml.NodeTagInt, yaml.NodeTagFloat, yaml.NodeTagBool, yaml.NodeTagNull, "!!timestamp"}

// check finds what kyaml parses and Kubernetes does not, and text that is too deep.
func (d *Document) check(n *yaml.Node, depth int, open map[*yaml.Node]bool, o Options) error {
	if n == nil {
		return nil
	}
	reject := func(at *yaml.Node, problem string) error {
		return &SyntaxError{Offset: Node{d, at}.Start(), Problem: problem, Certain: true}
	}
	if d.infinite == nil && n.Tag == yaml.NodeTagFloat && strings.ContainsAny(n.Value, "nN") {
		d.infinite = n
	}
	switch {
	case depth > maxDepth:
		return errDepth
	case n.Kind == yaml.AliasNode && open[n.Alias]:
		return reject(n, fmt.Sprintf("anchor %q contains itself", n.Value))
	case n.Kind == yaml.ScalarNode && !o.Template && slices.Contains(typedTags, Node{d, n}.Tag()) && Node{d, n}.Scalar().Type == Other:
		return reject(n, fmt.Sprintf("%q cannot be read as %s", n.Value, n.Tag))
	case n.Anchor != "":
		d.anchors, open[n] = true, true
		defer delete(open, n)
	}
	for i, child := range n.Content {
		if err := d.check(child, depth+1, open, o); err != nil {
			return err
		}
		if n.Kind != yaml.MappingNode || i%2 == 1 || o.Template {
			continue
		}
		if key := resolve(child); key.Kind != yaml.ScalarNode || key.Tag == yaml.NodeTagNull {
			return reject(child, "a key is null, a list or a mapping")
		}
		if child.Tag == yaml.MergeTag && len(merged(n.Content[i+1])) == 0 && resolve(n.Content[i+1]).Kind != yaml.SequenceNode {
			return reject(child, `"<<" takes a mapping or a list of mappings`)
		}
	}
	return nil
}

// Strict reports whether Kubernetes reads the document as JSON. It then decodes
// each of two equal keys in turn, whereas in YAML it sees only the last.
func (d *Document) Strict() bool { return d.strict }
