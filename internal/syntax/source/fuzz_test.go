package source

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// FuzzSpans checks that the bytes at each node's span are that node, read again
// by themselves, and that spans come in order and do not overlap.
func FuzzSpans(f *testing.F) {
	for _, seed := range []string{
		"a: b\nc:\n  - d # e\n  - 'f''g': \"h\\\"\\\n    i\"\n  - j\n    k\nl:\n",
		"\uFEFF# é\r\né: &x !!str é\r\n? b\r\n: *x\r\n<<: &y {c: [d, {}], e, f: }\r\n",
		"a: |2- # b\n     c\n\n  d\ne: >+\n  f\n  g\n\n   h\n  i\n\nj: !!binary |\n  aGk=",
		"\t{\"a\":[1,-2e3,null,{\"b\":\"\\/\\ud83d\\ude00\\n\"}],\n\"spec\": {}}\n{\"c\": true}",
		"%YAML 1.1\n---\n- a\n...\n# b\n--- c\n---\nd: [\n---\n{e: f,}\n",
		"a: b\rc: \"d\u2028e\"\u0085f: &g\n  # h\n  i\n",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file := &text.Text{Bytes: data}
		done := 0
		for i, span := range Split(data) {
			if span.Start < done || span.End < span.Start {
				t.Fatalf("document %v overlaps the one that ends at %d", span, done)
			}
			done = span.End
			if d, err := Parse(file.Slice(span), Options{First: i == 0}); err == nil && d.root != nil {
				checkSpans(t, d)
				checkCount(t, d)
			}
		}
	})
}

// checkCount checks that the count before parsing misses no node.
func checkCount(t *testing.T, d *Document) {
	if !d.json && d.Nodes() > 1 && !mayHaveMoreNodes(d.Text.Bytes, d.Nodes()-1) {
		t.Fatalf("%q has %d nodes, and the bound is below that", d.Text.Bytes, d.Nodes())
	}
}

func checkSpans(t *testing.T, d *Document) {
	data := d.Text.Bytes
	taken := make([]bool, len(data))
	visit(d.root, func(y *yaml.Node) bool {
		n := Node{d, y}
		span := n.Span()
		if n.Start() > span.Start || span.End > len(data) {
			t.Fatalf("the node at %d of %q has the span %v", n.Start(), data, span)
		}
		collection := y.Kind != yaml.ScalarNode && y.Kind != yaml.AliasNode
		if collection || n.Blank() {
			return true
		}
		written := data[span.Start:span.End]
		if !spells(n, written) {
			t.Fatalf("%q is not how %q is written in %q", written, y.Value, data)
		}
		for at := span.Start; at < span.End; at++ {
			if taken[at] {
				t.Fatalf("byte %d of %q is in two nodes", at, data)
			}
			taken[at] = true
		}
		checkContent(t, n)
		return true
	})
}

// spells reports whether the bytes, taken alone, are the scalar or the alias.
func spells(n Node, written []byte) bool {
	visible := func(s string) string { return strings.Join(strings.Fields(s), "") }
	switch {
	case n.IsAlias():
		return string(written) == "*"+n.y.Value
	case n.Quote() != "" && n.doc.json:
		var value string
		return json.Unmarshal(written, &value) == nil && value == string([]rune(n.y.Value))
	case n.Quote() != "":
		again, err := decode(written)
		return err == nil && again.Value == n.y.Value
	case n.IsBlock():
		header := bytes.IndexAny(append(bytes.Clone(written), '\n'), "\r\n\u0085\u2028\u2029")
		return bytes.IndexAny(written, "|>") == 0 && visible(string(written[header:])) == visible(n.y.Value)
	default:
		return visible(string(written)) == visible(n.y.Value)
	}
}

// checkContent checks that a scalar's content is its value, and that each letter
// of it comes from that letter or from an escape.
func checkContent(t *testing.T, n Node) {
	content := n.Content()
	if strings.TrimSpace(string(content.Bytes)) != strings.TrimSpace(n.Value()) {
		t.Fatalf("the content of %q is %q", n.Value(), content.Bytes)
	}
	for at, c := range content.Bytes {
		if content.Frozen != nil || c < 'a' || c > 'z' {
			continue
		}
		if from := n.doc.Text.Bytes[content.Outward(text.Span{Start: at, End: at + 1}).Start]; from != c && from != '\\' {
			t.Fatalf("byte %d of %q is traced to %q", at, content.Bytes, from)
		}
	}
}
