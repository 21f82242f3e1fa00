// Package source reads YAML and JSON as Kubernetes does, into kyaml nodes whose
// exact bytes are known.
package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Document is one parsed YAML document or JSON value.
type Document struct {
	Text *text.Text
	// NotJSON is set for YAML that starts with "{" but is not JSON. kubectl
	// takes such a file, and the kubelet does not.
	NotJSON *SyntaxError

	root    *yaml.Node
	nodes   int  // under root, and with it
	json    bool // nodes hold their offset in Column
	strict  bool // Kubernetes reads it as JSON
	anchors bool // it defines at least one

	// These are filled once they are needed.
	lines   []int                   // the offset of each line, as kyaml counts them
	cursor  position                // the last that [Node.Start] worked out
	indexes map[*yaml.Node]keyIndex // of the wide mappings that were looked into
	grafted map[*yaml.Node]Node     // see [Node.Operation]
	shared  map[*yaml.Node]bool     // see [Node.Shared]
}

// Nodes returns the number of keys and values in the document.
func (d *Document) Nodes() int { return d.nodes }

// Strict reports whether Kubernetes reads the document as JSON. It then decodes
// each of two equal keys in turn, whereas in YAML it sees only the last.
func (d *Document) Strict() bool { return d.strict }

// Options say what is known about a document before it is parsed.
type Options struct {
	First    bool // nothing comes before it in its file, so a leading "{" makes it JSON
	Template bool // it is a rendering, which may have lost commas
	// Held is the number of nodes that the caller has in memory already. They
	// count towards [MaxNodes].
	Held int

	unexplained bool // nobody reads the error
}

// room returns the most nodes that the document may have.
func (o Options) room() int { return MaxNodes - o.Held }

// OnParse is for tests. If it is set, it is called with each text that is parsed.
var OnParse func(t *text.Text)

// Parse reads t as one document. The error is a [*SyntaxError] or a [*LimitError].
func Parse(t *text.Text, o Options) (*Document, error) {
	if len(t.Bytes) > MaxDocument {
		return nil, ErrSize
	}
	if OnParse != nil {
		OnParse(t)
	}
	d, err := parseAny(t, o)
	if err == nil && d.outweighs(o.room()) {
		return nil, ErrNodes
	}
	return d, err
}

// ParseIfValid returns nil unless t is a document as it stands. That is quicker than finding
// out why it is none. See [Options.Held] for the number.
func ParseIfValid(t *text.Text, held int) *Document {
	d, err := Parse(t, Options{Held: held, unexplained: true})
	if err != nil {
		return nil
	}
	return d
}

func parseAny(t *text.Text, o Options) (*Document, error) {
	start := text.SkipSpace(t.Bytes, 0)
	if bytes.HasPrefix(t.Bytes[start:], []byte("{")) {
		return parseBraced(t, start, o)
	}
	return parseYAML(t, o)
}

// parseBraced reads a document that has "{" at start: as JSON if it can, and
// otherwise as YAML.
func parseBraced(t *text.Text, start int, o Options) (*Document, error) {
	notJSON := checkJSON(t.Bytes, start)
	if notJSON != nil && bytes.HasPrefix(t.Bytes[notJSON.Offset:], []byte(text.Filler)) {
		o.Template = true
	}
	if notJSON == nil || o.Template {
		d, err := parseJSON(t, start, o)
		if err == nil || IsLimit(err) {
			return d, err
		}
	}
	d, err := parseYAML(t, o)
	mustBeJSON := o.First && !o.Template
	switch {
	case !mustBeJSON || IsLimit(err):
		return d, err
	case err != nil:
		return nil, notJSON
	default:
		d.NotJSON = notJSON
		return d, nil
	}
}

// checkJSON returns the reason why data is not JSON from start on, or nil.
func checkJSON(data []byte, start int) *SyntaxError {
	if json.Valid(data[start:]) {
		return nil
	}
	problem := &SyntaxError{Offset: start, Problem: `text that starts with "{" is read as strict JSON`, Certain: true}
	err := json.Unmarshal(data[start:], new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		problem.Offset += max(0, int(syntax.Offset)-1)
		problem.Problem = fmt.Sprintf("%v (%s)", syntax, problem.Problem)
	}
	return problem
}

func parseYAML(t *text.Text, o Options) (*Document, error) {
	if text.MarkOf(t.Bytes).Frozen() != nil {
		// kyaml would convert it, and its positions would be those of another text.
		return nil, &SyntaxError{Problem: "the document is UTF-16, and the text around it is not"}
	}
	if mayHaveMoreNodes(t.Bytes, o.room()) {
		return nil, ErrNodes
	}
	root, err := decode(t.Bytes)
	switch {
	case err != nil && strings.Contains(err.Error(), "exceeded max depth"):
		return nil, errDepth
	case err != nil && o.unexplained:
		return nil, err
	case err != nil:
		return nil, explain(t.Bytes, err, o)
	}
	d := &Document{Text: t, root: root}
	if root == nil {
		return d, nil
	}
	if bytes.IndexByte(t.Bytes, '!') >= 0 {
		visit(root, d.keepBareTag)
	}
	if err := validate(d, o); err != nil {
		return nil, err
	}
	return d, nil
}

// decode returns the one document in data, or nil if it is empty.
func decode(data []byte) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var document yaml.Node
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	err = decoder.Decode(new(yaml.Node))
	if err == nil {
		return nil, errors.New("its documents are not separated by ordinary line breaks")
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return document.Content[0], nil
}

var bareTag = pattern.Lazy(`^(&[\w-]+\s+)?!`)

// keepBareTag records the tag "!", which kyaml drops. To Kubernetes it makes a string.
func (d *Document) keepBareTag(y *yaml.Node) bool {
	n := Node{d, y}
	plain := y.Kind == yaml.ScalarNode && y.Style == 0 && !n.Blank()
	if plain && bareTag().Match(d.Text.Bytes[n.Start():]) {
		y.Tag = "!"
		y.Style = yaml.TaggedStyle
	}
	return true
}
