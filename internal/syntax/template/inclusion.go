package template

import (
	"slices"
	"strings"
)

// addInclusion adds what list[i] includes, and reports whether it is a word that does so.
func (s *summary) addInclusion(list tokens, i int, in syntax) bool {
	word := list[i]
	rest := list.from(i + 1)
	isCall := rest.at(0) == "("
	switch {
	case in == jinjaStatement && i == 0 && word.is("include", "extends"):
		s.addJinjaFiles(rest.before("ignore", "with", "without"))
	case in == braces && word.is("include", "template") && takesArgument(rest):
		s.addGoTemplate(rest)
	case in == braces && (word.hasSuffix(".Files.Get") || word.hasSuffix(".Files.Lines")):
		s.addFile(rest.before(")", "|"))
	case in == braces && (word.hasSuffix(".Files.Glob") || (word == "super" && isCall)):
		s.Computed = true
	case word.is("lookup", "query", "q") && isCall && readsFile(rest.at(1)):
		s.addFile(rest.from(len(tokens{"(", "plugin", ","})).before(",", ")"))
	case in == variableSyntax && word.is("file", "templatefile") && isCall:
		s.addFile(rest.from(1).before(",", ")"))
	case in == erbTag && word.is("render", "partial", "File.read", "IO.read", "scope.function_template"):
		for rest.at(0).is("(", "[") {
			rest = rest.from(1)
		}
		s.addFile(rest.before(",", ")", "]"))
	default:
		return false
	}
	return true
}

// takesArgument reports whether the tokens after a word start with an argument in
// Go's manner. They do not where the word is a variable of Jinja.
func takesArgument(rest tokens) bool {
	return rest.at(0).isString() || rest.at(0).isName() || rest.at(0) == "("
}

// readsFile reports whether a token names an Ansible lookup that reads a file.
func readsFile(plugin token) bool {
	if !plugin.isString() {
		return false
	}
	name := strings.TrimPrefix(plugin.content(), "ansible.builtin.")
	return name == "template" || name == "file"
}

// addFile adds the file that an argument names.
func (s *summary) addFile(argument tokens) {
	if len(argument) != 1 || !argument[0].isString() {
		s.Computed = true
		return
	}
	name := strings.TrimPrefix(argument[0].content(), "${path.module}/")
	if strings.Contains(name, "{") {
		s.Computed = true
		return
	}
	s.Files = append(s.Files, name)
}

// addJinjaFiles adds the one file, or the list of files, that an include names.
func (s *summary) addJinjaFiles(argument tokens) {
	if len(argument) == 0 {
		s.Computed = true
	}
	for i, t := range argument {
		if !t.is("[", "]", "(", ")", ",") {
			s.addFile(argument[i : i+1])
		}
	}
	if slices.ContainsFunc(argument, func(t token) bool { return t.is("+", "~", "%") }) {
		s.Files = nil // they are only pieces of a name
	}
}

// addGoTemplate adds the template that the arguments of include or template name.
func (s *summary) addGoTemplate(arguments tokens) {
	if arguments.at(0).isString() {
		s.Templates = append(s.Templates, arguments[0].content())
		return
	}
	// Helm names a chart's file by (print $.Template.BasePath "/name"), or with printf.
	call := arguments.before(")")
	isBase := func(t token) bool { return t.hasSuffix(".Template.BasePath") }
	name := slices.IndexFunc(call, token.isString)
	if len(call) != len(tokens{"(", "print", "base", "name"}) || name < 0 || !slices.ContainsFunc(call, isBase) {
		s.Computed = true
		return
	}
	s.Files = append(s.Files, strings.TrimPrefix(strings.TrimPrefix(call[name].content(), "%s"), "/"))
}
