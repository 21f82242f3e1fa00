//go:build linux && integration

// Package faults_test runs the built program while things go wrong around it. It
// needs unshare, mount and prlimit from util-linux, and user namespaces.
package faults_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// program is the path of the built binary.
var program string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "faults")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	program = filepath.Join(dir, "prioritylint")
	if out, err := exec.Command("go", "build", "-o", program, "../../../prioritylint").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	m.Run()
}

// A node is a directory with a kubelet's manifests under it.
type node struct {
	*testing.T
	root, manifests string
	pods            int
}

func newNode(t *testing.T, pods int) node {
	root := t.TempDir()
	n := node{t, root, filepath.Join(root, "etc/kubernetes/manifests"), pods}
	n.must(os.MkdirAll(n.manifests, 0o755))
	for i := range pods {
		n.restore(i)
	}
	return n
}

func (n node) must(err error) {
	n.Helper()
	if err != nil {
		n.Fatal(err)
	}
}

func (n node) path(i int) string { return filepath.Join(n.manifests, fmt.Sprintf("pod-%03d.yaml", i)) }

func (n node) restore(i int) { n.must(os.WriteFile(n.path(i), []byte(oldPod(i)), 0o644)) }

// pod returns a manifest that is longer than a page, so that it can be written in part.
func pod(i int, fields string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: Pod\nmetadata: {name: pod-%d, namespace: kube-system}\nspec:\n%s  containers: [{name: a, image: b}]\n# %s\n",
		i, fields, strings.Repeat(".", os.Getpagesize()))
}

func oldPod(i int) string { return pod(i, "  priorityClass: system-node-critical\n") }

func newPod(i int) string {
	return pod(i, "  priorityClassName: system-node-critical\n  priority: 2000001000\n")
}

// survey fails unless each pod is wholly old or wholly new, and a kubelet would read
// nothing else. It returns the pods that are new, and the paths of other files.
func (n node) survey() (fixed []int, leftovers []string) {
	n.Helper()
	pods := map[string]bool{}
	for i := range n.pods {
		data, err := os.ReadFile(n.path(i))
		n.must(err)
		if pods[n.path(i)] = true; string(data) == newPod(i) {
			fixed = append(fixed, i)
		} else if string(data) != oldPod(i) {
			n.Fatalf("%s is neither old nor new: %d bytes, starting %.200q", n.path(i), len(data), data)
		}
	}
	n.must(filepath.WalkDir(n.root, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && !pods[path] {
			if leftovers = append(leftovers, path); d.Name()[0] != '.' {
				n.Fatalf("a kubelet would read %s", path)
			}
		}
		return err
	}))
	return fixed, leftovers
}

// expect fails unless so many pods are new, and nothing is left over.
func (n node) expect(want int) {
	n.Helper()
	if fixed, leftovers := n.survey(); len(fixed) != want || len(leftovers) > 0 {
		n.Fatalf("%d pods are fixed and %q are left over, want %d and none", len(fixed), leftovers, want)
	}
}

// temporaries returns the temporary files that are there at this moment.
func (n node) temporaries() []string {
	paths, err := filepath.Glob(filepath.Join(n.manifests, ".*"))
	n.must(err)
	return paths
}

// waitFor polls until the condition holds.
func (n node) waitFor(what string, condition func() bool) {
	n.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(100 * time.Microsecond) {
		if time.Now().After(deadline) {
			n.Fatalf("gave up waiting for %s", what)
		}
	}
}

// A process is a command and what it prints.
type process struct {
	*exec.Cmd
	node
	stdout, stderr bytes.Buffer
}

func (n node) command(args ...string) *process {
	p := &process{Cmd: exec.Command(args[0], args[1:]...), node: n}
	p.Dir = n.root
	p.Stdout = &p.stdout
	p.Stderr = &p.stderr
	return p
}

func (n node) fixer() *process { return n.command(program, "fix", "--write") }

func (p *process) start() *process {
	p.must(p.Start())
	p.Cleanup(func() { _ = p.Process.Kill() }) // in case the test fails first
	return p
}

// exits waits for the process, and demands an exit code and words on standard error.
func (p *process) exits(code int, words ...string) {
	p.Helper()
	_ = p.Wait() // the exit code says it all
	if p.ProcessState.ExitCode() != code {
		p.Fatalf("got %v, want exit status %d; standard error:\n%.2000s", p.ProcessState, code, &p.stderr)
	}
	for _, word := range words {
		if !strings.Contains(p.stderr.String(), word) {
			p.Fatalf("standard error lacks %q:\n%.2000s", word, &p.stderr)
		}
	}
}
