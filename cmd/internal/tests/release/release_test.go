package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/prioritylint/prioritylint/cmd/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"prioritylint": func() { os.Exit(cli.Main("")) }})
}

// TestPromisesAreKept demands every name of the release, and allows new ones.
func TestPromisesAreKept(t *testing.T) {
	t.Chdir("../../../..")
	recorded, err := os.ReadFile(promisesFile)
	if err != nil {
		t.Fatal(err)
	}
	kept, err := build{program: "prioritylint", source: "."}.promises(sampleFile)
	if err != nil {
		t.Fatal(err)
	}
	_, promises, _ := strings.Cut(string(recorded), "\n") // the first line is a comment
	for promise := range strings.SplitSeq(strings.TrimSpace(promises), "\n") {
		if !slices.Contains(kept, strings.TrimSpace(promise)) {
			t.Errorf("the release has this, and the checkout lacks it: %s", promise)
		}
	}
}

// TestExamplesStillRun builds the release's Go programs against the checkout, and compares their output.
func TestExamplesStillRun(t *testing.T) {
	dir := "./" + examplesDirectory
	if out, err := output("../../../..", "go", "test", dir, dir+"/lint", dir+"/fix"); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
