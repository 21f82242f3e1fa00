//go:build unix

// Bench generates trees of manifests and times whole processes on them, side by
// side. It prints a Markdown table, and needs grep and kubeconform on PATH.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

const megabyte = 1_000_000

// A work is one row of the table.
type work struct {
	name        string
	path        string
	write       func(path string) error
	runs        int
	kubeconform bool // it is timed too
}

func tree(files int, content func(int) string) func(string) error {
	return func(dir string) error { return writeTree(dir, files, content) }
}

func sourceTree(files int) func(string) error {
	return func(dir string) error { return writeFiles(dir, files, ".go", controller) }
}

func faultyPod(int) string { return staticPod(1) }

func dump(path string) error { return writeDump(path, 100*megabyte) }

var works = []work{
	{name: "One static pod", path: "one", write: tree(1, faultyPod), runs: 101, kubeconform: true},
	{name: "10,000 mixed files", path: "mixed", write: tree(10_000, mixed), runs: 5, kubeconform: true},
	{name: "10,000 static pods", path: "static", write: tree(10_000, staticPod), runs: 5, kubeconform: true},
	{name: "100,000 mixed files", path: "large", write: tree(100_000, mixed), runs: 3},
	{name: "10,000 Go files with no pod", path: "source", write: sourceTree(10_000), runs: 11},
	{name: "100 MB `kubectl get -o yaml`", path: "dump.yaml", write: dump, runs: 1},
	{name: "100 MB `kubectl get -o json`", path: "dump.json", write: dump, runs: 1},
}

func main() {
	keep := flag.String("keep", "", "generate the input in this `directory`, and leave it there")
	flag.Parse()
	if err := run(*keep); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(keep string) error {
	if keep != "" {
		return printTable(keep)
	}
	dir, err := os.MkdirTemp("", "prioritylint-bench")
	if err != nil {
		return err
	}
	err = printTable(dir)
	return errors.Join(err, os.RemoveAll(dir))
}

// printTable builds the program and generates its input in dir.
func printTable(dir string) error {
	program := filepath.Join(dir, "prioritylint")
	build := command{"go", "build", "-o", program, "github.com/prioritylint/prioritylint/cmd/prioritylint"}
	if _, err := build.measure(); err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	fmt.Println("| Work | prioritylint | Peak memory | `grep -r` | kubeconform | Times faster |")
	fmt.Println("|---|--:|--:|--:|--:|--:|")
	for _, w := range works {
		cells, err := w.row(program, dir)
		if err != nil {
			return err
		}
		fmt.Println("| " + strings.Join(cells, " | ") + " |")
	}
	return nil
}

// row does the work, and returns the cells of its row.
func (w work) row(program, dir string) ([]string, error) {
	path := filepath.Join(dir, w.path)
	if err := w.write(path); err != nil {
		return nil, err
	}
	commands := []command{
		{program, "lint", "--fail-on", "never", path},
		{"grep", "-rc", "priority", path},
	}
	if w.kubeconform {
		// With no schema to check against, kubeconform only reads and parses.
		schemas := filepath.Join(dir, "no-schemas", "{{ .ResourceKind }}.json")
		commands = append(commands, command{"kubeconform", "-ignore-missing-schemas", "-schema-location", schemas, path})
	}
	costs, err := compare(commands, w.runs)
	if err != nil {
		return nil, err
	}
	own := costs[0]
	grep := costs[1]
	cells := []string{w.name, formatTime(own.time), fmt.Sprintf("%d MB", own.memory/megabyte), formatTime(grep.time)}
	if !w.kubeconform {
		return append(cells, "", ""), nil
	}
	kubeconform := costs[2]
	timesFaster := kubeconform.time.Seconds() / own.time.Seconds()
	return append(cells, formatTime(kubeconform.time), fmt.Sprintf("%.1f", timesFaster)), nil
}

func formatTime(d time.Duration) string {
	if d < 100*time.Millisecond {
		return fmt.Sprintf("%.1f ms", float64(d)/float64(time.Millisecond))
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}
