//go:build unix

// Bench generates trees of manifests and times whole processes on them, side by
// side. It prints a Markdown table, and needs grep and kubeconform on PATH.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A work is one row of the table.
type work struct {
	name, path string
	write      func(path string) error
	runs       int
	peer       bool // kubeconform is timed too
}

func tree(files int, content func(int) string) func(string) error {
	return func(dir string) error { return writeTree(dir, files, content) }
}

func dump(path string) error { return writeDump(path, 100e6) }

var works = []work{
	{"One static pod", "one", tree(1, func(int) string { return staticPod(1) }), 101, true},
	{"10,000 mixed files", "mixed", tree(10_000, mixed), 5, true},
	{"10,000 static pods", "static", tree(10_000, staticPod), 5, true},
	{"100,000 mixed files", "large", tree(100_000, mixed), 3, false},
	{"100 MB `kubectl get -o yaml`", "dump.yaml", dump, 1, false},
	{"100 MB `kubectl get -o json`", "dump.json", dump, 1, false},
}

func main() {
	keep := flag.String("keep", "", "generate the input in this `directory`, and leave it there")
	flag.Parse()
	if err := run(*keep); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(dir string) (err error) {
	if dir == "" {
		if dir, err = os.MkdirTemp("", "prioritylint-bench"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	}
	binary := filepath.Join(dir, "prioritylint")
	if _, err := measure("go", "build", "-o", binary, "github.com/prioritylint/prioritylint/cmd/prioritylint"); err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	fmt.Println("| Work | prioritylint | Peak memory | `grep -r` | kubeconform | Times faster |\n|---|--:|--:|--:|--:|--:|")
	for _, w := range works {
		path := filepath.Join(dir, w.path)
		if err := w.write(path); err != nil {
			return err
		}
		commands := [][]string{{binary, "lint", "--fail-on", "never", path}, {"grep", "-rc", "priority", path}}
		if w.peer {
			// With no schema to check against, kubeconform only reads and parses.
			schemas := filepath.Join(dir, "no-schemas", "{{ .ResourceKind }}.json")
			commands = append(commands, []string{"kubeconform", "-ignore-missing-schemas", "-schema-location", schemas, path})
		}
		costs, err := compare(commands, w.runs)
		if err != nil {
			return err
		}
		peer := " | "
		if w.peer {
			peer = fmt.Sprintf("%s | %.1f", short(costs[2].time), float64(costs[2].time)/float64(costs[0].time))
		}
		fmt.Printf("| %s | %s | %d MB | %s | %s |\n", w.name, short(costs[0].time), costs[0].memory/1e6, short(costs[1].time), peer)
	}
	return nil
}

type cost struct {
	time   time.Duration
	memory int64 // peak resident bytes
}

// compare runs the commands in turn, so that a busy moment slows them all. It
// returns the median time and the highest memory of each.
func compare(commands [][]string, runs int) ([]cost, error) {
	costs, times := make([]cost, len(commands)), make([][]time.Duration, len(commands))
	for range runs {
		for i, command := range commands {
			c, err := measure(command[0], command[1:]...)
			if err != nil {
				return nil, err
			}
			costs[i].memory, times[i] = max(costs[i].memory, c.memory), append(times[i], c.time)
		}
	}
	for i := range costs {
		slices.Sort(times[i])
		costs[i].time = times[i][runs/2]
	}
	return costs, nil
}

func measure(program string, args ...string) (cost, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	// A pipe and not /dev/null, at which GNU grep stops on the first match.
	cmd.Stdout, cmd.Stderr = io.Discard, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", program, err, &stderr)
	}
	c := cost{time: time.Since(start)}
	if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
		c.memory = int64(usage.Maxrss) //nolint:unconvert // It is 32 bits on some platforms.
	}
	if runtime.GOOS != "darwin" {
		c.memory *= 1024
	}
	return c, nil
}

func short(d time.Duration) string {
	if d < 100*time.Millisecond {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}
