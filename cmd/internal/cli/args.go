package cli

import (
	"fmt"
	"maps"
	"os"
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
	owners := map[string][]string{} // the commands that have each flag
	for _, command := range commands {
		for _, flag := range command.Flags {
			_, isSwitch := flag.(*cli.BoolFlag)
			for _, name := range flag.Names() {
				takesValue[name], owners[name] = !isSwitch, append(owners[name], command.Name)
			}
		}
	}
	var flags, names, words, literal []string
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
			flags, names = append(flags, arg), append(names, name)
		case i+1 == len(args):
			return nil, fmt.Errorf("%s needs a value", arg)
		default:
			flags, names, i = append(flags, arg, args[i+1]), append(names, name), i+1
		}
	}

	if len(words) > 0 && words[0] == "help" {
		words, flags = words[1:], []string{"--help"}
	}
	command, words, named, err := commandOf(words, commands)
	switch help := slices.Contains(flags, "--help") || slices.Contains(flags, "-h"); {
	case help && named:
		return []string{command, "--help"}, nil
	case help:
		return []string{"--help"}, nil
	case err != nil:
		return nil, err
	}
	for _, name := range names {
		if len(owners[name]) > 0 && !slices.Contains(owners[name], command) {
			return nil, fmt.Errorf("--%s is a flag of %q, not of %q", name, owners[name][0], command)
		}
	}
	return slices.Concat([]string{command}, flags, []string{"--"}, words, literal), nil
}

// commandOf takes the command off the words, if they name one.
func commandOf(words []string, commands []*cli.Command) (command string, rest []string, named bool, err error) {
	if len(words) == 0 {
		return "lint", nil, false, nil
	}
	names := []string{"--version"}
	for _, c := range commands {
		names = append(names, c.Name)
	}
	if slices.Contains(names, words[0]) {
		return words[0], words[1:], true, nil
	}
	if nearest, near := lint.Nearest(words[0], names); near && len(words[0]) > 2 {
		if _, statErr := os.Lstat(words[0]); statErr != nil { //nolint:gosec // The user names the path.
			err = fmt.Errorf("%q is neither a command nor a path; did you mean %q?", words[0], nearest)
		}
	}
	return "lint", words, false, err
}

func unknownFlag(arg, name string, known []string) error {
	known = slices.DeleteFunc(known, func(n string) bool { return len(n) == 1 })
	if nearest, ok := lint.Nearest(name, known); ok && len(name) > 2 {
		return fmt.Errorf("unknown flag %s; did you mean --%s?", arg, nearest)
	}
	return fmt.Errorf(`unknown flag %s; see "prioritylint --help"`, arg)
}
