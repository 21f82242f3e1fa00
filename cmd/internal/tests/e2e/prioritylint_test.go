package e2e

import (
	"encoding/json"
	"fmt"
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
	cmd.Dir = dir
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("prioritylint %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return stdout
}

type finding struct {
	Rule, Message, Path string
	Line                int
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

// A podID is a pod's file and name.
type podID struct{ path, name string }

// A rung is what inspect says that a pod gets.
type rung struct {
	Kubelet *int32 `json:"kubeletPriority"`
	API     *int32 `json:"apiPriority"`
	Fate    string `json:"fate"`
}

// The fates of a pod that does not run as written.
const (
	refused = "refused"
	invalid = "invalid"
)

func (r rung) String() string {
	return fmt.Sprintf("(kubelet: %s, API: %s, fate: %q)", show(r.Kubelet), show(r.API), r.Fate)
}

// inspect returns the rungs of the pods in dir.
func inspect(t *testing.T, dir string, args ...string) map[podID]rung {
	t.Helper()
	var ladder struct {
		Pods []struct {
			rung
			Path   string
			Object struct{ Name string }
		}
	}
	must(t, json.Unmarshal(prioritylint(t, dir, append([]string{"inspect", "--format=json"}, args...)...), &ladder))
	rungs := map[podID]rung{}
	for _, p := range ladder.Pods {
		rungs[podID{p.Path, p.Object.Name}] = p.rung
	}
	return rungs
}
