package chart

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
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

func newChart(from countingFiles) *Chart { return New(from, skim.NewShortcuts(nil)) }

func (countingFiles) Children(string) ([]files.Child, error) { return nil, nil }

func (c countingFiles) Under(dir string, wanted func(string) bool) ([]string, error) {
	names, err := fs.Glob(c.fs, dir+"/*.*")
	return slices.DeleteFunc(names, func(name string) bool { return !wanted(name) }), err
}

func (c countingFiles) Values(name string) ([]summary.Values, error) {
	data, err := c.fs.ReadFile(name)
	return summary.Read[summary.Values](&carrier.File{Name: name, Abs: name, Data: data}, summary.AsWritten), err
}

func (c countingFiles) Text(name string) ([]byte, error) {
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
	c := newChart(files)
	check := func(data string) {
		if _, err := c.Losses(podName, []byte(data)); err != nil {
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
	if losses, err := newChart(files).Losses(podName, []byte(joined)); err != nil || len(losses) != 1 {
		t.Errorf("got %v, %v", losses, err)
	}
	for _, data := range []string{`{{define "a"}}`, "# defines a\n{{-\n  define `a` }}"} {
		if !hasDefine([]byte(data)) {
			t.Errorf("no define is seen in %q", data)
		}
	}
}

func TestProveRefusesWrongEdits(t *testing.T) {
	c := newChart(filesWith(joined))
	losses, err := c.Losses(podName, []byte(joined))
	if err != nil || len(losses) != 1 {
		t.Fatalf("got %v, %v", losses, err)
	}
	if err := c.Prove(podName, []byte(joined), losses, losses[0]); err != nil {
		t.Errorf("the loss's own fix: %v", err)
	}
	mark := losses[0].At
	end := text.At(len(joined))
	for name, edits := range map[string][]text.Edit{
		"leaves the loss":   {{Span: text.At(mark.Start), New: " "}},
		"breaks the syntax": {{Span: mark, New: "("}},
		"brings a loss":     {{Span: mark}, {Span: end, New: "---\nspec:\n  priorityClassName:{{ .Values.rank }}\n"}},
	} {
		wrong := losses[0]
		wrong.Repair.Edits = edits
		if c.Prove(podName, []byte(joined), losses, wrong) == nil {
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
		if _, err := newChart(files).Losses(name, files.fs[name].Data); !errors.Is(err, errSteps) {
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
		c := newChart(files)
		for _, name := range []string{podName, ValuesFile} {
			data := files.fs[name].Data
			losses, _ := c.Losses(name, data)
			for _, loss := range losses {
				if loss.At.Start < 0 || loss.At.Start > loss.At.End || loss.At.End > len(data) {
					t.Fatalf("%s: %+v", name, loss)
				}
				_ = c.Prove(name, data, losses, loss)
			}
		}
	})
}
