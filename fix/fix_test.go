package fix_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/prioritylint/prioritylint/fix"
	"github.com/prioritylint/prioritylint/lint"
)

const staticPath = "/etc/kubernetes/manifests/pod.yaml"

// These pieces make up the pods in the tables.
const (
	head       = "kind: Pod\napiVersion: v1\nmetadata: {name: a, namespace: kube-system}\n"
	containers = "containers: [{image: b}]"
	class      = "priorityClassName: " + nodeCritical
	number     = "priority: " + nodeNumber
	spec       = head + "spec:\n  " + containers + "\n"
	classHead  = "apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata: {name: a}\n"
)

// A tableCase is a text and what comes of fixing it: another text, or the reason
// why the fix is declined.
type tableCase struct{ name, faulty, want string }

// layouts are those that the generator does not write.
var layouts = []tableCase{
	{
		"comment on the spec line",
		head + "spec: # c\n  # d\n  " + containers,
		head + "spec: # c\n  " + class + "\n  " + number + "\n  # d\n  " + containers,
	},
	{
		"value on the next line",
		spec + "  priorityClassName:\n    " + nodeCritical + "\n",
		spec + "  priorityClassName:\n    " + nodeCritical + "\n  " + number + "\n",
	},
	{
		"class in a block scalar",
		spec + "  priorityClassName: >-\n    " + nodeCritical + "\n",
		spec + "  priorityClassName: >-\n    " + nodeCritical + "\n  " + number + "\n",
	},
	{
		"comment between an anchor and its value",
		spec + "  " + class + "\n  priority: &p # c\n    1\n",
		spec + "  " + class + "\n  priority: &p # c\n    " + nodeNumber + "\n",
	},
	{
		"number with a tag",
		spec + "  " + class + "\n  priority: !!str " + nodeNumber + "\n",
		spec + "  " + class + "\n  " + number + "\n",
	},
	{
		"class by alias",
		"x-c: &c " + nodeCritical + "\n" + spec + "  priorityClassName: *c\n",
		"x-c: &c " + nodeCritical + "\n" + spec + "  priorityClassName: *c\n  " + number + "\n",
	},
	{
		"class by merge key",
		"x-c: &c {" + class + "}\n" + head + "spec:\n  <<: *c\n  " + containers,
		"x-c: &c {" + class + "}\n" + head + "spec:\n  " + number + "\n  <<: *c\n  " + containers,
	},
	{
		"trailing comma",
		head + "spec: {" + containers + ", " + class + ",}",
		head + "spec: {" + containers + ", " + class + ", " + number + ",}",
	},
	{
		"leading commas",
		head + "spec: {\n    " + class + "\n  , " + containers + "}",
		head + "spec: {\n    " + class + ",\n    " + number + "\n  , " + containers + "}",
	},
	{
		"mixed line ends",
		spec + "  " + class + "\r\n  hostPID: true\n",
		spec + "  " + class + "\r\n  " + number + "\r\n  hostPID: true\n",
	},
	{
		"comment of a dropped field",
		spec + "  " + class + "\n  " + number + "\n  " + number + " # c\n",
		spec + "  " + class + "\n  " + number + " # c\n",
	},
	{
		"last fields of a flow mapping dropped",
		head + "spec: {" + containers + ", " + class + ", " + number + ", " + number + ", " + class + "}",
		head + "spec: {" + containers + ", " + class + ", " + number + "}",
	},
	{
		"comma in a comment",
		head + "spec: {" + class + ", " + number + ", " + containers + ", # c,\n  " + number + "\n}",
		head + "spec: {" + class + ", " + number + ", " + containers + " # c,\n}",
	},
	{
		"class in each branch",
		spec + "{{ if .A }}\n  " + class + "\n{{ else }}\n  priorityClass: " + nodeCritical + "\n{{ end }}\n",
		spec + "{{ if .A }}\n  " + class + "\n  " + number + "\n{{ else }}\n  " + class + "\n  " + number + "\n{{ end }}\n",
	},
	{
		"conditional within a line",
		spec + "  {{ if .A }}" + class + "{{ end }}\n",
		spec + "  {{ if .A }}" + class + "\n  " + number + "{{ end }}\n",
	},
	{"template comment after the class", spec + "  " + class + " {# c #}\n", spec + "  " + class + "\n  " + number + " {# c #}\n"},
	{
		"placeholder on the spec line",
		head + "spec: {{ .A }}\n  " + containers,
		head + "spec: {{ .A }}\n  " + class + "\n  " + number + "\n  " + containers,
	},
	{"empty field moved", spec + "priorityClassName:\n", head + "spec:\n  " + class + "\n  " + number + "\n  " + containers + "\n"},
	{
		"spec of a class",
		classHead + "spec:\n  value: 1 # c\n  globalDefault: true\n",
		classHead + "value: 1 # c\nglobalDefault: true\n",
	},
	{"flow spec of a class", classHead + "spec: {value: 1}\n", classHead + "value: 1\n"},
}

func TestLayouts(t *testing.T) {
	l := newLinter(t)
	for _, c := range layouts {
		t.Run(c.name, func(t *testing.T) {
			hasInput := strings.Contains(c.faulty, "spec: {{")
			got := fix.File(l, lint.File{Path: staticPath, Data: []byte(c.faulty)}, fix.Options{Unsafe: hasInput})
			if diff := cmp.Diff(c.want, string(got.Fixed)); diff != "" || len(got.Findings) > 0 {
				t.Errorf("left %#v, and the text differs (-want +got):\n%s", got.Findings, diff)
			}
		})
	}
}

var declined = []tableCase{
	{"shared anchor", head + "spec: &s\n  " + containers + "\nstatus: *s\n", "under an anchor"},
	{"shared value", spec + "  " + class + "\n  priority: &p 30\n  activeDeadlineSeconds: *p\n", "under an anchor"},
	{"UTF-16", "\xff\xfe" + strings.Join(strings.Split(spec, ""), "\x00") + "\x00", "UTF-16"},
	{
		"checksum",
		"path: /etc/kubelet.d/a\ncontents:\n  verification: {hash: sha512-0}\n  source: data:;base64," + encoded(spec),
		"checksum",
	},
	{"move out of a branch", spec + "{{ if .A }}\nstatus: {}\n" + class + "\n{{ end }}\n", "cross a template conditional"},
	{
		"line that lends its indentation",
		spec + "  securityContext:\n    {{ if .A -}}\n    fsGroup: 1\n    {{ end -}}\n    " + class + "\n  hostPID: true\n",
		"trims white space",
	},
	{"margin that lstrip_blocks takes", spec + "  {% if a %}" + class + "{% endif %}\n", "trim_blocks"},
	{"margin that trim_blocks widens", head + "spec:\n  {% if a %}\n  " + class + "\n  {% endif %}\n  " + containers, "trim_blocks"},
	{
		"class that trim_blocks joins to the line above",
		head + "spec:\n  containers:\n  - args:\n    - a\n  {%- if b %}\n  " + class + "\n  Priority: " + nodeNumber + "\n  {%- endif %}\n",
		"trim_blocks",
	},
	{"duplicate after a placeholder", spec + "  " + class + "\n  " + number + "\n{{ more }}\n  " + number + "\n", "the last wins"},
	{"move of a block scalar", spec + "priorityClassName: >-\n  " + nodeCritical + "\n", "cannot be edited in place"},
}

func TestDeclinedFixSaysWhy(t *testing.T) {
	l := newLinter(t)
	for _, c := range declined {
		t.Run(c.name, func(t *testing.T) {
			got := fix.File(l, lint.File{Path: staticPath, Data: []byte(c.faulty)}, fix.Options{Unsafe: true})
			if got.Fixed != nil || !slices.ContainsFunc(got.Findings, func(f lint.Finding) bool { return strings.Contains(f.Declined, c.want) }) {
				t.Errorf("got the text %q and the findings %#v, want no text and the reason %q", got.Fixed, got.Findings, c.want)
			}
		})
	}
}

func TestFixesThatNeverEndChangeNothing(t *testing.T) {
	for name, next := range map[string]func(int32) int32{
		"cycle":  func(n int32) int32 { return 1 - n },
		"growth": func(n int32) int32 { return n + 1 },
	} {
		l, err := lint.New(lint.Options{Rules: []lint.Rule{{ID: name, Run: func(p *lint.Pass) {
			f := p.Object.Spec.Get("priority")
			n, _ := f.Int()
			p.Report(lint.Problem{At: f, Message: "never right", Fix: "Change it", Changes: []lint.Change{lint.Set(f, next(n))}})
		}}}})
		if err != nil {
			t.Fatal(err)
		}
		got := fix.File(l, lint.File{Path: staticPath, Data: []byte(spec)}, fix.Options{})
		if got.Fixed != nil || len(got.Repaired) > 0 || got.Err == nil {
			t.Errorf("%s: got the text %q, %d repairs and the error %v, want only an error", name, got.Fixed, len(got.Repaired), got.Err)
		}
	}
}
