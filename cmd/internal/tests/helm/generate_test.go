//go:build integration

package helm

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A workload is the text above a pod spec's fields, and the keys that lead there.
type workload struct {
	head string
	spec []string
}

var workloads = []workload{
	{"apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n", []string{"spec"}},
	{
		"apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: {{ .Release.Name }}\nspec:\n  template:\n    spec:\n",
		[]string{"spec", "template", "spec"},
	},
	{
		"apiVersion: batch/v1\nkind: CronJob\nmetadata:\n  name: web\nspec:\n  jobTemplate:\n    spec:\n      template:\n        spec:\n",
		[]string{"spec", "jobTemplate", "spec", "template", "spec"},
	},
}

const values = `priorityClassName: ""
account: shop
host: true
nodes: {disk: ssd}
tolerations: []
`

const helpers = `{{- define "c.account" -}}
{{ .Values.account }}
{{- end }}

{{- define "c.name" -}}
{{- if .Values.priorityClassName -}}
{{ .Values.priorityClassName }}
{{- end -}}
{{- end }}

{{- define "c.field" -}}
priorityClassName: {{ .Values.priorityClassName }}
{{- end }}

{{- define "c.line" }}
{{- with .Values.priorityClassName }}
priorityClassName: {{ . }}
{{- end }}
{{- end }}
`

// neighbours are the sound fields that may stand around the class. DEEPER is the
// indentation of a field's value.
var neighbours = []string{
	"restartPolicy: Never",
	`serviceAccountName: {{ include "c.account" . }}`,
	"hostname: {{ .Values.account | quote }}",
	"# The pod's rank.",
	"{{- if .Values.host }}\nhostNetwork: true\n{{- end }}",
	"{{- if .Values.absent }}\nhostPID: true\n{{- end }}",
	"{{- with .Values.nodes }}\nnodeSelector:\n  {{- toYaml . | nindent DEEPER }}\n{{- end }}",
	"{{- with .Values.tolerations }}\ntolerations: {{- toYaml . | nindent DEEPER }}\n{{- end }}",
	"securityContext:\n  runAsUser: 1",
	"volumes:\n- name: data\n  emptyDir: {}",
	"imagePullSecrets:\n  - name: registry",
}

const containers = "containers:\n- name: web\n  image: web"

// A generator writes templates, about half of which lose the class.
type generator struct {
	*rand.Rand
	indent int
}

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// rarely returns the unusual text once in six times, and otherwise the usual one.
func (g generator) rarely(unusual, usual string) string {
	if g.IntN(6) == 0 {
		return unusual
	}
	return usual
}

func (g generator) template() (string, workload) {
	w := workloads[g.IntN(len(workloads))]
	g.indent = 2 * len(w.spec)
	fields := []string{containers}
	for _, i := range g.Perm(len(neighbours))[:g.IntN(4)] {
		fields = append(fields, neighbours[i])
	}
	for i, field := range fields {
		field = strings.ReplaceAll(field, "DEEPER", fmt.Sprint(g.indent+2))
		fields[i] = indented(field, g.indent)
	}
	fields = append(fields, g.guarded())
	g.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	return w.head + strings.Join(fields, ""), w
}

// guarded returns the field, perhaps inside a test.
func (g generator) guarded() string {
	keyword := g.pick("", "if", "if", "with")
	if keyword == "" {
		return g.field(".")
	}
	root := "."
	if keyword == "with" {
		root = g.rarely(".", "$")
	}
	margin := []int{0, g.indent - 2, g.indent, g.indent}[g.IntN(4)]
	opening := g.tag(keyword + " .Values.priorityClassName")
	return indented(opening, margin) + g.field(root) + indented(g.tag("end"), margin)
}

func (g generator) tag(action string) string {
	return g.rarely("{{", "{{-") + " " + action + " " + g.rarely("-}}", "}}")
}

// field returns one line that is meant to write the class, given the top-level context.
func (g generator) field(root string) string {
	depth := g.indent
	if g.IntN(5) == 0 {
		depth += []int{-2, -1, 1, 2}[g.IntN(4)]
	}
	class := strings.TrimSuffix(root, ".") + ".Values.priorityClassName"
	call := fmt.Sprintf("include %q %s", g.pick("c.field", "c.line"), root)
	if g.IntN(4) == 0 {
		placed := fmt.Sprintf("%s | nindent %d", call, depth)
		return indented(g.tag(g.rarely(call, placed)), g.indent)
	}
	value := g.pick(class, class+" | quote", `default "low" `+class, `include "c.name" `+root)
	printed := g.rarely("{{-", "{{") + " " + g.rarely(call, value) + " " + g.rarely("-}}", "}}")
	return indented("priorityClassName: "+printed, depth)
}

func indented(lines string, width int) string {
	margin := strings.Repeat(" ", width)
	return margin + strings.ReplaceAll(lines, "\n", "\n"+margin) + "\n"
}
