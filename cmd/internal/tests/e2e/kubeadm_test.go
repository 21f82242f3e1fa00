package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// kubeadmConfig names all that kubeadm would otherwise ask the machine or the network
// for. Its address is one that is set aside for documentation, and is only written down.
const kubeadmConfig = `apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
localAPIEndpoint: {advertiseAddress: 192.0.2.1}
nodeRegistration: {name: node, criSocket: "unix:///run/none"}
patches: {directory: %q}
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.3
`

// kubeadmPhases holds the phase of "kubeadm init" that writes each pod.
var kubeadmPhases = map[string][]string{
	"etcd":                    {"etcd", "local"},
	"kube-apiserver":          {"control-plane", "apiserver"},
	"kube-controller-manager": {"control-plane", "controller-manager"},
	"kube-scheduler":          {"control-plane", "scheduler"},
}

var patchTargets = slices.Sorted(maps.Keys(kubeadmPhases))

// A ranking is a pod's class, and the number that a kubelet acts on.
type ranking struct{ class, number string }

var unpatched = ranking{nodeCritical, strconv.Itoa(nodeCriticalValue)}

// TestPatchAgreement gives the same directories of patches to kubeadm and to inspect.
// A set that makes kubeadm fail has no result to compare, so another takes its turn.
func TestPatchAgreement(t *testing.T) {
	g := newGenerator()
	wanted := cases(250, 30)
	failed := 0
	changed := 0
	for turn := 0; turn-failed < wanted; turn++ {
		if failed > wanted {
			t.Fatalf("kubeadm failed on %d of %d sets", failed, turn)
		}
		set := g.patchSet()
		t.Run(strconv.Itoa(turn), func(t *testing.T) {
			root := t.TempDir()
			for name, text := range set.files {
				writeFile(t, root, "patches/"+name, text)
			}
			written, err := patchWithKubeadm(t, filepath.Join(root, "patches"), set.targets)
			if err != nil {
				t.Log(err)
				failed++
				return
			}
			t.Logf("patches:\n%s", set)
			shown := inspectRankings(t, root)
			for target, want := range written {
				if want != unpatched {
					changed++
				}
				// A pod that no patch bears on need not be listed.
				got, listed := shown[target]
				if !listed {
					got = unpatched
				}
				if got != want {
					t.Errorf("for %s, inspect shows %v (listed: %t), and kubeadm writes %v", target, got, listed, want)
				}
			}
		})
	}
	t.Logf("%d sets, which changed the ranking of %d pods; kubeadm failed on %d more", wanted, changed, failed)
}

// kubeadm writes a pod in one way only, so its fields can be told by their indent.
var (
	writtenClass  = regexp.MustCompile(`(?m)^  priorityClassName: (.*)$`)
	writtenNumber = regexp.MustCompile(`(?m)^  priority: (.*)$`)
)

// patchWithKubeadm returns the rankings of the pods that kubeadm writes with the patches in dir.
func patchWithKubeadm(t *testing.T, dir string, targets []string) (map[string]ranking, error) {
	t.Helper()
	state := t.TempDir()
	config := writeFile(t, state, "kubeadm.yaml", fmt.Sprintf(kubeadmConfig, dir))
	rankings := map[string]ranking{}
	for _, target := range targets {
		cmd := exec.Command("kubeadm", slices.Concat([]string{"init", "phase"}, kubeadmPhases[target], []string{"--dry-run", "--config", config})...)
		cmd.Env = append(os.Environ(), "KUBEADM_INIT_DRYRUN_DIR="+state)
		var stderr strings.Builder
		cmd.Stderr = &stderr
		if err := cmd.Run(); err != nil {
			return nil, fmt.Errorf("kubeadm: %w: %s", err, &stderr)
		}
		manifest := readFile(t, filepath.Join(state, target+".yaml"))
		r := ranking{number: "0"}
		if match := writtenClass.FindStringSubmatch(manifest); match != nil {
			r.class = match[1]
		}
		if match := writtenNumber.FindStringSubmatch(manifest); match != nil {
			r.number = match[1]
		}
		rankings[target] = r
	}
	return rankings, nil
}

// inspectRankings returns what inspect shows for the static pods in dir, by name.
func inspectRankings(t *testing.T, dir string) map[string]ranking {
	t.Helper()
	var ladder struct {
		Pods []struct {
			rung
			Class  *string
			Static bool
			Object struct{ Name string }
		}
	}
	must(t, json.Unmarshal(prioritylint(t, dir, "inspect", "--format=json"), &ladder))
	rankings := map[string]ranking{}
	for _, p := range ladder.Pods {
		if !p.Static {
			continue // A file that kubeadm passes over may still hold an ordinary Pod.
		}
		if _, seen := rankings[p.Object.Name]; seen {
			t.Errorf("inspect lists %s twice", p.Object.Name)
		}
		r := ranking{"an unknown class", show(p.Kubelet)}
		if p.Class != nil {
			r.class = *p.Class
		}
		rankings[p.Object.Name] = r
	}
	return rankings
}
