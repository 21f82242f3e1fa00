package chart

import (
	"slices"
	"strings"
	"text/template/parse"
)

// apply returns the result of one of Helm's functions.
func (s *scope) apply(command *parse.CommandNode, args []value) value {
	if len(args) == 0 {
		return opaque
	}
	last := len(args) - 1
	switch function := functionOf(command); function {
	case "index", "get":
		return s.selected(args[0], keysOf(args[1:]), command)
	case "dig":
		fallback := max(0, last-1)
		return anyOf(s.selected(args[last], keysOf(args[:fallback]), command), args[fallback])
	case "hasKey":
		s.selected(args[0], keysOf(args[1:]), command)
		return opaque
	case "default", "coalesce", "or":
		return anyOf(args...)
	case "and":
		return allOf(args...)
	case "ternary":
		return either(args[:last]...)
	case "required", "deepCopy", "mustDeepCopy":
		return args[last]
	case "omit", "unset":
		return args[0]
	case "first", "last":
		return s.selected(args[0], []string{anyKey}, command)
	case "set":
		return either(args[0], s.untraced(args[1:]...))
	case "dict":
		return s.dict(args)
	case "list", "tuple":
		return value{fields: map[string]value{anyKey: either(args...)}}
	case "not", "empty":
		return value{opaque: true, truth: -args[0].truth}
	case "eq", "ne", "len", "kindIs", "kindOf", "typeIs", "typeOf":
		return opaque
	case "include":
		return s.include(command, args)
	case "tpl":
		s.tracer.expands(args[last])
		return value{opaque: true, output: s.printed(function, args[:1])}
	default:
		return value{opaque: true, output: s.printed(function, args)}
	}
}

// anyOf returns the first of some values that is not empty.
func anyOf(args ...value) value {
	result := either(args...)
	result.truth = never
	for _, arg := range args {
		result.truth = max(result.truth, arg.truth)
	}
	return result
}

// allOf returns the first of some values that is empty, or else the last.
func allOf(args ...value) value {
	result := either(args...)
	result.truth = always
	for _, arg := range args {
		result.truth = min(result.truth, arg.truth)
	}
	return result
}

func (s *scope) dict(args []value) value {
	made := value{fields: map[string]value{}}
	for pair := range slices.Chunk(args, 2) {
		key := keysOf(pair)[0]
		field := pair[len(pair)-1]
		if earlier, ok := made.fields[key]; ok {
			field = either(earlier, field)
		}
		made.fields[key] = field
	}
	return made
}

func (s *scope) include(command *parse.CommandNode, args []value) value {
	dot := args[len(args)-1]
	if args[0].literal != "" {
		return s.tracer.calls(args[0].literal, dot, command)
	}
	// A whole file, as for a checksum, reads no more than it does by itself.
	if includesFile(command) && dot.isPlainContext() {
		return opaque
	}
	return s.untraced(dot)
}

// includesFile reports whether an include gives "." or "$" to one of the chart's files.
func includesFile(include *parse.CommandNode) bool {
	operands := include.Args[1:]
	if len(operands) != 2 {
		return false
	}
	dot := operands[1].String()
	return (dot == "." || dot == "$") && strings.Contains(operands[0].String(), ".Template.BasePath")
}

// printed returns the output of a function that makes text of its last argument, or nil
// if that is not known.
func (s *scope) printed(function string, args []value) []piece {
	s.untraced(args...)
	subject := args[len(args)-1]
	switch function {
	case "quote", "squote", "toJson":
		return slices.Concat([]piece{{text: `"`}}, withoutBreaks(subject.print()), []piece{{text: `"`}})
	case "toString", "lower", "trunc", "trimSuffix", "tpl":
		return subject.print()
	case "trim":
		return trimmed(subject.print())
	case "toYaml":
		if subject.isClass() {
			return subject.print()
		}
		return []piece{{text: someYAML}}
	case "indent", "nindent":
		width, known := args[0].number()
		if !known || width < 0 || width > maxIndent {
			return nil
		}
		if function == "indent" {
			return indented(subject.print(), width)
		}
		return append([]piece{{text: "\n"}}, indented(subject.print(), width)...)
	default:
		return nil
	}
}

const maxIndent = 100
