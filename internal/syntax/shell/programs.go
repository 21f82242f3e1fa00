package shell

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
)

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
	if len(inputs) == 0 {
		return i.inputOrUnknown()
	}
	return i.join(inputs...)
}

func (i invocation) printAll(words []value) stream {
	var printed []stream
	for _, word := range words {
		printed = append(printed, i.print(i.chunk, word))
	}
	return i.join(printed...)
}

// plainFormat matches a format that prints its arguments as they are.
var plainFormat = pattern.Lazy(`^%[sb](\\n)?$`)

func (i invocation) printf() stream {
	operands := i.operands()
	if len(operands) > 0 && plainFormat().MatchString(operands[0].text()) {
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
	return i.in.guessed() // the copy that it prints is seldom wanted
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
			p.literal.Split = p.literal.Split || p.preceded || p.added != k8s.AddsNothing
		}
	}
	encoded.consume()
	return encoded
}

// readsMore matches an edit that takes its script, or more text, from another file.
var readsMore = pattern.Lazy(`\s(-f|--file|--from-file)[\s=]|\bload\(|/r \S`)

// edit follows a program that changes text, on its way or in its file.
func (i invocation) edit() stream {
	operands := i.operands()
	adds := func() k8s.Addition {
		addition := priorityIn(i.unseen(definition{i.chunk, i.node}, i.calls()))
		if readsMore().Match(i.chunk.written(i.node)) {
			return max(addition, k8s.AddsText)
		}
		return addition
	}
	if i.hasOption("i", "in-place") || i.hasOption("i", "inplace") {
		if addition := adds(); addition != k8s.AddsNothing {
			for _, file := range operands {
				i.write(i.chunk, file, Edit, stream{{adds: addition}})
			}
		}
		return nil
	}
	out := i.inputOrUnknown()
	if len(i.in) == 0 && len(operands) > 0 {
		out = i.read(operands[len(operands)-1])
	}
	for l := range out.literals() {
		l.add(adds())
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
		word := i.chunk.span(argument.word)
		if bytes.ContainsAny(i.chunk.masked[word.Start:word.End], " \n>") {
			return i.script(i.chunk, argument, i.in)
		}
	}
	return i.other()
}
