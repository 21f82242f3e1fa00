package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
)

const (
	nodeCritical         = "system-node-critical"
	nodeCriticalValue    = 2_000_001_000
	clusterCritical      = "system-cluster-critical"
	clusterCriticalValue = 2_000_000_000
)

// prioritylint runs the binary in dir and returns its standard output. Findings
// do not fail the test, but a job that was not done in full does.
func prioritylint(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(os.Getenv(binaryVariable), args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	stdout, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("prioritylint %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return stdout
}

type finding struct {
	Rule, Message, Path string
	Object              struct{ Name string }
}

// lint returns the findings in dir, by path.
func lint(t *testing.T, dir string, args ...string) map[string][]finding {
	t.Helper()
	var report struct{ Findings []finding }
	must(t, json.Unmarshal(prioritylint(t, dir, append([]string{"lint", "--format=json"}, args...)...), &report))
	findings := map[string][]finding{}
	for _, f := range report.Findings {
		findings[f.Path] = append(findings[f.Path], f)
	}
	return findings
}
