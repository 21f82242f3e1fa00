package fix_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/prioritylint/prioritylint/fix"
	"github.com/prioritylint/prioritylint/lint"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func checkContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (error: %v), want %q", path, got, err, want)
	}
}

// pending returns a result that turns a new file from "old" into "new". When the
// test ends, no temporary file may be left beside it.
func pending(t *testing.T) fix.Result {
	dir := t.TempDir()
	path := filepath.Join(dir, "pod.yaml")
	must(t, os.WriteFile(path, []byte("old"), 0o644))
	t.Cleanup(func() {
		if left, err := filepath.Glob(filepath.Join(dir, ".*")); err != nil || len(left) > 0 {
			t.Errorf("%q are left over (error: %v)", left, err)
		}
	})
	return fix.Result{Result: lint.Result{Path: path, Fixed: []byte("new")}, Original: []byte("old")}
}

func TestWriteComparesWithWhatWasRead(t *testing.T) {
	for _, c := range []struct {
		meanwhile, want string
		refused         bool
	}{
		{"old", "new", false},
		{"new", "new", false}, // another fixer was quicker
		{"odd", "odd", true},
		{"older", "older", true},
		{"", "", true},
	} {
		r := pending(t)
		must(t, os.WriteFile(r.Path, []byte(c.meanwhile), 0o644))
		if err := r.Write(); (err != nil) != c.refused || c.refused && !strings.Contains(err.Error(), "pod.yaml: not written: it changed") {
			t.Errorf("writing over %q: got the error %v", c.meanwhile, err)
		}
		checkContent(t, r.Path, c.want)
	}
}

func TestWriteDoesNotBringBackARemovedFile(t *testing.T) {
	r := pending(t)
	must(t, os.Remove(r.Path))
	writeErr := r.Write()
	if _, err := os.Stat(r.Path); writeErr == nil || err == nil {
		t.Errorf("got %v from Write and %v from Stat, want errors from both", writeErr, err)
	}
}

func TestWriteLeavesAFileWithNoFixUntouched(t *testing.T) {
	r := pending(t)
	r.Fixed = nil
	old, err := os.Stat(r.Path)
	must(t, err)
	must(t, r.Write())
	if now, err := os.Stat(r.Path); err != nil || !os.SameFile(old, now) || !now.ModTime().Equal(old.ModTime()) {
		t.Errorf("the file was touched (error: %v)", err)
	}
}
