package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	k8syaml "sigs.k8s.io/yaml"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

func mustParse(t *testing.T, data string) Node {
	t.Helper()
	d, err := Parse(&text.Text{Bytes: []byte(data)}, Options{First: true})
	if err != nil {
		t.Fatalf("%q: %v", data, err)
	}
	return d.Root()
}

func cut(data string, spans []text.Span) (parts []string) {
	for _, s := range spans {
		parts = append(parts, data[s.Start:s.End])
	}
	return parts
}

func TestValueIsWhatKubernetesReads(t *testing.T) {
	documents := []string{
		"v: 1\nv: 2", "V: 1", "<<: {v: 1}\nv: 2", "v: 1\n<<: {v: 2}", "<<: [{v: 1}, {v: 2}]",
		"a: &a {v: 1}\nb: &b {<<: *a}\n<<: *b", "a: &a 0x10\nv: *a", "'<<': {v: 1}", "v: |\n  1", "v: 1\n  2",
	}
	for value := range strings.SplitSeq(`|~|null|Null|NULL|nil|""|'1'|0|-0|7|-7|+7|007|08|0o17|0x1F|0b11|1_000|1,000|1:30|1.0|1.5|.5|2e9|2.000001e+09|`+
		`2147483648|999999999999999|99999999999999999999|true|True|TRUE|tRUE|y|N|yes|Off|on|no-class|false1|2001-01-02|1.2.3|-a|.a|~a|`+
		`!!str 1|!!int "1"|!!float 1|!!null ""|!!bool yes|!!binary aGk=|!custom 1|! 1|&a ! true|é|system-node-critical`, "|") {
		documents = append(documents, "v: "+value)
	}
	for _, document := range documents {
		var converted map[string]json.RawMessage
		data, err := k8syaml.YAMLToJSON([]byte(document))
		if err != nil || json.Unmarshal(data, &converted) != nil {
			t.Fatalf("%q: %v", document, err)
		}
		s := mustParse(t, document).Get("v").Scalar()
		got := map[Type]string{Null: "null", String: fmt.Sprintf("%q", s.Text), Number: s.Text, Bool: s.Text}[s.Type]
		if want, written := converted["v"]; got != string(want) && (written || got != "null") {
			t.Errorf("%q: got %+v, want %s", document, s, want)
		}
	}
}

func TestOnlyJSONIsStrictAboutNumbers(t *testing.T) {
	for document, want := range map[string]bool{
		`{"v": 2000}`: true, `{"v": 2e3}`: false, `{"v": 2000.0}`: false, `{"v": "2000"}`: false, `{"v": 2147483648}`: false,
		text.BOM + `{"v": 2e3}`: true, "# a\n" + `{"v": 2e3}`: true,
	} {
		if n, ok := mustParse(t, document).Get("v").Scalar().Int(); ok != want || (ok && n != 2000) {
			t.Errorf("%q: got %d and %v, want %v", document, n, ok, want)
		}
	}
}

func TestOnlyJSONJoinsARepeatedSpec(t *testing.T) {
	const document = `{"spec": {"a": 1}, "spec": {"b": 2}}`
	for prefix, want := range map[string]bool{"": true, text.BOM: false, "---\n": false} {
		if got := mustParse(t, prefix+document).Get("spec", "a").Exists(); got != want {
			t.Errorf("after %q: got %v, want %v", prefix, got, want)
		}
	}
}

func TestEntrySpan(t *testing.T) {
	// The entry stands between « and ».
	for _, marked := range []string{
		text.BOM + "«v: a» # b", "é: é\r\n«'v' : \"a\\\"\"»\r\n", "a: b\u2028«v: c\n  d»\n", "«v:» # a\nb: c",
		"«v: |-\n  a\n\n  b»\n\nc: d", "«&k v: !!str &a # b\n  c»", "a: &a b\n«v: *a»", "# a\n{«v: &a», b: c}",
		"\t{\"é\\/\": [{}],\n«\"v\" :-1e3»}",
	} {
		data := strings.NewReplacer("«", "", "»", "").Replace(marked)
		span, ok := mustParse(t, data).Lookup("v").Span()
		if got := data[:span.Start] + "«" + data[span.Start:span.End] + "»" + data[span.End:]; got != marked || !ok {
			t.Errorf("got %q and %v, want %q", got, ok, marked)
		}
	}
}

func TestSyntaxErrorIsOnItsLine(t *testing.T) {
	for _, c := range []struct {
		data string
		line int
	}{
		{"a:\n  b: 1\n  c: 2\n d: 3\n", 4},
		{"a: 1\nb: *missing\nc: 2\n", 2},
		{"a: 1\nb: &b [*b]\n", 2},
		{"a: 1\n<<: 2\n", 2},
		{"a: 1\nb: !!int high\n", 2},
		{"a: !!null 5\na: 5\n", 1},
		{"a: 1\n# \xff\n", 2},
		{"{\n\"a\": 1\n\"b\": 2}", 3},
	} {
		_, err := Parse(&text.Text{Bytes: []byte(c.data)}, Options{First: true})
		if syntax, ok := errors.AsType[*SyntaxError](err); !ok || !syntax.Certain || 1+strings.Count(c.data[:syntax.Offset], "\n") != c.line {
			t.Errorf("%q: got %#v, want a certain error on line %d", c.data, err, c.line)
		}
	}
}

func TestSplit(t *testing.T) {
	for _, want := range [][]string{
		{"# a\n%YAML 1.1\n---\nb\n", "--- c\n", "---\n", "---\r\nd"},
		{text.BOM + "---\na: [\n", "---\nb: |\n  ---\n----\n...\n", "c\n"},
		{`{"a": "}{"}`, "\n" + `{"b": [{}]}` + "\n"},
		{"{a: b}\n{c: d}\n"},
	} {
		data := strings.Join(want, "")
		if diff := cmp.Diff(want, cut(data, Split([]byte(data)))); diff != "" {
			t.Errorf("the documents differ (-want +got):\n%s", diff)
		}
	}
}

func TestSplitList(t *testing.T) {
	long := strings.Repeat("x", large)
	for _, c := range []struct {
		name, head string
		items      []string
		tail, kind string
	}{
		{"YAML", "apiVersion: v1\nitems:\n", []string{"- a: " + long + "\n  b:\n  - c\n\n# d\n", "- kind: Pod\n"}, "kind: List\n", "List"},
		{"indented", "kind: PodList\r\nitems:\r\n", []string{"  - a: " + long + "\r\n", "  - b: c"}, "", "PodList"},
		{"JSON", `{"a": {"items": []}, "items": [`, []string{`{"b": "]}\"` + long + `"}`}, `], "kind": "List"}`, "List"},
		{"small", "kind: List\nitems:\n- a: b\n", nil, "", ""},
		{"anchors", "kind: List\nitems:\n- &a " + long + "\n- *a\n", nil, "", ""},
		{"no List", "kind: Basket\nitems:\n- kind: List\n  a: " + long, nil, "", ""},
	} {
		data := c.head + strings.Join(c.items, "") + c.tail
		if kind, items := SplitList([]byte(data)); kind != c.kind || !cmp.Equal(c.items, cut(data, items)) {
			t.Errorf("%s: got the kind %q and the items %v", c.name, kind, items)
		}
	}
}
