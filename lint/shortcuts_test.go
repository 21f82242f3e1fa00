package lint_test

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/prioritylint/prioritylint/lint"
	"github.com/prioritylint/prioritylint/rules"
)

// bulky has every part that the shortcuts leave unparsed.
const bulky = `apiVersion: v1
kind: Pod
metadata:
  name: etcd
  namespace: kube-system
spec:
  hostNetwork: true
  tolerations:
  - {operator: Exists}
  containers:
  - args:
    - --name=$(NAME)
    - |
      exec etcd

      # never reached
    image: etcd
    env:
      - name: NAME
        value: "a \"b\""
    resources:
      requests: {cpu: 1}   # one core
  volumes:
  - name: data
    hostPath:
      path: '/var/lib/etcd'
`

// manifests returns bulky as a Pod and as a workload, and every input of the rules' fixtures.
func manifests(tb testing.TB) []string {
	tb.Helper()
	_, spec, _ := strings.Cut(strings.TrimSpace(bulky), "spec:")
	workload := "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  template:\n    spec:" + strings.ReplaceAll(spec, "\n", "\n    ") + "\n"
	all := []string{bulky, workload}
	paths, _ := filepath.Glob("../testdata/rules/*.txtar")
	nested, _ := filepath.Glob("../testdata/rules/*/*.txtar")
	for _, path := range append(paths, nested...) {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		for _, f := range archive.Files {
			if !strings.HasPrefix(f.Name, "case ") && !strings.HasPrefix(f.Name, "fi") {
				all = append(all, string(f.Data))
			}
		}
	}
	return all
}

// sameFindings returns a check that the shortcuts make no difference to a text.
// The check returns how many findings the text has.
func sameFindings(tb testing.TB) func(*testing.T, string) int {
	tb.Helper()
	var linters [2]*lint.Linter
	for i := range linters {
		var err error
		if linters[i], err = lint.New(lint.Options{Rules: rules.All(), Profiles: []string{"gke"}}); err != nil {
			tb.Fatal(err)
		}
	}
	quick, full := linters[0], linters[1]
	full.ParseAll()
	return func(t *testing.T, manifest string) int {
		t.Helper()
		f := lint.File{Path: "a.yaml", Data: []byte(manifest)}
		want, got := full.Lint(f), quick.Lint(f)
		if diff := cmp.Diff(want.Findings, got.Findings); diff != "" || want.StaticPods != got.StaticPods {
			t.Fatalf("the shortcuts find %d static pods, not %d, or other findings (-full +quick):\n%s\nin:\n%s", got.StaticPods, want.StaticPods, diff, manifest)
		}
		return len(want.Findings)
	}
}

var (
	strayLines = []string{
		"priorityClassName: system-node-critical", "prioirty: 5", "PRIORITY_CLASS: a", `"\x70riority": 5`, "preemptonPolicy: Never",
		"secretKeyRef: {name: a}", "configMap: {name: a}", "# prioritylint:ignore missing-class", "{{ if .A }}", "{{ end }}", "${PRIORITY}",
		"- a", "a: b: c", "a: [b", "'a", "? a", "a: *b", "a: &b", "<<: 1", "~: a", "a: |", "---", "\tb: c", "a: !!int b",
	}
	strayBytes = []string{":", ": ", " ", "-", "#", `"`, "'", "[", "]", "{", "}", ",", `\`, "&", "*", "!", "|", "\r", "\n", "é", "\x01"}
)

// mutate makes the kind of slip that a person makes in an editor.
func mutate(random *rand.Rand, manifest string) string {
	lines := strings.SplitAfter(manifest, "\n")
	i := random.IntN(len(lines))
	at := random.IntN(len(lines[i]) + 1)
	switch random.IntN(5) {
	case 0:
		lines = slices.Delete(lines, i, i+1)
	case 1:
		lines[i] = lines[i][:at] + lines[i][min(at+1, len(lines[i])):]
	case 2:
		lines[i] = lines[i][:at] + strayBytes[random.IntN(len(strayBytes))] + lines[i][at:]
	default:
		margin := len(lines[i]) - len(strings.TrimLeft(lines[i], " -"))
		lines = slices.Insert(lines, i, strings.Repeat(" ", margin)+strayLines[random.IntN(len(strayLines))]+"\n")
	}
	return strings.Join(lines, "")
}

func TestShortcutsChangeNoFinding(t *testing.T) {
	check, all := sameFindings(t), manifests(t)
	random := rand.New(rand.NewPCG(1, 2))
	findings := 0
	for i, manifest := range all {
		findings += check(t, manifest)
		mutants := 4
		if i < 2 {
			mutants = 1000
		}
		for range mutants {
			mutant := mutate(random, manifest)
			findings += check(t, mutant) + check(t, mutate(random, mutant))
		}
	}
	if findings < 1000 {
		t.Errorf("only %d findings were compared", findings)
	}
}

func FuzzShortcuts(f *testing.F) {
	for _, manifest := range manifests(f)[:40] {
		f.Add(manifest)
	}
	check := sameFindings(f)
	f.Fuzz(func(t *testing.T, manifest string) { check(t, manifest) })
}
