package check_test

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/prioritylint/prioritylint/lint"
	"github.com/prioritylint/prioritylint/rules"
)

var trees = flag.String("trees", "../../testdata/example", "the directories to check with and without shortcuts, as a list like PATH")

// An outcome is what a check of a directory shows its user.
type outcome struct {
	Findings   []lint.Finding
	StaticPods int
}

func checkTree(t *testing.T, l *lint.Linter, dir string) outcome {
	t.Helper()
	var o outcome
	for result := range lint.Walk(t.Context(), l, []string{dir}, l.Lint) {
		o.Findings = append(o.Findings, result.Findings...)
		o.StaticPods += result.StaticPods
	}
	return o
}

func TestShortcutsChangeNoTree(t *testing.T) {
	options := lint.Options{Rules: rules.All(), OmitEdits: true}
	for _, dir := range filepath.SplitList(*trees) {
		full := newLinter(t, options)
		full.TakeNoShortcuts()
		want := checkTree(t, full, dir)
		got := checkTree(t, newLinter(t, options), dir)
		t.Logf("%s: %d findings, %d static pods", dir, len(want.Findings), want.StaticPods)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-full +quick):\n%s", dir, diff)
		}
	}
}
