package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
)

// An invocation is a simple command, with its words expanded.
type invocation struct {
	*walker
	chunk     *chunk
	node      *syntax.CallExpr
	arguments []value // after the program's name
	in        stream
}

// simple follows a simple command, and returns what it prints.
func (w *walker) simple(c *chunk, node *syntax.CallExpr, in stream) stream {
	for _, a := range node.Assigns {
		w.assignment(c, a)
	}
	if len(node.Args) == 0 {
		return nil
	}
	i := invocation{walker: w, chunk: c, node: node, in: in}
	for _, word := range node.Args {
		if w.frame != nil && isAllArguments(c.written(word)) {
			for _, argument := range w.frame.arguments {
				argument.word = word
				i.arguments = append(i.arguments, argument)
			}
		} else {
			i.arguments = append(i.arguments, w.word(c, word))
		}
	}
	if len(i.arguments) > len(node.Args)+maxPieces {
		w.lost = max(w.lost, k8s.AddsText)
		return unknown
	}
	return i.run()
}

func isAllArguments(word []byte) bool {
	return string(word) == `"$@"` || string(word) == "$@" || string(word) == `"${@}"`
}

// silentCommands print nothing when they succeed.
var silentCommands = []string{
	".", ":", "[", "break", "chmod", "chown", "continue", "exit", "false", "ln", "mkdir",
	"return", "rm", "set", "sleep", "source", "test", "touch", "trap", "true", "umask", "unset",
}

// run follows the command whose name is the first of the arguments.
func (i invocation) run() stream {
	if len(i.arguments) == 0 {
		return nil
	}
	if i.isApply() {
		i.apply()
	}
	name := i.arguments[0].text()
	i.arguments = i.arguments[1:]
	if functions, ok := i.functions[name]; ok && !functions[0].running {
		var out stream
		for _, f := range functions {
			out = i.either(out, i.enter(f, call{i.chunk, i.node}, i.arguments, i.in))
		}
		return out
	}
	if slices.Contains(silentCommands, name) {
		return nil
	}
	if out, known := i.runKnown(path.Base(name)); known {
		return out
	}
	return i.other()
}

// runKnown follows a program, and reports whether it is one that is known.
func (i invocation) runKnown(program string) (out stream, known bool) {
	switch program {
	case "cat":
		out = i.inputs()
	case "echo":
		out = i.printAll(i.operands())
	case "printf":
		out = i.printf()
	case "tee", "sponge":
		out = i.tee()
	case "dd":
		out = i.dd()
	case "base64":
		out = i.base64()
	case "cp", "mv", "install", "scp":
		i.copy()
	case "sed", "yq", "jq", "awk", "perl":
		out = i.edit()
	case "envsubst":
		out = i.envsubst()
	case "read":
		i.readVariable()
	case "cd", "pushd", "popd":
		i.changeDirectory()
	case "shift":
		i.shift()
	case "sh", "bash", "dash", "ash", "ksh", "zsh", "su", "ssh", "eval":
		out = i.shell(program)
	default:
		return nil, false
	}
	return out, true
}

// wrapped are the programs that are looked for among the arguments of any other,
// which may be sudo, chroot, ssh or docker exec.
var wrapped = []string{"tee", "dd", "cat", "base64", "cp", "mv", "install", "sed", "yq", "sh", "bash", "su", "envsubst"}

// other follows a program that is not known. It is taken to pass its input on.
func (i invocation) other() stream {
	for at, argument := range i.arguments {
		if program := path.Base(argument.text()); slices.Contains(wrapped, program) {
			i.arguments = i.arguments[at+1:]
			out, _ := i.runKnown(program)
			return out
		}
	}
	out := i.inputOrUnknown().guessed()
	for at := 1; at < len(i.arguments); at++ {
		if file := i.arguments[at]; outputOption().MatchString(i.arguments[at-1].text()) && k8s.RouteOf(file.text()).Static() {
			i.write(i.chunk, file, Replace, out)
		}
	}
	return out
}

// outputOption matches the option by which most programs are told which file to write, also after other letters.
var outputOption = pattern.Lazy(`^(-[a-zA-Z]*[oO]|--out(put)?(-file|-document)?)$`)

var kubectl = pattern.Lazy(`(?i)\b(kubectl|oc)\b`)

// isApply reports whether the command gives manifests to the API server.
func (i invocation) isApply() bool {
	verb := slices.IndexFunc(i.arguments, func(v value) bool {
		return v.text() == "apply" || v.text() == "create" || v.text() == "replace"
	})
	return verb > 0 && slices.ContainsFunc(i.arguments[:verb], func(v value) bool {
		return kubectl().MatchString(v.text()) || kubectl().Match(i.chunk.written(v.word))
	})
}

// apply records that the command's input, and the files that it names, go to the API server.
func (i invocation) apply() {
	given := i.in
	for _, file := range i.operands() {
		given = i.either(given, i.read(file))
	}
	given.consume()
	for l := range given.literals() {
		l.Applied = true
	}
}

// operands returns the arguments that are no options.
func (i invocation) operands() []value {
	return slices.DeleteFunc(slices.Clone(i.arguments), func(v value) bool { return option().MatchString(v.text()) })
}

var option = pattern.Lazy(`^(--|--?\w[\w=.-]*)$`)

// hasOption reports whether an option is given by its letter, also among others, or by its name.
func (i invocation) hasOption(letter, name string) bool {
	return slices.ContainsFunc(i.arguments, func(v value) bool {
		if long, ok := strings.CutPrefix(v.text(), "--"); ok {
			return strings.HasPrefix(long, name)
		}
		letters, _, _ := strings.Cut(v.text(), ".") // as in sed -i.bak
		return option().MatchString(letters) && strings.Contains(letters, letter)
	})
}
