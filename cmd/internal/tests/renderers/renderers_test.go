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
	"github.com/prioritylint/prioritylint/internal/check"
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

// TestFixesRenderRight fixes generated repositories, and has their engine render them
// before and after, under every assignment of their conditions.
func TestFixesRenderRight(t *testing.T) {
	const fewest = 30
	for _, l := range languages {
		t.Run(l.name, func(t *testing.T) {
			count := max(fewest, *cases/max(1, l.rarity))
			var total tally
			for first := 0; first < count; first += batchSize {
				total.check(t, l, samplesOf(l, first, min(count, first+batchSize)))
			}
			t.Logf("%d samples, %d fixed, %d renderings compared, %d samples failed", count, total.fixed, total.compared, len(total.faults))
			for _, fault := range total.faults[:min(*shown, len(total.faults))] {
				t.Error(fault)
			}
			if total.fixed < count/10 || total.compared < total.fixed/2 {
				t.Error("too few samples were fixed and rendered for the test to mean anything")
			}
		})
	}
}

// TestEachConditionIsNeeded shows that the test above can fail. It takes each condition
// of a safe fix for granted in turn, and wants the engine to show some harm.
func TestEachConditionIsNeeded(t *testing.T) {
	const batch, most = 50, 1500
	for name, c := range map[string]struct {
		waived check.Condition
		in     *language
	}{
		"closed":              {check.Closed, jinja},
		"alone in file":       {check.AloneInFile, bash},
		"alone in repository": {check.AloneInRepository, goTemplate},
		"builds understood":   {check.BuildsUnderstood, kustomize},
		"file to edit":        {check.FileToEdit, goTemplate},
	} {
		t.Run(name, func(t *testing.T) {
			total := tally{waived: c.waived}
			for first := 0; len(total.faults) == 0; first += batch {
				if first > most {
					t.Fatal("no fix did harm without it")
				}
				total.check(t, c.in, samplesOf(c.in, first, first+batch))
			}
		})
	}
}

func samplesOf(l *language, first, end int) (samples []sample) {
	for number := first; number < end; number++ {
		samples = append(samples, generate(l, *seed, number))
	}
	return samples
}

// A tally is what came of the samples so far.
type tally struct {
	waived          check.Condition
	fixed, compared int
	faults          []string
}

// An outcome is what the fixer did to a sample.
type outcome struct {
	diffs        string
	changed      []string
	findingsLeft bool
}

func (total *tally) check(t *testing.T, l *language, samples []sample) {
	before := t.TempDir()
	after := t.TempDir()
	for _, s := range samples {
		writeFiles(t, filepath.Join(after, s.name), s.files)
	}
	outcomes := total.fixAll(t, after, samples)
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
		o := outcomes[s.name]
		fault := total.compare(s.edited(old[i]), s.edited(now[i]), o)
		if slices.Contains(o.changed, s.frozen) {
			fault = s.frozen + " was changed"
		}
		if fault != "" {
			total.faults = append(total.faults, fmt.Sprintf("%s: %s\n%s%s%s", s.name, fault, listing("file", s.files), listing("hidden file", s.hidden), o.diffs))
		}
	}
}

// edited returns renderings as they are once they have been installed.
func (s sample) edited(renderings []string) []string {
	for i := 0; i < len(renderings) && s.edit != nil; i++ {
		renderings[i] = s.edit(renderings[i])
	}
	return renderings
}

// compare returns what is wrong with the first rendering that fails, or "".
func (total *tally) compare(before, after []string, o outcome) string {
	isGarbled := func(rendering string) bool {
		p, _ := readPod(rendering)
		return p.isGarbled()
	}
	isBroken := func(rendering string) bool {
		_, parses := readPod(rendering)
		return !parses
	}
	// A template that writes no sound pod for some inputs cannot be made right, but must not be made worse for the others.
	underDefaults := before[:min(len(before), len(assignments()))]
	mayStayWrong := o.findingsLeft || slices.ContainsFunc(before, isGarbled) || slices.ContainsFunc(underDefaults, isBroken)
	seen := map[[2]string]bool{}
	for i := range before {
		pair := [2]string{before[i], after[i]}
		if seen[pair] {
			continue
		}
		seen[pair] = true
		old, parses := readPod(before[i])
		if !parses || old.isGarbled() {
			continue
		}
		total.compared++
		if fault := judge(old, after[i], mayStayWrong); fault != "" {
			return fmt.Sprintf("in rendering %d, %s\n%s", i, fault, after[i])
		}
	}
	return ""
}

// fixAll makes the safe fixes to the samples under root, and returns the outcome for each.
func (total *tally) fixAll(t *testing.T, root string, samples []sample) map[string]outcome {
	// Outside git, each path that is given and lies outside the working directory is a repository by itself.
	t.Chdir(t.TempDir())
	var paths []string
	for _, s := range samples {
		paths = append(paths, filepath.Join(root, s.name))
	}
	// The repair of a chart's trim marks is meant to change other fields. Package helm tests it.
	linter, err := lint.New(lint.Options{Rules: rules.All(), Static: []string{"pod.yaml*"}, Disable: []string{"broken-class-template"}})
	must(t, err)
	outcomes := map[string]outcome{}
	for r := range fix.Walk(t.Context(), check.Waiving(linter, total.waived), paths, fix.Options{}, func(r fix.Result) fix.Result { return r }) {
		must(t, r.Err)
		name, file, _ := strings.Cut(strings.TrimPrefix(r.Path, root+"/"), "/")
		o := outcomes[name]
		o.findingsLeft = o.findingsLeft || len(r.Findings) > 0
		if r.Fixed != nil {
			o.diffs += fix.Diff(file, r.Original, r.Fixed)
			o.changed = append(o.changed, file)
			must(t, os.WriteFile(r.Path, r.Fixed, 0o644))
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
