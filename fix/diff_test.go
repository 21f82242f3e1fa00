package fix_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/prioritylint/prioritylint/fix"
)

func TestDiffLeadsFromAnyTextToAnyOther(t *testing.T) {
	texts := rapid.StringMatching(`([ab]?\r?\n){1,150}[ab]?`)
	rapid.Check(t, func(t *rapid.T) {
		old := texts.Draw(t, "old")
		now := texts.Draw(t, "now")
		if diff := fix.Diff("a", []byte(old), []byte(now)); patch(old, diff) != now || (diff == "") != (old == now) {
			t.Fatalf("the diff does not apply:\n%s", diff)
		}
	})
}

func TestDiffOfManyChangesShowsOnlyThose(t *testing.T) {
	var old, now strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&old, "name: %d\nspec:\n  image: a\n", i)
		fmt.Fprintf(&now, "name: %d\nspec:\n  priority: 1\n  image: a\n", i)
	}
	diff := fix.Diff("a", []byte(old.String()), []byte(now.String()))
	if added, removed := strings.Count(diff, "\n+ "), strings.Count(diff, "\n-"); added != 1000 || removed != 0 {
		t.Errorf("got +%d -%d, want +1000 -0", added, removed)
	}
}

func TestGitAppliesDiff(t *testing.T) {
	files := map[string][2]string{
		"no final newline": {"a\nb", "a\nb\nc"},
		"crlf":             {"a\r\nb\r\n", "a\r\nc\r\nb\r\n"},
		"bom-é":            {"\uFEFFa\nb\n", "\uFEFFb\n"},
		"-":                {"-- a\n", "++ b\n"},
	}
	if filepath.Separator == '/' {
		files["quote\" tab\t backslash\\ newline\n"] = [2]string{"a\n", "b\n"}
	}
	dir := t.TempDir()
	var diff strings.Builder
	for name, texts := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(texts[0]), 0o644))
		diff.WriteString(fix.Diff(name, []byte(texts[0]), []byte(texts[1])))
	}
	git := exec.Command("git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
	git.Dir = dir
	git.Stdin = strings.NewReader(diff.String())
	git.Env = append(os.Environ(), "GIT_CEILING_DIRECTORIES="+filepath.Dir(dir))
	if out, err := git.CombinedOutput(); err != nil {
		t.Fatalf("git apply: %v\n%s\n%s", err, out, diff.String())
	}
	for name, texts := range files {
		checkContent(t, filepath.Join(dir, name), texts[1])
	}
}
