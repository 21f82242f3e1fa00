// Package cli is prioritylint's command line.
package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/urfave/cli/v2"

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
	// How to show text on each stream. They are set once the flags are known.
	out, log report.Style
	exit     int
}

// Main runs the program with the process's arguments and returns its exit code.
// The version may be "", in which case the module's is taken.
func Main(version string) int {
	// Trees live for a moment, so the heap is tiny unless a huge file is in it. The
	// ballast keeps the collector from running all the time in the first case, and
	// takes no real memory. The percentage bounds the overhead in the second.
	ballast := make([]byte, 24<<20)
	defer runtime.KeepAlive(ballast)
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}

	a := &app{version: versionOf(version), stdin: os.Stdin, stdout: bufio.NewWriter(colorable(os.Stdout)), stderr: colorable(os.Stderr)}
	program := a.program()
	args, err := reorder(os.Args[1:], program.Commands)
	if err == nil {
		err = program.Run(append([]string{program.Name}, args...))
	}
	if err = errors.Join(err, a.stdout.Flush()); err != nil {
		a.fail(err)
	}
	return a.exit
}

func versionOf(linked string) string {
	if info, ok := debug.ReadBuildInfo(); linked == "" && ok {
		linked = info.Main.Version
	}
	if linked == "" || linked == "(devel)" {
		return "devel"
	}
	return "v" + strings.TrimPrefix(linked, "v")
}

func (a *app) program() *cli.App {
	commands := []*cli.Command{
		{
			Name: "lint", Usage: "report findings (the default command)", ArgsUsage: "[PATH...]",
			Flags: flags(lintFlags(), findingFlags(), inputFlags()), Action: a.lint,
		},
		{
			Name: "fix", Usage: "print the fixes as a diff, or write them with --write", ArgsUsage: "[PATH...]",
			Flags: flags(fixFlags(), findingFlags(), inputFlags()), Action: a.fix,
		},
		{
			Name: "inspect", Usage: "show the priority that each pod really gets", ArgsUsage: "[PATH...]",
			Flags: flags(inspectFlags(), inputFlags()), Action: a.inspect,
		},
		{Name: "rules", Usage: "list the rules", Flags: []cli.Flag{colorFlag()}, Action: a.rules},
		{Name: "explain", Usage: "print a rule's page", ArgsUsage: "RULE", Flags: []cli.Flag{colorFlag()}, Action: a.explain},
		{Name: "completion", Usage: "print a completion script for bash, zsh or fish", ArgsUsage: "SHELL", Action: a.completion},
	}
	for _, command := range commands {
		command.HideHelpCommand = true // "help" may be a path
		command.Before = a.chooseStyles
		command.OnUsageError = func(_ *cli.Context, err error, _ bool) error {
			return fmt.Errorf(`%w; see "prioritylint %s --help"`, err, command.Name)
		}
	}
	cli.VersionFlag = toggle("version", "print the version") // -v is --verbose
	cli.VersionPrinter = func(*cli.Context) { a.print("prioritylint " + a.version + "\n") }
	return &cli.App{
		Name:      "prioritylint",
		Usage:     "find and fix faults in the priority of Kubernetes pods",
		UsageText: "prioritylint [COMMAND] [FLAG...] [PATH...]",
		Description: `No path means ".", and "-" is standard input. The exit code is 0 if all is well,` + "\n" +
			"1 if findings are left or there is a diff to show, and 2 if the job was not done in full.\n" +
			`For a command's flags, run "prioritylint lint --help" and so on.`,
		Version:                   a.version,
		Commands:                  commands,
		Writer:                    a.stdout,
		ErrWriter:                 a.stderr,
		HideHelpCommand:           true,
		DisableSliceFlagSeparator: true, // a glob may hold a comma
		ExitErrHandler:            func(*cli.Context, error) {},
	}
}

// print writes to standard output.
func (a *app) print(s string) { _, _ = a.stdout.WriteString(s) }

// tell writes to standard error, after all that was printed so far.
func (a *app) tell(s string) {
	_ = a.stdout.Flush()
	_, _ = io.WriteString(a.stderr, s)
}

// fail says what could not be done.
func (a *app) fail(err error) {
	a.exit = exitTrouble
	a.tell("prioritylint: " + report.Clean(err.Error()) + "\n")
}
