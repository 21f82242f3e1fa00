package splice

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

const pod = `kind: Pod
spec:
  class: &c "a"
  list: [b, *c]
  image: {{ .Image }}
{{ if .On }}
  first: 1
{{ else }}
  second: 2
{{ end }}
`

// TestProofRejectsWrongEdits plans to add "priority: 7" after the class, and then
// tampers with the edits, in a plain file and in a payload.
func TestProofRejectsWrongEdits(t *testing.T) {
	const right = "\n  priority: 7"
	for _, c := range []struct {
		name, added string
		old, now    string // a further replacement
	}{
		{name: "nothing added"},
		{name: "wrong value", added: "\n  priority: 8"},
		{name: "wrong type", added: "\n  priority: '7'"},
		{name: "wrong key", added: "\n  Priority: 7"},
		{name: "wrong depth", added: "\npriority: 7\nrest:"},
		{name: "in a comment", added: " # priority: 7"},
		{name: "added twice", added: right + right},
		{name: "broken syntax", added: right + "\n  ["},
		{name: "another document", added: right + "\n---\nrest:"},
		{"another value changed", right, "b,", "d,"},
		{"quotes changed", right, `"a"`, "'a'"},
		{"item lost", right, "b, ", ""},
		{"alias expanded", right, "*c", `"a"`},
		{"tag added", right, "b,", "!!str b,"},
		{"key renamed", right, "list", "List"},
		{"placeholder changed", right, text.Filler, "{{ .Other }}"},
		{"another branch changed", right, "second: 2", "second: 3"},
	} {
		for _, data := range []string{pod, "content: |\n  " + strings.ReplaceAll(pod, "\n", "\n  ")} {
			unit, reading, plan := planPriority(data)
			if _, err := Apply(unit.file, unit.Unit, reading, []*Plan{plan}); err != nil || plan.Edits[0].New != right {
				t.Fatalf("the sound plan has the edits %+v and the error %v", plan.Edits, err)
			}
			plan.Edits[0].New = c.added
			if _, err := Apply(unit.file, unit.Unit, reading, []*Plan{plan, replacement(reading, c.old, c.now)}); !errors.Is(err, errUnproved) {
				t.Errorf("%s: got the error %v for\n%s", c.name, err, data)
			}
		}
	}
}

func pods(r *carrier.Reading) []carrier.Document {
	return slices.DeleteFunc(slices.Clone(r.Documents), func(d carrier.Document) bool { return !d.Root().Get("spec").Exists() })
}

// A unit is the only one of its file.
type unit struct {
	file *carrier.File
	carrier.Unit
}

func unitOf(data string) unit {
	file := &carrier.File{Data: []byte(data), Shortcuts: skim.NewShortcuts(nil)}
	return unit{file, file.Units()[0]}
}

func planPriority(data string) (unit, *carrier.Reading, *Plan) {
	unit := unitOf(data)
	reading := unit.file.Read(unit.Unit)
	document := pods(reading)[0]
	spec := document.Root().Lookup("spec")
	plan := &Plan{Text: document.Text}
	plan.Set(Target{Name: "priority", Mapping: spec.Value, Owner: spec, After: spec.Value.Lookup("class")}, source.Plain("7"))
	return unit, reading, plan
}

// replacement returns a plan that edits the last rendering and declares no intent.
func replacement(r *carrier.Reading, old, now string) *Plan {
	all := pods(r)
	in := all[len(all)-1].Text
	at := strings.Index(string(in.Bytes), old)
	return &Plan{Text: in, Edits: []text.Edit{{Span: text.Span{Start: at, End: at + len(old)}, New: now}}}
}
