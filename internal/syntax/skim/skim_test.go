package skim

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

func TestScan(t *testing.T) {
	for input, want := range map[string]Signs{
		"kind: Service\nports: [{name: a}]":  0,
		"\uFEFFKind: 'Pod'":                  Pod,
		`{"kind":"CronJob","containers":[]}`: Workload | Containers,
		`"a: b\nkind: PriorityClass\n"`:      Class | Mention,
		"prioirtyClassName: a":               ClassKey,
		"proirity : 5":                       NumberKey,
		"source: data:;base64,YQ==":          Payload,
		"encoding: utf-8\nsize: 64":          0,
		"encoding: text base64":              Payload,
		"data:\n  a: b":                      0,
	} {
		if got := Scan([]byte(input)); got != want {
			t.Errorf("Scan(%q) = %b, want %b", input, got, want)
		}
	}
}

var wellFormed = []string{
	"---\na: 1\nb:\n- c: [d, {e: 'f''s'}]  # g\n  h: |\n    i: [\n\n     j\n- - k\n-\n  l: \"m\\n\"\n",
	"a:\r\n  b: http://c:1/#d\r\n",
}

func isWellFormed(data []byte) bool { return new(outline).read(data) }

func bulkOf(data []byte) []text.Span {
	found := Found{locates: true}
	found.scan(data)
	slices.Sort(found.offsets)
	return Shortcuts{on: true, SkipsBulk: true}.Bulk(data, found, false)
}

func TestWellFormed(t *testing.T) {
	for _, input := range wellFormed {
		if !isWellFormed([]byte(input)) {
			t.Errorf("%q is not taken as well-formed", input)
		}
	}
	for _, input := range []string{"a: b: c", "a: 1\n b: 2", "a:\n  b: 1\n c: 2", "a: [b", "a: 'b", "a: *b", "a: 1\n- b", "null: a", "a: |\n    b\n  c"} {
		if isWellFormed([]byte(input)) {
			t.Errorf("%q is taken as well-formed", input)
		}
	}
}

func TestBulk(t *testing.T) {
	data := []byte("env:\n- a: b\nargs:\n  - priority\nports:\n  - 80\n  - 443\nimage: a\n")
	got := (&text.Text{Bytes: data}).Without(bulkOf(data))
	if diff := cmp.Diff("env:\nargs:\n  - priority\nimage: a\n", string(got.Bytes)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestBulkOfJSON(t *testing.T) {
	data := []byte(`{"a": "env", "env": [{"b": "]\""}], "args": ["priority"], "c": {"labels" : {"d": 1}}, "ports": 80}`)
	got := (&text.Text{Bytes: data}).Without(bulkOf(data))
	if diff := cmp.Diff(`{"a": "env", "env": [], "args": ["priority"], "c": {"labels" : {}}, "ports": 80}`, string(got.Bytes)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// What is taken as well-formed must parse, with its bulk and without.
func FuzzWellFormed(f *testing.F) {
	for _, seed := range wellFormed {
		f.Add([]byte(seed))
	}
	f.Add([]byte("- env:\n  - a\n  args:\n    b: c\n  d: e\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if !isWellFormed(data) {
			return
		}
		whole := &text.Text{Bytes: data}
		for _, input := range []*text.Text{whole, whole.Without(bulkOf(data))} {
			if _, err := source.Parse(input, source.Options{}); err != nil {
				t.Errorf("%q does not parse: %v", input.Bytes, err)
			}
		}
	})
}
