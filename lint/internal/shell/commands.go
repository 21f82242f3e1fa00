package shell

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/prioritylint/prioritylint/internal/k8s"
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
		w.lostTrack = true
		return unknown
	}
	return i.run()
}

func isAllArguments(word []byte) bool {
	return string(word) == `"$@"` || string(word) == "$@" || string(word) == `"${@}"`
}

// silentCommands print nothing when they succeed.
var silentCommands = []string{
	":", "[", "break", "chmod", "chown", "continue", "exit", "false", "ln", "mkdir",
	"return", "rm", "set", "sleep", "test", "touch", "trap", "true", "umask", "unset",
}

// run follows the command whose name is the first of the arguments.
func (i invocation) run() stream {
	if len(i.arguments) == 0 {
		return nil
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

var applies = regexp.MustCompile(`(?i)\b(kubectl|oc)\b.*\b(apply|create|replace)\b`)

// other follows a program that is not known. It is taken to pass its input on.
func (i invocation) other() stream {
	if len(i.in) > 0 || len(i.files) > 0 {
		if applies.Match(i.chunk.written(i.node)) {
			i.apply()
			return unknown
		}
	}
	for at, argument := range i.arguments {
		if program := path.Base(argument.text()); slices.Contains(wrapped, program) {
			i.arguments = i.arguments[at+1:]
			out, _ := i.runKnown(program)
			return out
		}
	}
	if len(i.in) == 0 {
		return unknown
	}
	return i.in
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
	return slices.DeleteFunc(slices.Clone(i.arguments), func(v value) bool { return option.MatchString(v.text()) })
}

var option = regexp.MustCompile(`^-[\w=.-]+$`)

// hasOption reports whether an option is given by its letter, also among others, or by its name.
func (i invocation) hasOption(letter, name string) bool {
	return slices.ContainsFunc(i.arguments, func(v value) bool {
		if long, ok := strings.CutPrefix(v.text(), "--"); ok {
			return strings.HasPrefix(long, name)
		}
		letters, _, _ := strings.Cut(v.text(), ".") // as in sed -i.bak
		return option.MatchString(letters) && strings.Contains(letters, letter)
	})
}

// inputs returns the files that the operands name, or else the command's input.
func (i invocation) inputs() stream {
	var inputs []stream
	for _, file := range i.operands() {
		if file.text() == "-" {
			inputs = append(inputs, i.in)
		} else {
			inputs = append(inputs, i.read(file))
		}
	}
	switch {
	case len(inputs) > 0:
		return i.join(inputs...)
	case len(i.in) > 0:
		return i.in
	default:
		return unknown
	}
}

func (i invocation) printAll(words []value) stream {
	var printed []stream
	for _, word := range words {
		printed = append(printed, i.print(i.chunk, word))
	}
	return i.join(printed...)
}

// plainFormat matches a format that prints its arguments as they are.
var plainFormat = regexp.MustCompile(`^%[sb](\\n)?$`)

func (i invocation) printf() stream {
	operands := i.operands()
	if len(operands) > 0 && plainFormat.MatchString(operands[0].text()) {
		operands = operands[1:]
	}
	return i.printAll(operands)
}

func (i invocation) tee() stream {
	mode := Replace
	if i.hasOption("a", "append") {
		mode = Append
	}
	for _, file := range i.operands() {
		i.write(i.chunk, file, mode, i.inputOrUnknown())
	}
	return i.in
}

func (i invocation) inputOrUnknown() stream {
	if len(i.in) == 0 {
		return unknown
	}
	return i.in
}

func (i invocation) dd() stream {
	mode := Replace
	var file value
	for _, argument := range i.arguments {
		key, setting, _ := strings.Cut(argument.text(), "=")
		switch {
		case key == "of":
			file = value{texts: []string{setting}, word: argument.word}
		case key == "oflag" && strings.Contains(setting, "append"):
			mode = Append
		}
	}
	if file.word == nil {
		return i.inputOrUnknown()
	}
	i.write(i.chunk, file, mode, i.inputOrUnknown())
	return nil
}

func (i invocation) base64() stream {
	if !i.hasOption("d", "decode") && !i.hasOption("D", "decode") {
		return unknown
	}
	encoded := i.inputs()
	for _, p := range encoded {
		if p.literal != nil {
			p.literal.Base64 = true
			p.literal.Split = p.literal.Split || p.joined
		}
	}
	encoded.consume()
	return encoded
}

// copy follows the last file that is copied. Earlier operands may belong to options.
func (i invocation) copy() {
	operands := i.operands()
	if len(operands) < 2 {
		return
	}
	from := operands[len(operands)-2]
	to := operands[len(operands)-1]
	content := i.read(from)
	if from.text() == "/dev/stdin" {
		content = i.in
	}
	if strings.HasSuffix(to.text(), "/") || k8s.IsKubeletDirectory(to.text()) {
		to.texts = []string{path.Join(to.text(), path.Base(from.text()))}
	}
	i.write(i.chunk, to, Replace, content)
}

// edit follows a program that changes text, on its way or in its file.
func (i invocation) edit() stream {
	operands := i.operands()
	if i.hasOption("i", "in") { // --in-place or --inplace
		if i.unseen(definition{i.chunk, i.node}, i.calls()).MentionsPriority {
			for _, file := range operands {
				i.write(i.chunk, file, Edit, unknown)
			}
		}
		return nil
	}
	out := i.inputOrUnknown()
	if len(i.in) == 0 && len(operands) > 0 {
		out = i.read(operands[len(operands)-1])
	}
	if !slices.Equal(out, unknown) && i.unseen(definition{i.chunk, i.node}, i.calls()).MentionsPriority {
		out.markPartial()
	}
	return out
}

func (i invocation) envsubst() stream {
	for l := range i.in.literals() {
		l.substituted = true
	}
	return i.inputOrUnknown()
}

func (i invocation) readVariable() {
	operands := i.operands()
	if len(operands) == 0 {
		return
	}
	name := operands[len(operands)-1].text()
	v := symbol(name)
	v.content = i.in
	i.assign(name, v)
}

func (i invocation) changeDirectory() {
	operands := i.operands()
	if len(operands) == 0 || operands[0].text() == "-" {
		i.directory = ""
		return
	}
	if paths := i.paths(operands[0]); len(paths) > 0 {
		i.directory = tail(paths[0])
	}
}

func (i invocation) shift() {
	count := 1
	if len(i.arguments) > 0 {
		count, _ = strconv.Atoi(i.arguments[0].text())
	}
	if i.frame != nil && 0 <= count && count <= len(i.frame.arguments) {
		i.frame.arguments = i.frame.arguments[count:]
	}
}

// shell follows a program that takes a script as one argument.
func (i invocation) shell(program string) stream {
	takesScript := program == "ssh" || program == "eval" || i.hasOption("c", "command")
	if !takesScript {
		return unknown
	}
	for _, argument := range slices.Backward(i.arguments) {
		if bytes.ContainsAny(i.chunk.masked[i.chunk.offset(argument.word.Pos()):i.chunk.offset(argument.word.End())], " \n>") {
			return i.script(i.chunk, argument, i.in)
		}
	}
	return i.other()
}
