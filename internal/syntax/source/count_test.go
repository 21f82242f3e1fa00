package source

import (
	"errors"
	"strings"
	"testing"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

func TestNoNodeIsLeftOutOfTheBound(t *testing.T) {
	for _, document := range []string{
		"a: b\nc:\n- d\n- e: f\n  g:\n-\n",
		"---\na: [b, c: d, {e, f: [g]}]\n",
		"a: |\n  b: [c, d]\n\n  - e\nf: >-\n  {g, h}\n",
		"- a: |\n  b: [c, d]\n",
		"a: \"b: [c,\n  d]\"\ne: 'f, ''g'': h'\n",
		"a: b, c [d]\n  \"e\nf: &g !!str h\nk: *g\n",
		"a:\r  - b\r  - http://c\r",
	} {
		nodes := mustParse(t, document).Document().Nodes()
		if !mayHaveMoreNodes([]byte(document), nodes-1) {
			t.Errorf("%q: the bound is below its %d nodes", document, nodes)
		}
	}
}

func TestNodesAreLimited(t *testing.T) {
	const room = 100
	many := strings.Repeat("1,", room) + "1"
	for document, want := range map[string]error{
		"a: [" + many + "]":             ErrNodes,
		`{"a": [` + many + "]}":         ErrNodes,
		"{a: [" + many + "]}":           ErrNodes,
		strings.Repeat("- #\n", room/2): ErrNodes,
		"a: |\n  [" + many:              nil,
		`{"a": "` + many + `"}`:         nil,
	} {
		_, err := Parse(&text.Text{Bytes: []byte(document)}, Options{First: true, Held: MaxNodes - room})
		if !errors.Is(err, want) {
			t.Errorf("%.12q: got %v, want %v", document, err, want)
		}
	}
}

func TestKeysOfAWideMappingCountTwice(t *testing.T) {
	document := &text.Text{Bytes: []byte(strings.Repeat("a: b\n", wide))}
	for room, want := range map[int]error{3*wide + 1: nil, 3 * wide: ErrNodes} {
		if _, err := Parse(document, Options{Held: MaxNodes - room}); !errors.Is(err, want) {
			t.Errorf("with room for %d: got %v, want %v", room, err, want)
		}
	}
}
