//go:build integration

package helm

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/prioritylint/prioritylint/fix"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
	"github.com/prioritylint/prioritylint/rules"
)

var (
	charts = flag.Uint64("charts", 100, "how many charts to generate")
	seed   = flag.Uint64("seed", 1, "the seed of the generator")
)

const class = "business"

// TestAgreesWithHelm wants broken-class-template exactly where helm fails or loses the class.
// The one exception is a field that plainly lies in another mapping, which is a misplaced-field.
// A template that a fix leaves without findings must have its class.
func TestAgreesWithHelm(t *testing.T) {
	var sound, broken, mended atomic.Uint64
	t.Run("charts", func(t *testing.T) {
		for i := range *charts {
			t.Run(fmt.Sprint(i), func(t *testing.T) {
				t.Parallel()
				template, w := generator{Rand: rand.New(rand.NewPCG(*seed, i))}.template()
				dir := writeChart(t, template)
				found, fixed := check(t, dir, template)
				loss := lossOfClass(t, dir, w)
				fires := slices.Contains(found, "broken-class-template")
				switch {
				case loss == nil && fires:
					t.Fatalf("helm writes the class, and there is a finding:\n%s", template)
				case loss == nil:
					sound.Add(1)
				case fires && len(found) == 1:
					broken.Add(1)
				case !slices.Equal(found, []string{"misplaced-field"}):
					t.Fatalf("the findings are %q, and %v\n%s", found, loss, template)
				}
				if fixed.Fixed == nil || len(fixed.Findings) > 0 {
					return
				}
				mended.Add(1)
				if loss := lossOfClass(t, writeChart(t, string(fixed.Fixed)), w); loss != nil {
					t.Errorf("after the fix %v\n%s", loss, fixed.Fixed)
				}
			})
		}
	})
	t.Logf("%d sound, %d broken, %d mended", sound.Load(), broken.Load(), mended.Load())
	if fewest := min(sound.Load(), broken.Load(), mended.Load()); fewest < *charts/20 {
		t.Errorf("one of the outcomes came up only %d times", fewest)
	}
}

const templateName = "templates/web.yaml"

func writeChart(t *testing.T, template string) string {
	t.Helper()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"Chart.yaml":             "apiVersion: v2\nname: c\nversion: 1.0.0\n",
		"values.yaml":            values,
		"templates/_helpers.tpl": helpers,
		templateName:             template,
	})
	return dir
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

// check returns the rules that find something in a chart's template, and what all fixes make of it.
func check(t *testing.T, dir, template string) (found []string, fixed fix.Result) {
	t.Helper()
	linter, err := lint.New(lint.Options{Rules: rules.All()})
	if err != nil {
		t.Fatal(err)
	}
	file := lint.File{Path: filepath.Join(dir, templateName), Data: []byte(template)}.StandIn()
	for _, finding := range linter.Lint(file).Findings {
		// A note says only that the other rules could not read the template.
		if finding.Severity != lint.Note || len(found) > 0 {
			found = append(found, finding.Rule)
		}
	}
	return found, fix.File(linter, file, fix.Options{Unsafe: true})
}

// lossOfClass renders a chart with the class set, and says what became of it unless the pod has it.
func lossOfClass(t *testing.T, dir string, w workload) error {
	t.Helper()
	command := exec.CommandContext(t.Context(), "helm", "template", dir, "--set", k8s.ClassKey+"="+class)
	manifest, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return fmt.Errorf("helm fails: %s", exit.Stderr)
	}
	if err != nil {
		t.Fatalf(`%v; ".ci/run integration" installs the programs that this test needs`, err)
	}
	root, err := yaml.Parse(string(manifest))
	if err != nil {
		return err
	}
	spec := root
	keys := len([]string{"apiVersion", "kind", "metadata", "spec"})
	for _, key := range w.spec {
		if len(spec.Content()) != 2*keys || spec.Field(key) == nil {
			return errors.New("helm writes a field outside the pod spec")
		}
		spec = spec.Field(key).Value
		keys = 1
	}
	written := ""
	for pair := range slices.Chunk(spec.Content(), 2) {
		if pair[0].Value == k8s.ClassKey {
			written = pair[1].Value // of two equal keys, Kubernetes takes the last
		}
	}
	if written != class {
		return fmt.Errorf("helm writes the class %q", written)
	}
	return nil
}
