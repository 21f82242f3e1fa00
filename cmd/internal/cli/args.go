package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/prioritylint/prioritylint/lint"
)

// reorder puts the arguments in the only order that urfave/cli understands: the
// command, then flags, then paths. It would take a flag after a path for a path,
// so that "fix dir --write" wrote nothing.
func reorder(args []string, commands []*cli.Command) ([]string, error) {
	takesValue := map[string]bool{"help": false, "h": false, "version": false}
	for _, command := range commands {
		for _, flag := range command.Flags {
			_, isSwitch := flag.(*cli.BoolFlag)
			for _, name := range flag.Names() {
				takesValue[name] = !isSwitch
			}
		}
	}
	var flags, words, literal []string
	for i := 0; i < len(args); i++ {
		arg := args[i]
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		wantsValue, known := takesValue[name]
		switch {
		case arg == "--":
			literal, i = args[i+1:], len(args)
		case arg == "-" || !strings.HasPrefix(arg, "-"):
			words = append(words, arg)
		case name == "version":
			return []string{"--version"}, nil
		case !known:
			return nil, unknownFlag(arg, name, slices.Sorted(maps.Keys(takesValue)))
		case !wantsValue || hasValue:
			flags = append(flags, arg)
		case i+1 == len(args):
			return nil, fmt.Errorf("%s needs a value", arg)
		default:
			flags, i = append(flags, arg, args[i+1]), i+1
		}
	}

	if len(words) > 0 && words[0] == "help" {
		words, flags = words[1:], []string{"--help"}
	}
	command, help := "lint", slices.Contains(flags, "--help") || slices.Contains(flags, "-h")
	if len(words) > 0 && slices.ContainsFunc(commands, func(c *cli.Command) bool { return c.Name == words[0] }) {
		command, words = words[0], words[1:]
	} else if help {
		return []string{"--help"}, nil
	}
	if help {
		return []string{command, "--help"}, nil
	}
	return slices.Concat([]string{command}, flags, []string{"--"}, words, literal), nil
}

func unknownFlag(arg, name string, known []string) error {
	known = slices.DeleteFunc(known, func(n string) bool { return len(n) == 1 })
	if nearest, ok := lint.Nearest(name, known); ok && len(name) > 2 {
		return fmt.Errorf("unknown flag %s; did you mean --%s?", arg, nearest)
	}
	return fmt.Errorf(`unknown flag %s; see "prioritylint --help"`, arg)
}
