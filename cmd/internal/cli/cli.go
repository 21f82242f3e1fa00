// Package cli is prioritylint's command line.
package cli

import (
	"bufio"
	"errors"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
)

// The exit codes.
const (
	exitClean    = 0
	exitFindings = 1
	exitTrouble  = 2
)

// An app is one run of the program.
type app struct {
	version string
	stdin   io.Reader
	stdout  *bufio.Writer // keeps the first error, which is looked at when it is flushed
	stderr  io.Writer
	// The styles say how to show text on each stream. They are set once the flags are known.
	stdoutStyle report.Style
	stderrStyle report.Style
	exit        int
}

// Main runs the program with the process's arguments and returns its exit code.
// The version may be "", in which case the module's is taken.
func Main(version string) int {
	defer runtime.KeepAlive(tuneCollector())

	a := &app{
		version: versionOf(version),
		stdin:   os.Stdin,
		stdout:  bufio.NewWriter(colorable(os.Stdout)),
		stderr:  colorable(os.Stderr),
		exit:    exitClean,
	}
	runErr := a.run(os.Args[1:])
	if err := errors.Join(runErr, a.stdout.Flush()); err != nil {
		a.fail(err)
	}
	return a.exit
}

func versionOf(linked string) string {
	version := linked
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	if version == "" || version == "(devel)" {
		return "devel"
	}
	return "v" + strings.TrimPrefix(version, "v")
}

func (a *app) run(args []string) error {
	program := a.program()
	args, err := reorder(args, program.Commands)
	if err != nil {
		return err
	}
	return program.Run(append([]string{program.Name}, args...))
}

// print writes to standard output.
func (a *app) print(s string) { _, _ = a.stdout.WriteString(s) }

// tell writes to standard error, after all that was printed so far.
func (a *app) tell(s string) {
	_ = a.stdout.Flush()
	_, _ = io.WriteString(a.stderr, s)
}

// say tells lines of prose, which are wrapped on a terminal.
func (a *app) say(lines string) { a.tell(a.stderrStyle.Prose(lines)) }

// warn says something in the program's own name.
func (a *app) warn(message string) {
	a.tell(a.stderrStyle.Wrap("prioritylint:", report.Clean(message), report.MessageIndent))
}

// fail says what could not be done.
func (a *app) fail(err error) {
	a.exit = exitTrouble
	a.warn(err.Error())
}
