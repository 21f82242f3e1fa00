package template

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Definitions returns what each name that a file defines would write: its macros,
// named templates, variables and imports. A name that is defined more than once
// gets the sum. A variable of Go keeps its "$", and one of Ruby its "@".
func Definitions(data []byte) map[string]text.Unseen {
	tp := Parse(&text.Text{Bytes: data})
	if tp == nil {
		return nil
	}
	result := map[string]text.Unseen{}
	for name, s := range tp.definitions(tp.summaries()) {
		result[name] = s.result()
	}
	return result
}

type definitions map[string]*summary

// definitions collects the names of the template, given what each document writes.
func (tp *Template) definitions(documents map[*branch]*summary) definitions {
	all := definitions{}
	for _, b := range tp.branches[1:] {
		if b.isDocument() && b.opener.role == defines && documents[b] != nil {
			code, in := tp.code(b.opener)
			all.addBlock(tokenise(code), in, documents[b].Unseen)
		}
	}
	for _, p := range tp.parts {
		if p.tag == nil || p.isPlaceholder() || p.tag.role == defines {
			continue
		}
		switch code, in := tp.code(p.tag); in {
		case braces:
			all.addGo(tokenise(code))
		case jinjaStatement, terraformDirective:
			all.addJinja(tokenise(code))
		case erbTag:
			all.addRuby(string(code))
		default:
		}
	}
	return all
}

func (d definitions) define(name string, written text.Unseen) {
	if d[name] == nil {
		d[name] = &summary{}
	}
	d[name].add(written)
}

// assign gives each name among targets what some code writes.
func (d definitions) assign(targets, code tokens, in syntax) {
	written := summarise(code, in)
	for _, name := range summarise(targets, in).Names {
		d.define(name, written)
	}
}

func summarise(code tokens, in syntax) text.Unseen {
	var joined []byte
	for _, t := range code {
		joined = append(append(joined, t...), ' ')
	}
	var s summary
	s.addCode(joined, in)
	return s.result()
}

// addBlock adds a macro, a named template or a block that is set, whose opening tag
// is header.
func (d definitions) addBlock(header tokens, in syntax, body text.Unseen) {
	header = header.from(1)
	if header.at(0) == "as" { // Salt's load_yaml
		header = header.from(1)
	}
	name := string(header.at(0))
	if header.at(0).isString() {
		name = header[0].content()
	}
	d.define(name, body)
	// A parameter's default may be written too.
	if defaults := header.from(len(header.before("="))); len(defaults) > 0 {
		d.define(name, summarise(defaults, in))
	}
}

// addGo adds the variables that an action declares or assigns.
func (d definitions) addGo(code tokens) {
	for code.at(0).is("else", "if", "with", "range") {
		code = code.from(1)
	}
	targets := code.before("=")
	if len(targets) == len(code) || !strings.HasPrefix(string(code.at(0)), "$") {
		return
	}
	value := code.from(len(targets) + 1)
	// A function such as set or append changes the variable that it is given.
	if value.at(0).is("set", "merge", "mergeOverwrite") {
		targets = append(slices.Clone(targets), value.at(1))
	}
	d.assign(targets, value, braces)
}

// addJinja adds the names that a statement sets or imports.
func (d definitions) addJinja(code tokens) {
	rest := code.from(1)
	switch code.at(0) {
	case "set", "with":
		targets := rest.before("=")
		value := rest.from(len(targets) + 1)
		d.assign(targets, value, jinjaStatement)
		d.addChange(value)
	case "do":
		d.addChange(rest)
	case "for":
		targets := rest.before("in")
		d.assign(targets, rest.from(len(targets)+1), jinjaStatement)
	case "import", "import_yaml", "import_json", "import_text":
		file := rest.before("as")
		d.addImport(file, rest.from(len(file)+1).at(0), "")
	case "from":
		file := rest.before("import")
		d.addImportedNames(file, rest.from(len(file)+1).before("with", "without"))
	}
}

// addChange adds what a call such as list.append(…) puts into a variable.
func (d definitions) addChange(call tokens) {
	name, method, _ := strings.Cut(string(call.at(0)), ".")
	if slices.Contains([]string{"append", "extend", "insert", "update"}, method) {
		d.define(name, summarise(call.from(1), jinjaStatement))
	}
}

// addImportedNames adds each of a list such as "a, b as c".
func (d definitions) addImportedNames(file, names tokens) {
	for len(names) > 0 {
		one := names.before(",")
		d.addImport(file, one.at(len(one)-1), one.at(0))
		names = names.from(len(one) + 1)
	}
}

// addImport defines a name as a whole file or, if original is set, as that name in it.
func (d definitions) addImport(file tokens, name, original token) {
	var s summary
	s.addFile(file)
	if original != "" && original != name {
		s.Names = append(s.Names, string(original))
	}
	if name.isName() {
		d.define(string(name), s.Unseen)
	}
}

var (
	rubyAssignment = pattern.Lazy(`^\s*([@\w]+(?:\s*,\s*[@\w]+)*)(?:\[.*?\])?\s*(?:[-+|]*=[^=~]|<<|\.push\b)`)
	rubyParameters = pattern.Lazy(`(?:\bdo|\{)\s*\|([^|]*)\|`)
)

// addRuby adds the variables that the statements of a tag assign, and the
// parameters of its blocks.
func (d definitions) addRuby(code string) {
	if strings.HasPrefix(code, "#") {
		return
	}
	code = code[:min(len(code), reach)]
	for _, statement := range rubyStatements(code) {
		if match := rubyParameters().FindStringSubmatch(statement); match != nil {
			d.assign(tokenise([]byte(match[1])), tokenise([]byte(strings.Replace(statement, match[0], "", 1))), erbTag)
		}
		match := rubyAssignment().FindStringSubmatch(statement)
		if match == nil {
			continue
		}
		value := strings.TrimPrefix(strings.TrimSpace(statement), match[1])
		// A here-document, a hash or a conditional goes on past its first line.
		hasOpenQuote := strings.Count(value, `"`)%2 == 1
		if hasOpenQuote || strings.Contains(value, "<<") || readRuby(statement).role == opens {
			value = code
		}
		d.assign(tokenise([]byte(match[1])), tokenise([]byte(value)), erbTag)
	}
}
