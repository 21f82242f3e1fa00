package chart

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

const (
	podName = "templates/pod.yaml"
	joined  = `kind: Pod
spec:
  hostname: web
  {{- if .Values.priorityClassName -}}
  priorityClassName: {{ include "name" . }}
  {{- end }}
  containers: []
`
)

// countingFiles is a chart in memory that counts how often each file is read.
type countingFiles struct {
	fs    fstest.MapFS
	reads map[string]int
}

func (c countingFiles) ReadDir(name string) ([]fs.DirEntry, error) { return c.fs.ReadDir(name) }

func (c countingFiles) ReadFile(name string) ([]byte, error) {
	c.reads[name]++
	return c.fs.ReadFile(name)
}

func filesWith(pod string) countingFiles {
	return countingFiles{reads: map[string]int{}, fs: fstest.MapFS{
		MetadataFile:             {Data: []byte("name: c\n")},
		ValuesFile:               {Data: []byte("web:\n  priorityClassName: \"\"\n")},
		"templates/_helpers.tpl": {Data: []byte(`{{ define "name" }}{{ .Values.priorityClassName }}{{ end }}`)},
		podName:                  {Data: []byte(pod)},
	}}
}

func TestReadsOnlyWhatIsNeeded(t *testing.T) {
	files := filesWith(joined)
	c := New(files)
	check := func(data string) {
		if _, err := c.Check(podName, []byte(data)); err != nil {
			t.Fatal(err)
		}
	}
	check("spec:\n  priorityClassName: {{ .Values.priorityClassName }}\n")
	if len(files.reads) > 0 {
		t.Errorf("a template that calls no other had these read: %v", files.reads)
	}
	for range 3 {
		check(joined)
	}
	if reads := files.reads["templates/_helpers.tpl"]; reads != 1 {
		t.Errorf("the helpers were read %d times", reads)
	}
}

func TestOnlyFilesWithDefinesAreParsedForHelpers(t *testing.T) {
	files := filesWith(joined)
	files.fs["templates/schema.yaml"] = &fstest.MapFile{Data: []byte("description: priorityClassName is defined as {{ in a\n")}
	if faults, err := New(files).Check(podName, []byte(joined)); err != nil || len(faults) != 1 {
		t.Errorf("got %v, %v", faults, err)
	}
	for _, data := range []string{`{{define "a"}}`, "# defines a\n{{-\n  define `a` }}"} {
		if !hasDefine([]byte(data)) {
			t.Errorf("no define is seen in %q", data)
		}
	}
}

func TestProveRefusesWrongEdits(t *testing.T) {
	c := New(filesWith(joined))
	faults, err := c.Check(podName, []byte(joined))
	if err != nil || len(faults) != 1 {
		t.Fatalf("got %v, %v", faults, err)
	}
	if err := c.Prove(podName, []byte(joined), faults, faults[0]); err != nil {
		t.Errorf("the fault's own fix: %v", err)
	}
	mark := faults[0].At
	end := text.At(len(joined))
	for name, edits := range map[string][]text.Edit{
		"leaves the fault":  {{Span: text.At(mark.Start), New: " "}},
		"breaks the syntax": {{Span: mark, New: "("}},
		"brings a fault":    {{Span: mark}, {Span: end, New: "---\nspec:\n  priorityClassName:{{ .Values.rank }}\n"}},
	} {
		wrong := faults[0]
		wrong.Fix.Edits = edits
		if c.Prove(podName, []byte(joined), faults, wrong) == nil {
			t.Errorf("a change that %s was proved", name)
		}
	}
}

func TestTangledTemplatesAreOutOfView(t *testing.T) {
	const levels = 30
	var pod strings.Builder
	for i := range levels {
		fmt.Fprintf(&pod, `{{ define "t%d" }}{{ include "t%d" .a }}{{ include "t%[2]d" .b }}{{ end }}`, i, i+1)
	}
	fmt.Fprintf(&pod, "{{ define \"t%d\" }}\npriorityClassName: {{ .rank }}{{ end }}{{ include \"t0\" .Values }}", levels)
	files := filesWith(pod.String())
	for _, name := range []string{podName, ValuesFile} {
		if _, err := New(files).Check(name, files.fs[name].Data); !errors.Is(err, errSteps) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// FuzzCheck wants no panic, and only spans that lie in the file.
func FuzzCheck(f *testing.F) {
	f.Add(joined)
	f.Add("{{ with .Values.a.priorityClassName }}\npriorityClassName: {{ .Values.b.priorityClassName | quote }}\n{{ end -}}\n a: b")
	f.Add(`{{ if and (.Capabilities.APIVersions.Has "scheduling.k8s.io/v1beta1") (not (empty $)) }}priorityClassName: x{{ end }}`)
	f.Add(`{{ range $k, $v := dict "a" (list .) }}{{ dig "a" 1 $v | nindent 2 | trim }}{{ tpl . $ }}{{ end }}priorityClassName:`)
	f.Fuzz(func(t *testing.T, pod string) {
		files := filesWith(pod)
		c := New(files)
		for _, name := range []string{podName, ValuesFile} {
			data := files.fs[name].Data
			faults, _ := c.Check(name, data)
			for _, fault := range faults {
				if fault.At.Start < 0 || fault.At.Start > fault.At.End || fault.At.End > len(data) {
					t.Fatalf("%s: %+v", name, fault)
				}
				_ = c.Prove(name, data, faults, fault)
			}
		}
	})
}
