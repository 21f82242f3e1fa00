//go:build unix

// Bench times whole processes side by side: on the directories that it is given, or
// else on trees of manifests that it generates. It prints a Markdown table, and needs
// git, grep and kubeconform on PATH.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

const megabyte = 1_000_000

// A work is what one row of the table times.
type work struct {
	name        string
	path        string
	write       func(path string) error // nil for what is there already
	runs        int
	kubeconform bool // it is timed too
	searches    bool // the directory of the path is read too, and so grep reads that
}

func tree(files int, content func(int) string) func(string) error {
	return func(dir string) error { return writeTree(dir, files, content) }
}

func sourceTree(files int) func(string) error {
	return func(dir string) error { return writeFiles(dir, files, ".go", controller) }
}

func faultyPod(int) string { return staticPod(1) }

func dump(path string) error { return writeDump(path, 100*megabyte) }

// generated returns the works whose input is written in dir.
func generated(dir string) []work {
	in := func(name string) string { return filepath.Join(dir, name) }
	return []work{
		{name: "One static pod", path: in("one"), write: tree(1, faultyPod), runs: 101, kubeconform: true},
		{name: "One file whose class is among 10,000 others", path: in("repository/app.yaml"), write: inRepository(deployment(0, "priorityClassName: team-50\n")), runs: 11, searches: true},
		{name: "One faulty static pod among 10,000 other files", path: in("hook/etcd.yaml"), write: inRepository(faultyPod(0)), runs: 11, searches: true},
		{name: "10,000 mixed files", path: in("mixed"), write: tree(10_000, mixed), runs: 5, kubeconform: true},
		{name: "10,000 static pods", path: in("static"), write: tree(10_000, staticPod), runs: 5, kubeconform: true},
		{name: "100,000 mixed files", path: in("large"), write: tree(100_000, mixed), runs: 3},
		{name: "10,000 Go files with no pod", path: in("source"), write: sourceTree(10_000), runs: 11},
		{name: "100 MB `kubectl get -o yaml`", path: in("yaml/dump.yaml"), write: dump, runs: 1},
		{name: "100 MB `kubectl get -o json`", path: in("json/dump.json"), write: dump, runs: 1},
	}
}

func existing(directories []string) []work {
	var works []work
	for _, dir := range directories {
		works = append(works, work{name: filepath.Base(dir), path: dir, runs: 5, kubeconform: true})
	}
	return works
}

func main() {
	keep := flag.String("keep", "", "generate the input in this `directory`, and leave it there")
	flag.Parse()
	if err := run(*keep, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(keep string, directories []string) error {
	if keep != "" {
		return printTable(keep, directories)
	}
	scratch, err := os.MkdirTemp("", "prioritylint-bench")
	if err != nil {
		return err
	}
	err = printTable(scratch, directories)
	return errors.Join(err, os.RemoveAll(scratch))
}

// printTable builds the program in scratch, and prints a row as each work is done.
func printTable(scratch string, directories []string) error {
	program := filepath.Join(scratch, "prioritylint")
	build := command{"go", "build", "-o", program, "github.com/prioritylint/prioritylint/cmd/prioritylint"}
	if err := build.run(); err != nil {
		return err
	}
	works := existing(directories)
	if len(works) == 0 {
		works = generated(scratch)
	}
	fmt.Printf("%s/%s, %d cores, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	fmt.Println(heading)
	total := row{name: "Together"}
	for _, w := range works {
		r, err := w.do(program, scratch)
		if err != nil {
			return err
		}
		fmt.Println(r)
		total = total.plus(r)
	}
	if len(directories) > 1 {
		fmt.Println(total)
	}
	return nil
}

func (w work) do(program, scratch string) (row, error) {
	if w.write != nil {
		if err := os.MkdirAll(filepath.Dir(w.path), 0o750); err != nil {
			return row{}, err
		}
		if err := w.write(w.path); err != nil {
			return row{}, err
		}
	}
	read := w.path
	if w.searches {
		read = filepath.Dir(w.path)
	}
	commands := []command{
		{program, "lint", w.path},
		{"grep", "-rc", "--exclude-dir=.git", "priority", read},
	}
	if w.kubeconform {
		// With no schema to check against, kubeconform only reads and parses.
		schemas := filepath.Join(scratch, "no-schemas", "{{ .ResourceKind }}.json")
		commands = append(commands, command{"kubeconform", "-ignore-missing-schemas", "-schema-location", schemas, w.path})
	}
	costs, err := compare(commands, w.runs)
	if err != nil {
		return row{}, err
	}
	r := row{name: w.name, own: costs[0], grep: costs[1].time}
	if w.kubeconform {
		r.kubeconform = costs[2].time
	}
	return r, nil
}
