package check_test

import (
	"context"
	"errors"
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
	"github.com/prioritylint/prioritylint/lint"
)

// countParses returns how often each text is parsed while work runs.
func countParses(t *testing.T, work func()) map[string]int {
	t.Helper()
	var mu sync.Mutex
	counts := map[string]int{}
	source.OnParse = func(parsed *text.Text) {
		mu.Lock()
		defer mu.Unlock()
		counts[string(parsed.Bytes)]++
	}
	defer func() { source.OnParse = nil }()
	work()
	return counts
}

// Each sort of question is asked here of a file that is checked too.
var everyQuestion = tree{
	"base/class.yaml":         class("gold", 5),
	"base/web.yaml":           "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {template: {spec: {priorityClassName: gold, containers: [{image: web}]}}}\n",
	"base/kustomization.yaml": "resources: [class.yaml, web.yaml]\n",
	"prod/rank.yaml":          "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {template: {spec: {priority: 6}}}\n",
	"prod/kustomization.yaml": "resources: [../base]\npatches:\n- path: rank.yaml\n- target: {kind: Deployment}\n  patch: |\n" +
		"    - {op: add, path: /spec/template/spec/preemptionPolicy, value: Never}\n",
	"other/job.yaml": "apiVersion: batch/v1\nkind: Job\nmetadata: {name: job}\nspec: {template: {spec: {priorityClassName: gopd, containers: [{image: job}]}}}\n",

	"etc/kubernetes/manifests/a.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {name: etcd}\nspec: {containers: [{image: a}]}\n",
	"etc/kubernetes/manifests/b.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {name: etcd}\nspec: {containers: [{image: b}]}\n",
	"patches/etcd0.yaml":              "spec: {priorityClassName: system-cluster-critical}\n",
	"patches/etcd1.yaml":              "spec: {priority: 7}\n",

	"roles/lb/tasks/main.yml":    "- copy: {src: lb.yaml, dest: '{{ manifests }}/lb.yaml'}\n",
	"roles/lb/defaults/main.yml": "manifests: /etc/kubernetes/manifests\nlb_priority_class_name: system-node-critcal\n",
	"roles/lb/files/lb.yaml":     "apiVersion: v1\nkind: Pod\nmetadata: {name: lb}\nspec: {priorityClassName: system-node-critical, containers: [{image: lb}]}\n",

	"chart/Chart.yaml":         "name: chart\n",
	"chart/values.yaml":        "web: {priorityClassName: gold}\n",
	"chart/templates/pod.yaml": "kind: Pod\nspec:\n  priorityClassName: {{ .Values.priorityClassName }}\n",
}

func TestAWalkParsesEachDocumentOnce(t *testing.T) {
	everyQuestion.enter(t)
	var got outcome
	// A file that names one with a fix is parsed again, to see whether it edits that.
	linter := check.Waiving(newLinter(t, quickOptions()), check.AloneInRepository)
	counts := countParses(t, func() { got = checkTree(t, linter, ".") })
	for _, rule := range []string{"priority-mismatch", "misspelled-class", "shadowed-manifest", "missing-priority", "unused-class-value"} {
		if count(got.Findings, rule) == 0 {
			t.Errorf("%s has no finding, so its question may not have been asked", rule)
		}
	}
	if counts[everyQuestion["base/class.yaml"]] == 0 {
		t.Error("the parse of the class was not counted")
	}
	for parsed, times := range counts {
		if times > 1 {
			t.Errorf("this was parsed %d times:\n%s", times, parsed)
		}
	}
}

func TestAChangeIsAllThatIsParsedAgain(t *testing.T) {
	everyQuestion.enter(t)
	l := newLinter(t, quickOptions())
	checkEach(l, everyQuestion)
	changed := class("gold", 6)
	counts := countParses(t, func() {
		l = check.With(l, files.Change{Path: "base/class.yaml", Unsaved: []byte(changed)})
		patch := tree{"prod/rank.yaml": everyQuestion["prod/rank.yaml"]}
		if got := checkEach(l, patch); len(got.Findings) > 0 {
			t.Errorf("the patch still has %v", got.Findings)
		}
	})
	if diff := cmp.Diff(map[string]int{changed: 1, everyQuestion["prod/rank.yaml"]: 1}, counts); diff != "" {
		t.Errorf("the parses differ (-want +got):\n%s", diff)
	}
}

// checkEach checks the files one at a time, as an editor does, in the linter's own snapshot.
func checkEach(l *lint.Linter, files tree) outcome {
	var o outcome
	for _, path := range files.paths() {
		o.add(l.Lint(lint.File{Path: path, Data: []byte(files[path])}.StandIn()))
	}
	return o
}

// An editor makes random changes to a tree, on disk or unsaved.
type editor struct {
	*rand.Rand
	original, saved, shown tree
	dir                    string
}

// edit makes one change, and returns it.
func (e *editor) edit(t *testing.T) files.Change {
	t.Helper()
	paths := e.original.paths()
	path := paths[e.IntN(len(paths))]
	text := e.original[path]
	switch e.IntN(5) {
	case 0:
		text = mutate(e.Rand, text)
	case 1:
		text = e.original[paths[e.IntN(len(paths))]]
	case 2:
		text = strings.NewReplacer("0", "1", "5", "6", "name: ", "name: x", "node-", "cluster-").Replace(text)
	case 3:
		path = filepath.Join([]string{".", "new", "charts"}[e.IntN(3)], filepath.Dir(paths[e.IntN(len(paths))]), filepath.Base(path))
	}
	change := files.Change{Path: filepath.Join(e.dir, path)}
	switch e.IntN(5) {
	case 0, 1:
		e.shown[path] = text
		change.Unsaved = append([]byte{}, text...)
	case 2:
		delete(e.saved, path)
		delete(e.shown, path)
		_ = os.Remove(change.Path) // it may not have been saved
	default:
		e.saved[path] = text
		e.shown[path] = text
		writeFile(t, change.Path, text)
	}
	return change
}

var editsFlag = flag.Int("edits", 4, "how many random edits are made to each fixture of several files")

func TestAnUpdatedSnapshotAnswersLikeAFreshOne(t *testing.T) {
	trees := slices.DeleteFunc(fixtureTrees(t), func(files tree) bool { return len(files) < 2 })
	trees = append(trees, slices.Repeat([]tree{everyQuestion}, 20)...)
	findings := 0
	for seed, original := range trees {
		e := editor{rand.New(rand.NewPCG(uint64(seed), 0)), original, maps.Clone(original), maps.Clone(original), original.enter(t)}
		updated := newLinter(t, quickOptions())
		checkEach(updated, e.shown)
		for range *editsFlag {
			change := e.edit(t)
			updated = check.With(updated, change)
			got := checkEach(updated, e.shown)

			e.shown.enter(t) // a copy in which all is saved
			want := checkEach(newLinter(t, quickOptions()), e.shown)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("seed %d, after a change to %s (-fresh +updated):\n%s", seed, change.Path, diff)
			}
			findings += len(want.Findings)
		}
	}
	if findings < 1000 {
		t.Errorf("only %d findings were compared", findings)
	}
}

func TestACancelledCheckLeavesNoPartialAnswer(t *testing.T) {
	everyQuestion.enter(t)
	l := newLinter(t, quickOptions())
	want := checkTree(t, l, ".")
	for parses := 1; ; parses++ {
		ctx, cancel := context.WithCancel(t.Context())
		walked := slices.Collect(lint.Walk(ctx, l, []string{"."}, func(f lint.File) lint.File { return f }))
		left := parses
		var mu sync.Mutex
		source.OnParse = func(*text.Text) {
			mu.Lock()
			defer mu.Unlock()
			if left--; left == 0 {
				cancel()
			}
		}
		for _, f := range walked {
			if result := l.Lint(f); ctx.Err() != nil && (!errors.Is(result.Err, context.Canceled) || len(result.Findings) > 0) {
				t.Errorf("%s: once cancelled, got %v and %v", f.Path, result.Findings, result.Err)
			}
		}
		source.OnParse = nil
		cancel()

		var got outcome
		for result := range check.Revisit(t.Context(), check.NewSeries(walked[0]), walked, l.Lint) {
			got.add(result)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("after a cancellation at parse %d, the same snapshot differs (-want +got):\n%s", parses, diff)
		}
		if left > 0 {
			return // all parses have had their turn
		}
	}
}

// This is for the race detector too.
func TestWalksAtOnceAgree(t *testing.T) {
	everyQuestion.enter(t)
	l := newLinter(t, quickOptions())
	want := checkTree(t, l, ".")
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			checkEach(l, everyQuestion)
			if diff := cmp.Diff(want, checkTree(t, l, ".")); diff != "" {
				t.Errorf("(-alone +at once):\n%s", diff)
			}
		})
	}
	group.Wait()
}
