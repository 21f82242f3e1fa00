package splice

import (
	"errors"
	"flag"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// An editor makes a plan by paths such as "a.b".
type editor struct {
	*Plan
	root source.Node
}

func (e editor) target(path string) Target {
	names := strings.Split(path, ".")
	to := Target{Name: names[len(names)-1], Mapping: e.root, Parents: names[:len(names)-1]}
	for len(to.Parents) > 0 && to.Mapping.Lookup(to.Parents[0]).Exists() {
		to.Owner = to.Mapping.Lookup(to.Parents[0])
		to.Mapping = to.Owner.Value
		to.Parents = to.Parents[1:]
	}
	if len(to.Parents) == 0 {
		to.Entry = to.Mapping.Lookup(to.Name)
	}
	return to
}

func (e editor) entry(path string) source.Entry { return e.target(path).Entry }

func str(s string) source.Scalar { return source.Scalar{Type: source.String, Text: s} }

// edited returns data with a plan carried out and proved.
func edited(data string, steps func(editor)) (string, error) {
	unit := unitOf(data)
	reading := unit.file.Read(unit.Unit)
	document := reading.Documents[0]
	plan := &Plan{Text: document.Text}
	steps(editor{plan, document.Root()})
	if err := plan.Err(); err != nil {
		return "", err
	}
	result, err := Apply(unit.file, unit.Unit, reading, []*Plan{plan})
	return string(text.Apply(unit.file.Data, result.Edits)), err
}

// checkEdits demands that the steps turn each text into the one that it maps to.
func checkEdits(t *testing.T, steps func(editor), cases map[string]string) {
	t.Helper()
	for data, want := range cases {
		for _, lineBreak := range []string{"\n", "\r\n"} {
			got, err := edited(strings.ReplaceAll(data, "\n", lineBreak), steps)
			if diff := cmp.Diff(strings.ReplaceAll(want, "\n", lineBreak), got); diff != "" || err != nil {
				t.Errorf("%q: got the error %v, and the text differs (-want +got):\n%s", data, err, diff)
			}
		}
	}
}

func TestSetWritesAnyString(t *testing.T) {
	pieces := rapid.SampledFrom([]string{`"`, "'", `\`, "\n", " ", ": ", " #", "{{ a }}", "${b}", "$c", "__d__", "yes", "1", "\u2028"})
	surroundings := []string{"a: b\n", "a: 'b'\n", "a: \"b\"\n", "a:\n", "c: d\n", "{c: d}", `{"a": 1}`, `{"c":"d"}`}
	rapid.Check(t, func(t *rapid.T) {
		want := strings.Join(rapid.SliceOfN(rapid.OneOf(pieces, rapid.StringN(0, 3, -1)), 0, 4).Draw(t, "pieces"), "")
		data := rapid.SampledFrom(surroundings).Draw(t, "surroundings")
		got, err := edited(data, func(e editor) { e.Set(e.target("a"), str(want)) })
		var read map[string]string
		if err := errors.Join(err, yaml.Unmarshal([]byte(got), &read)); err != nil || read["a"] != want {
			t.Fatalf("got %q and the error %v", got, err)
		}
	})
}

func TestSetCreatesAndSharesParents(t *testing.T) {
	checkEdits(t, func(e editor) {
		e.Set(e.target("m.a.x"), str("b"))
		e.Set(e.target("m.a.z"), str("c"))
	}, map[string]string{
		"k: v\n":                              "m:\n  a:\n    x: b\n    z: c\nk: v\n",
		"m:\n    k: v\n":                      "m:\n    a:\n        x: b\n        z: c\n    k: v\n",
		"m:\n  a: # d\n  k: v\n":              "m:\n  a: # d\n    x: b\n    z: c\n  k: v\n",
		"m: null # d\nk: v\n":                 "m: # d\n  a:\n    x: b\n    z: c\nk: v\n",
		"k: v\nm: ~":                          "k: v\nm:\n  a:\n    x: b\n    z: c",
		"m: {}\n":                             "m: {a: {x: b, z: c}}\n",
		"m: {a: {}}\n":                        "m: {a: {x: b, z: c}}\n",
		"m: {a: , k: v}\n":                    "m: {a: {x: b, z: c} , k: v}\n",
		`{"m":null}`:                          `{"m":{"a":{"x":"b","z":"c"}}}`,
		`{"k": 1}`:                            `{"m": {"a": {"x": "b", "z": "c"}}, "k": 1}`,
		"{\n  \"m\": null\n}":                 "{\n  \"m\": {\n    \"a\": {\n      \"x\": \"b\",\n      \"z\": \"c\"\n    }\n  }\n}",
		"{\n\t\"m\": {\n\t\t\"k\": 1\n\t}\n}": "{\n\t\"m\": {\n\t\t\"a\": {\n\t\t\t\"x\": \"b\",\n\t\t\t\"z\": \"c\"\n\t\t},\n\t\t\"k\": 1\n\t}\n}",
	})
}

func TestMoveCreatesParents(t *testing.T) {
	checkEdits(t, func(e editor) { e.Move(e.entry("a"), e.target("m.b")) }, map[string]string{
		"k: v\na: 'c' # d\n": "m:\n  b: 'c' # d\nk: v\n",
		"a: c\nk: v\n":       "m:\n  b: c\nk: v\n",
		"a: c\n":             "m:\n  b: c\n",
		"m:\na: c\n":         "m:\n  b: c\n",
		"m:\na: c":           "m:\n  b: c",
		`{"a": 1, "k": 2}`:   `{"m": {"b": 1}, "k": 2}`,
		`{"a": 1}`:           `{"m": {"b": 1}}`,
	})
}

func TestRenamedEntryTakesFurtherSteps(t *testing.T) {
	checkEdits(t, func(e editor) {
		next := e.target("c")
		next.After = e.entry("a")
		same := e.target("b")
		same.Entry = e.entry("a")
		e.Move(e.entry("a"), e.target("b"))
		e.Set(same, str("x"))
		e.Set(next, source.Plain("7"))
	}, map[string]string{
		"a: z # d\nk: v\n": "b: x # d\nc: 7\nk: v\n",
		"a:\n":             "b: x\nc: 7\n",
		`{"a": "z"}`:       `{"b": "x", "c": 7}`,
	})
	checkEdits(t, func(e editor) {
		e.Move(e.entry("a"), e.target("b"))
		e.Set(e.target("b"), str("x"))
	}, map[string]string{"a: z\n": "b: x\n"})
}

func TestBlankValueIsFilledBeforeTheKeyThatFollowsIt(t *testing.T) {
	checkEdits(t, func(e editor) {
		next := e.target("c")
		next.After = e.entry("a")
		e.Set(next, str("z"))
		e.Set(e.target("a"), str("x"))
	}, map[string]string{"a:\nk: v\n": "a: x\nc: z\nk: v\n"})
}

func TestDelete(t *testing.T) {
	checkEdits(t, func(e editor) { e.Delete(e.entry("a")) }, map[string]string{
		"a: b\nk: v\n":                       "k: v\n",
		"a: |\n  b\n  c\nk: v\n":             "k: v\n",
		"k: v\na:\n  b:\n  - c\n  - d: []\n": "k: v\n",
		"a: [b, {c: d}, # ]\n  ]\nk: v\n":    "k: v\n",
		`{"k": 1, "a": {"b": [1, {}]}}`:      `{"k": 1}`,
	})
}

func TestDropGivesCommentsToTheKeptEntry(t *testing.T) {
	checkEdits(t, func(e editor) {
		written := slices.DeleteFunc(e.root.Get("m").Written(), func(e source.Entry) bool { return e.Name() != "a" })
		e.Drop(written[1], written[0])
	}, map[string]string{
		"m:\n  a: 1\n  k: v\n  a: 1 # c\n  z: v\n":           "m:\n  a: 1 # c\n  k: v\n  z: v\n",
		"m:\n  a: 1 # b\n  k: v\n  a: 1 # c\n":               "m:\n  # c\n  a: 1 # b\n  k: v\n",
		"m:\n  # b\n  a: 1 # c\n  # b\n  a: 1 # c\n":         "m:\n  # b\n  a: 1 # c\n",
		"m:\n  a: 1\n  k: v\n  # b\n  # c\n  a: 1\n  z: v\n": "m:\n  # b\n  # c\n  a: 1\n  k: v\n  z: v\n",
		"m:\n  a: 1\n  k: |\n    # b\n  a: 1\n":              "m:\n  a: 1\n  k: |\n    # b\n",
		"m:\n  a: 1\n  # b\n\n  a: 1\n":                      "m:\n  a: 1\n  # b\n\n",
		"m: {\n  a: 1,\n  a: 1, # c\n  k: v\n}\n":            "m: {\n  # c\n  a: 1,\n  k: v\n}\n",
		"m: {a: 1, a: 1} # c\n":                              "m: {a: 1} # c\n",
	})
}

func TestImpossibleStepsFailClearly(t *testing.T) {
	var none source.Entry
	for name, c := range map[string]struct {
		steps func(editor)
		want  error
	}{
		"set nothing":      {func(e editor) { e.Set(Target{}, str("x")) }, errNowhere},
		"set no name":      {func(e editor) { e.Set(Target{Mapping: e.root}, str("x")) }, errNameless},
		"set in a scalar":  {func(e editor) { e.Set(e.target("a.b"), str("x")) }, errNowhere},
		"set bad bytes":    {func(e editor) { e.Set(e.target("a"), str("\xff")) }, errNotUTF8},
		"move nothing":     {func(e editor) { e.Move(none, e.target("b")) }, errAbsent},
		"move to nothing":  {func(e editor) { e.Move(e.entry("a"), Target{}) }, errNowhere},
		"hoist nothing":    {func(e editor) { e.Hoist(none, none, Target{}) }, errAbsent},
		"drop nothing":     {func(e editor) { e.Drop(none, e.entry("a")) }, errAbsent},
		"keep nothing":     {func(e editor) { e.Drop(e.entry("a"), none) }, errAbsent},
		"delete nothing":   {func(e editor) { e.Delete(none) }, errAbsent},
		"delete open list": {func(e editor) { e.Delete(e.entry("list")) }, errLayout},
		"value and parent": {func(e editor) {
			e.Set(e.target("b"), str("x"))
			e.Set(e.target("b.c"), str("x"))
		}, errClash},
	} {
		if _, err := edited("a: 1\nlist:\n- b\n-\n", c.steps); !errors.Is(err, c.want) {
			t.Errorf("%s: got the error %v, want %v", name, err, c.want)
		}
	}
}

// TestMain makes the property tests repeat. A flag on the command line still wins.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
