package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// The operands of the commands, as --help shows them.
const (
	pathOperands = "[PATH...]"
	ruleOperand  = "RULE"
	shellOperand = "SHELL"
)

const description = `No path means ".", and "-" is standard input. The exit code is 0 if all is well,
1 if findings are left or there is a diff to show, and 2 if the job was not done in full.
For a command's flags, run "prioritylint lint --help" and so on.`

func (a *app) commands() []*cli.Command {
	return []*cli.Command{
		{
			Name:      "lint",
			Usage:     "report findings (the default command)",
			ArgsUsage: pathOperands,
			Flags:     slices.Concat(lintFlags(), findingFlags(), inputFlags()),
			Action:    a.lint,
		},
		{
			Name:      "fix",
			Usage:     "print the fixes as a diff, or write them with --write",
			ArgsUsage: pathOperands,
			Flags:     slices.Concat(fixFlags(), findingFlags(), inputFlags()),
			Action:    a.fix,
		},
		{
			Name:      "inspect",
			Usage:     "show the priority that each pod really gets",
			ArgsUsage: pathOperands,
			Flags:     slices.Concat(inspectFlags(), inputFlags()),
			Action:    a.inspect,
		},
		{
			Name:   "rules",
			Usage:  "list the rules",
			Flags:  []cli.Flag{colorFlag()},
			Action: a.rules,
		},
		{
			Name:      "explain",
			Usage:     "print a rule's page",
			ArgsUsage: ruleOperand,
			Flags:     []cli.Flag{colorFlag()},
			Action:    a.explain,
		},
		{
			Name:      "completion",
			Usage:     "print a completion script for bash, zsh or fish",
			ArgsUsage: shellOperand,
			Action:    a.completion,
		},
	}
}

func (a *app) program() *cli.App {
	commands := a.commands()
	for _, command := range commands {
		command.HideHelpCommand = true // "help" may be a path
		command.UsageText = usageOf(command)
		command.Before = a.chooseStyles
		command.OnUsageError = func(_ *cli.Context, err error, _ bool) error {
			return fmt.Errorf(`%w; see "prioritylint %s --help"`, err, command.Name)
		}
	}
	cli.FlagStringer = flagHelp
	cli.VersionFlag = versionFlag()
	cli.VersionPrinter = func(*cli.Context) { a.print("prioritylint " + a.version + "\n") }
	return &cli.App{
		Name:                      "prioritylint",
		Usage:                     "find and fix faults in the priority of Kubernetes pods",
		UsageText:                 "prioritylint [COMMAND] [FLAG...] [PATH...]",
		Description:               description,
		Version:                   a.version,
		Commands:                  commands,
		Writer:                    a.stdout,
		ErrWriter:                 a.stderr,
		HideHelpCommand:           true,
		DisableSliceFlagSeparator: true, // a glob may hold a comma
		ExitErrHandler:            func(*cli.Context, error) {},
	}
}

// usageOf returns the line of --help that shows how a command is written.
func usageOf(command *cli.Command) string {
	usage := "prioritylint " + command.Name
	if len(command.Flags) > 0 {
		usage += " [FLAG...]"
	}
	return strings.TrimSpace(usage + " " + command.ArgsUsage)
}

// defaultFlagHelp is urfave/cli's own line for a flag: its syntax, a tab and its usage.
var defaultFlagHelp = cli.FlagStringer

// flagHelp returns a flag's line of --help. The library writes a repeatable flag out
// twice, which pushes every usage past the edge of a terminal.
func flagHelp(flag cli.Flag) string {
	syntax, usage, _ := strings.Cut(defaultFlagHelp(flag), "\t")
	if once, _, repeats := strings.Cut(syntax, " [ "); repeats {
		syntax = once + " [repeatable]"
	}
	return syntax + "\t" + usage
}
