package report_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/prioritylint/prioritylint/cmd/internal/cli"
)

// The tests read the reports of the whole program, as other tools do.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"prioritylint": func() { os.Exit(cli.Main("1.2.3")) }})
}

// A tree holds the content of files by their names.
type tree map[string]string

// run runs the program in a new directory with the files, and returns its standard
// output. The exit code is left to the command line's own tests.
func (files tree) run(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), "prioritylint", args...)
	command.Dir = dir
	command.Stdin = strings.NewReader(stdin)
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil && len(out) == 0 {
		t.Fatalf("prioritylint %q: %v\n%s", args, err, &stderr)
	}
	return string(out)
}

// pod returns a system static pod whose spec starts, on line 7, with the fields.
func pod(name string, fields ...string) string {
	return "apiVersion: v1\nkind: Pod\nmetadata:\n  name: " + name + "\n  labels: {tier: control-plane}\nspec:\n  " +
		strings.Join(append(fields, "containers: [{name: main, image: main}]\n"), "\n  ")
}

func class(name, value string) string {
	return "apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata:\n  name: " + name + "\nvalue: " + value + "\n"
}

const nodeCritical = "priorityClassName: system-node-critical"
