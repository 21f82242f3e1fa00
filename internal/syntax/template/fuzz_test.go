package template

import (
	"bytes"
	"slices"
	"testing"
	"text/template/parse"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// FuzzMasker checks that masking invents no text, loses none, and never writes
// two branches of one conditional together.
func FuzzMasker(f *testing.F) {
	for _, seed := range []string{
		"a: {{ .A | quote }}\n{{- if eq .B \"}}\" }}\nb: 1\n{{- else if not .C }}\nb: 2\n{{- else }}\nb: 3\n{{- end }}\n",
		"{{/* a }} b */}}\n{{ define \"x\" }}c: 1{{ end }}\nd:\n  {{- toYaml .D | nindent 2 }}\ne: {{ $x := `\n` }}\n",
		"{% if a == 'b' and not c %}\r\nx: {{ y }}\r\n{% elif d %}x: 2{% endif %}\r\n{# z #}{% set v %}w{% endset %}",
		"%{ for x in y ~}\n- ${x}\n%{ endfor ~}\nurl: %{http_code}\n",
		"<% unless @a -%>\nb: <%= @b %>\n<% else %>\n<% c.each do |d| %>- e<% end %>\n<% end %>\n",
		"\uFEFF$PRIORITY # note\na: $(A) {B} __C__ ${D:-e} ${#f}\n",
		"{\"a\": [\"/b\"{{ args }}, {{port}}],\n{{members}}\n\"c\": {{d}}},{",
		"{% from 'a' import b as c %}{% include [d] %}\n{{ lookup('file', 'e') | indent(2, true) }}\n<% f = 1; end; if g %>$(cat h)",
		"{{ else }}a: 1\n{{ end }}\n- {{ x }}\n  b: 2\n{{ range . }}",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		tp := Parse(&text.Text{Bytes: data})
		if tp == nil || len(data) > reach {
			return // beyond that, tags and renderings are cut short on purpose
		}
		owners := partsByOffset(t, tp)
		written := make([]bool, len(data))
		renderings, _ := tp.Renderings()
		for _, r := range renderings {
			checkRendering(t, r.Text, owners, written)
		}
		for at, p := range owners {
			if p.tag == nil && !written[at] && !text.Space(data[at]) && !mayBeLeftOut(data, at) {
				t.Fatalf("no rendering holds byte %d of %q", at, data)
			}
		}
		checkAgainstGo(t, data, owners)
		for name, definition := range Definitions(data) {
			if definition.MentionsPriority && !Unseen(data).MentionsPriority {
				t.Fatalf("%q mentions priority, and the whole of %q does not", name, data)
			}
		}
	})
}

// partsByOffset returns the part that each byte belongs to.
func partsByOffset(t *testing.T, tp *Template) (owners []part) {
	for _, p := range tp.parts {
		if p.Start != len(owners) {
			t.Fatalf("a part starts at %d, and the one before it ends at %d", p.Start, len(owners))
		}
		owners = append(owners, slices.Repeat([]part{p}, p.End-p.Start)...)
	}
	if len(owners) != len(tp.source.Bytes) {
		t.Fatalf("the parts cover %d bytes of %d", len(owners), len(tp.source.Bytes))
	}
	return owners
}

// checkRendering traces each visible byte back, and marks its origin as written.
func checkRendering(t *testing.T, rendering *text.Text, owners []part, written []bool) {
	taken := map[*choice]*branch{}
	done := 0
	for at, c := range rendering.Bytes {
		if text.Space(c) {
			continue
		}
		from := rendering.Outward(text.Span{Start: at, End: at + 1})
		p := owners[from.Start]
		switch {
		case from.Start < done:
			t.Fatalf("byte %d of %q is out of order", at, rendering.Bytes)
		case p.tag == nil && rendering.Parent.Bytes[from.Start] != c:
			t.Fatalf("byte %d of %q is not the template's byte %d", at, rendering.Bytes, from.Start)
		case p.tag != nil && (p.tag.role != placeholder || from != p.Span || bytes.IndexByte([]byte(text.Filler), c) < 0):
			t.Fatalf("byte %d of %q comes from a tag, and is no filler", at, rendering.Bytes)
		}
		written[from.Start] = true
		done = from.Start
		for b := p.branch; b.choice != nil; b = b.parent {
			if other, decided := taken[b.choice]; decided && other != b {
				t.Fatalf("%q holds two branches of one conditional", rendering.Bytes)
			}
			taken[b.choice] = b
		}
	}
}

// mayBeLeftOut reports whether a byte may be part of a BOM, a NUL or a comment,
// all of which go with a line of placeholders.
func mayBeLeftOut(data []byte, at int) bool {
	return data[at] == 0 || bytes.IndexByte([]byte(text.BOM), data[at]) >= 0 || bytes.IndexByte(data[:at+1], '#') >= 0
}

// checkAgainstGo checks that what text/template takes for text is in no tag, if
// the data is a template in that dialect alone.
func checkAgainstGo(t *testing.T, data []byte, owners []part) {
	if slices.ContainsFunc(owners, func(p part) bool { return p.tag != nil && !bytes.HasPrefix(data[p.Start:], []byte("{{")) }) {
		return
	}
	tree := parse.New("fuzz")
	tree.Mode = parse.SkipFuncCheck
	if _, err := tree.Parse(string(data), "", "", map[string]*parse.Tree{}); err != nil {
		return
	}
	for _, node := range tree.Root.Nodes {
		at := int(node.Position())
		if isText := node.Type() == parse.NodeText; isText != (owners[at].tag == nil) {
			t.Fatalf("text/template reads %q at byte %d of %q, and the masker disagrees on whether that is text", node, at, data)
		}
	}
}
