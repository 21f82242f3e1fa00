package check_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/prioritylint/prioritylint/lint"
	"github.com/prioritylint/prioritylint/rules"
)

func TestASecondWalkSeesTheDiskAsItIs(t *testing.T) {
	t.Chdir(t.TempDir())
	linter := newLinter(t, lint.Options{Rules: rules.All()})
	expect := func(want ...string) {
		t.Helper()
		got := slices.Collect(lint.Walk(t.Context(), linter, []string{"."}, func(f lint.File) string {
			return f.Path + " " + string(f.Data)
		}))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("the files differ (-want +got):\n%s", diff)
		}
	}
	writeFile(t, "dir/changed.yaml", "a: 1")
	writeFile(t, "dir/removed.yaml", "b: 1")
	expect("dir/changed.yaml a: 1", "dir/removed.yaml b: 1")

	writeFile(t, "dir/changed.yaml", "a: 2")
	writeFile(t, "dir/new.yaml", "c: 1")
	if err := os.Remove("dir/removed.yaml"); err != nil {
		t.Fatal(err)
	}
	expect("dir/changed.yaml a: 2", "dir/new.yaml c: 1")
}

func TestChangingTheDataOfAFileLeavesItsNeighboursAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "other.yaml", class("batch", 5))
	standIn := lint.File{Path: "own.yaml", Data: []byte(class("batch", 6))}.StandIn()
	linter := newLinter(t, lint.Options{Rules: rules.All()})
	got := slices.Collect(lint.Walk(t.Context(), linter, []string{"."}, func(f lint.File) int {
		clear(f.Data)
		return len(linter.Lint(standIn).Findings)
	}))
	if !slices.Equal(got, []int{1}) {
		t.Errorf("got %v findings, want one for the conflict with other.yaml", got)
	}
}

func TestACycleOfBuildsIsToldAlikeFromEveryStart(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a/kustomization.yaml", "resources: [../b]\n")
	writeFile(t, "b/kustomization.yaml", "resources: [../a]\n")
	linter := newLinter(t, lint.Options{Rules: rules.All(), Verbose: true})
	for dir, other := range map[string]string{"a": "b", "b": "a"} {
		results := slices.Collect(lint.Walk(t.Context(), linter, []string{dir}, linter.Lint))
		want := fmt.Sprintf("one by one: ../%s: ../%s: it is among its own resources", other, dir)
		if got := strings.Join(results[0].Remarks, "\n"); !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want it to end in %q", got, want)
		}
	}
}
