//go:build integration

package renderers

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"text/template"

	"sigs.k8s.io/yaml"
)

// assignments returns every way to make the conditions true and false.
func assignments() (all []map[string]bool) {
	for bits := range 1 << len(conditions) {
		assignment := map[string]bool{}
		for i, condition := range conditions {
			assignment[condition] = bits&(1<<i) != 0
		}
		all = append(all, assignment)
	}
	return all
}

// A job is what an engine is asked to render.
type job struct {
	Names       []string          `json:"names"`
	Assignments []map[string]bool `json:"assignments"`
}

func jobJSON(t *testing.T, names []string) string {
	data, err := json.Marshal(job{names, assignments()})
	must(t, err)
	return string(data)
}

// run starts a program in a directory, and returns its output.
func run(t *testing.T, dir, input, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = dir
	command.Stdin = strings.NewReader(input)
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, &stderr)
	}
	return output
}

func decode(t *testing.T, data []byte) (renderings [][]string) {
	must(t, json.Unmarshal(data, &renderings))
	return renderings
}

const jinjaProgram = `
import json, sys, jinja2
job = json.load(sys.stdin)
def renderings(name):
    values = json.load(open(name + "/values.yaml"))
    for lstrip in (False, True):
        for trim in (False, True):
            engine = jinja2.Environment(loader=jinja2.FileSystemLoader(name), trim_blocks=trim, lstrip_blocks=lstrip)
            pod = engine.get_template("pod.yaml.j2")
            yield from (pod.render(assignment, **values) for assignment in job["assignments"])
json.dump([list(renderings(name)) for name in job["names"]], sys.stdout)
`

func renderJinja(t *testing.T, root string, names []string) [][]string {
	return decode(t, run(t, root, jobJSON(t, names), "python3", "-c", jinjaProgram))
}

const erbProgram = `
require "erb"
require "json"
class Scope
  def initialize(name, assignment)
    @name = name
    assignment.merge(JSON.parse(File.read("#{name}/values.yaml"))).each { |condition, value| instance_variable_set("@#{condition}", value) }
  end
  def render(file) = ERB.new(File.read(File.join(@name, file)), trim_mode: "-").result(binding)
end
job = JSON.parse($stdin.read)
puts JSON.generate(job["names"].map { |name| job["assignments"].map { |a| Scope.new(name, a).render("pod.yaml.erb") } })
`

func renderERB(t *testing.T, root string, names []string) [][]string {
	return decode(t, run(t, root, jobJSON(t, names), "ruby", "-e", erbProgram))
}

func readValues(t *testing.T, dir string) (values map[string]any) {
	data, err := os.ReadFile(filepath.Join(dir, valuesFile))
	must(t, err)
	must(t, json.Unmarshal(data, &values))
	return values
}

func renderGo(t *testing.T, root string, names []string) [][]string {
	renderings := make([][]string, len(names))
	for i, name := range names {
		pod, err := template.ParseFiles(filepath.Join(root, name, "pod.yaml.tmpl"))
		must(t, err)
		for _, assignment := range assignments() {
			values := readValues(t, filepath.Join(root, name))
			for condition, holds := range assignment {
				values[condition] = holds
			}
			var out strings.Builder
			must(t, pod.Execute(&out, struct{ Values map[string]any }{values}))
			renderings[i] = append(renderings[i], out.String())
		}
	}
	return renderings
}

// helmProgram renders every sample from within one chart. Helm refuses output that
// is not YAML, so the results come back in base64.
const helmProgram = `
{{- $all := list }}
{{- range $name := .Values.names }}
  {{- $base := print $.Template.BasePath "/" $name }}
  {{- $own := list }}
  {{- range $.Values.assignments }}
    {{- $values := merge ($.Files.Get (print "values/" $name) | fromJson) . }}
    {{- $top := dict "Values" $values "Files" $.Files "Template" (dict "BasePath" $base "Name" $name) }}
    {{- $own = append $own (include (print $base "/_pod.yaml") $top) }}
  {{- end }}
  {{- $all = append $all $own }}
{{- end }}
renderings: {{ toJson $all | b64enc }}
`

func renderHelm(t *testing.T, root string, names []string) [][]string {
	files := map[string]string{"Chart.yaml": chart, "values.yaml": jobJSON(t, names), "templates/all.yaml": helmProgram}
	for _, name := range names {
		own := os.DirFS(filepath.Join(root, name))
		values, err := fs.ReadFile(own, valuesFile)
		must(t, err)
		files["values/"+name] = string(values)
		paths, err := fs.Glob(own, "*/*")
		must(t, err)
		for _, p := range paths {
			if path.Dir(p) != "templates" && path.Dir(p) != "files" {
				continue
			}
			content, err := fs.ReadFile(own, p)
			must(t, err)
			if path.Dir(p) == "templates" {
				p = path.Join("templates", name, "_"+strings.TrimPrefix(path.Base(p), "_"))
			}
			files[p] = string(content)
		}
	}
	dir := t.TempDir()
	writeFiles(t, dir, files)
	var output struct{ Renderings []byte }
	must(t, yaml.Unmarshal(run(t, dir, "", "helm", "template", "."), &output))
	return decode(t, output.Renderings)
}

const terraformProgram = `base64encode(jsonencode([for name in jsondecode(file("job.json")).names : ` +
	`[for assignment in jsondecode(file("job.json")).assignments : ` +
	`templatefile("${name}/pod.yaml.tftpl", merge(assignment, {path = {module = name}, values = jsondecode(file("${name}/values.yaml"))}))]]))`

func renderTerraform(t *testing.T, root string, names []string) [][]string {
	writeFiles(t, root, map[string]string{"job.json": jobJSON(t, names), "empty.tofurc": ""})
	t.Setenv("TF_CLI_CONFIG_FILE", filepath.Join(root, "empty.tofurc"))
	output, err := strconv.Unquote(strings.TrimSpace(string(run(t, root, terraformProgram, "tofu", "console"))))
	must(t, err)
	data, err := base64.StdEncoding.DecodeString(output)
	must(t, err)
	return decode(t, data)
}

// bashProgram runs one sample for each line of its input, and ends each pod with a NUL.
const bashProgram = `
while IFS=, read -r name a b c; do
  (cd "$name" && source ./up.sh; printf '%s\n\0' "$(< ` + manifest + `)") </dev/null
done
`

func renderBash(t *testing.T, root string, names []string) [][]string {
	var input strings.Builder
	value := map[bool]string{true: "1"}
	for _, name := range names {
		writeFiles(t, filepath.Join(root, name), map[string]string{manifest: ""})
		for _, assignment := range assignments() {
			fmt.Fprintf(&input, "%s,%s,%s,%s\n", name, value[assignment["a"]], value[assignment["b"]], value[assignment["c"]])
		}
	}
	output := strings.TrimSuffix(string(run(t, root, input.String(), "bash", "-c", bashProgram)), "\x00")
	return slices.Collect(slices.Chunk(strings.Split(output, "\x00"), len(assignments())))
}
