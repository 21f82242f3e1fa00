//go:build integration

package renderers

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/prioritylint/prioritylint/fix"
	"github.com/prioritylint/prioritylint/lint"
	"github.com/prioritylint/prioritylint/rules"
)

var (
	cases = flag.Int("cases", 100, "the number of samples for each language")
	seed  = flag.Uint64("seed", 1, "the seed of the samples")
	shown = flag.Int("show", 3, "the number of failed samples to print for each language")
)

// batchSize is how many samples one start of an engine renders, at most.
const batchSize = 500

// TestFixesRenderRight fixes generated templates, and has their engine render them
// before and after, under every assignment of their conditions.
func TestFixesRenderRight(t *testing.T) {
	for _, l := range languages {
		t.Run(l.name, func(t *testing.T) {
			var total tally
			for first := 0; first < *cases; first += batchSize {
				var samples []sample
				for number := first; number < min(*cases, first+batchSize); number++ {
					samples = append(samples, generate(l, *seed, number))
				}
				total.check(t, l, samples)
			}
			t.Logf("%d samples, %d fixed, %d renderings compared, %d samples failed", *cases, total.fixed, total.compared, total.failed)
			if total.fixed < *cases/5 || total.compared < total.fixed {
				t.Error("too few samples were fixed and rendered for the test to mean anything")
			}
		})
	}
}

type tally struct{ fixed, compared, failed int }

// An outcome is what the fixer did to a sample.
type outcome struct {
	diffs        string
	findingsLeft bool
}

func (total *tally) check(t *testing.T, l *language, samples []sample) {
	before := t.TempDir()
	after := t.TempDir()
	for _, s := range samples {
		writeFiles(t, filepath.Join(after, s.name), s.files)
	}
	outcomes := fixAll(t, after)
	samples = slices.DeleteFunc(samples, func(s sample) bool { return outcomes[s.name].diffs == "" })
	var names []string
	for _, s := range samples {
		names = append(names, s.name)
		writeFiles(t, filepath.Join(before, s.name), s.files)
		writeFiles(t, filepath.Join(before, s.name), s.hidden)
		writeFiles(t, filepath.Join(after, s.name), s.hidden)
	}
	old := l.render(t, before, names)
	now := l.render(t, after, names)
	for i, s := range samples {
		total.fixed++
		fault := total.compare(old[i], now[i], outcomes[s.name])
		if fault == "" {
			continue
		}
		total.failed++
		t.Fail()
		if total.failed <= *shown {
			t.Logf("%s: %s\n%s%s%s", s.name, fault, listing("file", s.files), listing("hidden file", s.hidden), outcomes[s.name].diffs)
		}
	}
}

// compare returns what is wrong with the first rendering that fails, or "".
func (total *tally) compare(before, after []string, o outcome) string {
	seen := map[[2]string]bool{}
	for i := range before {
		pair := [2]string{before[i], after[i]}
		if seen[pair] {
			continue
		}
		seen[pair] = true
		old, parses := readPod(before[i])
		if !parses {
			continue
		}
		total.compared++
		if fault := judge(old, after[i], o.findingsLeft); fault != "" {
			all := assignments()
			return fmt.Sprintf("with %v and option set %d, %s\n%s", all[i%len(all)], i/len(all), fault, after[i])
		}
	}
	return ""
}

// fixAll makes the safe fixes under root, and returns the outcome for each directory in it.
func fixAll(t *testing.T, root string) map[string]outcome {
	t.Chdir(root)
	linter, err := lint.New(lint.Options{Rules: rules.All(), Static: []string{"pod.yaml*"}})
	must(t, err)
	outcomes := map[string]outcome{}
	// Nothing is written until all is read, so that no sample depends on the order.
	results := slices.Collect(fix.Walk(t.Context(), linter, []string{"."}, fix.Options{}, func(r fix.Result) fix.Result { return r }))
	for _, r := range results {
		must(t, r.Err)
		name, _, _ := strings.Cut(r.Path, "/")
		o := outcomes[name]
		o.findingsLeft = o.findingsLeft || len(r.Findings) > 0
		if r.Fixed != nil {
			o.diffs += fix.Diff(r.Path, r.Original, r.Fixed)
			writeFiles(t, root, map[string]string{r.Path: string(r.Fixed)})
		}
		outcomes[name] = o
	}
	return outcomes
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	for path, content := range files {
		path = filepath.Join(dir, filepath.FromSlash(path))
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(content), 0o644))
	}
}

func listing(label string, files map[string]string) (listed string) {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		listed += fmt.Sprintf("-- %s %s --\n%s\n", label, path, files[path])
	}
	return listed
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
