package cli

import (
	"embed"
	"errors"
	"slices"
	"strings"
	"text/template"

	"github.com/urfave/cli/v2"
)

// The scripts hold every word that they offer, and never run the program. Those of
// urfave/cli ask it each time, and can start "fix --write" by doing so.
//
//go:embed completion/*.tmpl
var completionScripts embed.FS

var shells = []string{"bash", "zsh", "fish"}

// A grammar is the command line as a completion script sees it.
type grammar struct {
	Commands   []commandSyntax
	Default    commandSyntax // what applies until a command is named
	ValueFlags []string      // the flags of any command that take a value, with their dashes
}

type commandSyntax struct {
	Name, Usage string
	Flags       []flagSyntax
	Operand     offer
}

type flagSyntax struct {
	Long, Short, Usage string
	Value              *offer // nil for a switch
}

// An offer is what may stand in one place: a path, one of some words, or neither.
type offer struct {
	Paths bool
	Words []string
}

func (a *app) completion(c *cli.Context) error {
	if c.NArg() != 1 {
		return errors.New(`"completion" takes one shell: ` + strings.Join(shells, ", "))
	}
	if err := oneOf("the shell", c.Args().First(), shells); err != nil {
		return err
	}
	name := c.Args().First() + ".tmpl"
	script, err := template.New(name).Funcs(template.FuncMap{
		"join":  strings.Join,
		"quote": func(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" },
	}).ParseFS(completionScripts, "completion/"+name)
	if err != nil {
		return err
	}
	// The commands of the running program have been given flags by urfave/cli, so take fresh ones.
	return script.Execute(a.stdout, grammarOf(a.program().Commands))
}

func grammarOf(commands []*cli.Command) (g grammar) {
	operands := map[string]offer{"[PATH...]": {Paths: true}, "RULE": {Words: ruleIDs()}, "SHELL": {Words: shells}}
	for _, command := range commands {
		syntax := commandSyntax{Name: command.Name, Usage: command.Usage, Operand: operands[command.ArgsUsage]}
		for _, flag := range slices.Concat(command.Flags, []cli.Flag{cli.HelpFlag}) {
			f := flagSyntaxOf(command.Name, flag)
			if f.Value != nil && !slices.Contains(g.ValueFlags, "--"+f.Long) {
				g.ValueFlags = append(g.ValueFlags, "--"+f.Long)
			}
			syntax.Flags = append(syntax.Flags, f)
		}
		if command.Name == "lint" {
			g.Default.Flags = slices.Concat(syntax.Flags, []flagSyntax{{Long: "version", Usage: "print the version"}})
		}
		g.Commands = append(g.Commands, syntax)
	}
	return g
}

// flagSyntaxOf finds a flag's values in the tables, or else by the placeholder
// that its usage has in backquotes.
func flagSyntaxOf(command string, flag cli.Flag) flagSyntax {
	usage := flag.(cli.DocGenerationFlag).GetUsage()
	f := flagSyntax{Long: flag.Names()[0], Short: strings.Join(flag.Names()[1:], ""), Usage: strings.ReplaceAll(usage, "`", "")}
	_, rest, takesValue := strings.Cut(usage, "`")
	if !takesValue {
		return f
	}
	f.Value = &offer{Words: choices[f.Long]}
	switch placeholder, _, _ := strings.Cut(rest, "`"); placeholder {
	case "PATH", "FILE", "GLOB":
		f.Value.Paths = true
	case "FORMAT":
		f.Value.Words = formats[command]
	case "RULE":
		f.Value.Words = ruleIDs()
	case "RULE=LEVEL":
		for _, id := range ruleIDs() {
			f.Value.Words = append(f.Value.Words, id+"=error", id+"=warning", id+"=note")
		}
	}
	return f
}
