// Package program finds the static pods in program source, and runs nothing.
//
// In Go, Python, Nix and Terraform it reads the manifests that strings hold. In any
// language it can tell that data seems to be a static pod.
//
// What a program joins to a string, or fills in by a format, is a placeholder. The string's destination is the
// nearest path: its key, one beside it, another argument of its call, or the file that it is written to.
// Comments, docstrings and tests are passed over. A fix is written with the string's own escapes.
package program

import (
	"path"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Source is what a file of program source holds.
type Source struct {
	Strings []String
	Notes   []Note
	// Limit is set if the file is too large to be read.
	Limit error
	// Accept, if set, returns the reason why the file must not be edited to read so.
	Accept func(edited []byte) error
}

// A String is the value of a string that may hold a static pod. What the program
// fills in is a placeholder.
type String struct {
	Text *text.Text
	// Span is the code that writes it.
	Span text.Span
	// Destination is the path that it is written to, or "".
	Destination string
	Route       k8s.Route
	// Added is what the program may do to it, by more text or by setting a pod's priority itself.
	Added k8s.Addition
}

// A Note marks a static pod that cannot be checked.
type Note struct {
	Offset int
	Reason string
}

// A language is how the source of one language is read.
type language struct {
	name string
	// scan is nil if the language's strings are not read. It reports false for
	// source that does not parse.
	scan func(data []byte) ([]token, bool)
	// declarative is set if braces hold the attributes of one thing, and never statements.
	declarative bool
	// joinsNeighbours is set if two strings that follow each other are one.
	joinsNeighbours bool
	// interpolatesAsTemplate is set if package template knows the tags in its strings.
	interpolatesAsTemplate bool
}

var (
	golang    = &language{name: "Go", scan: scanGo}
	python    = &language{name: "Python", scan: scanPython, joinsNeighbours: true}
	nix       = &language{name: "Nix", scan: scanNix, declarative: true}
	terraform = &language{name: "Terraform", scan: scanTerraform, declarative: true, interpolatesAsTemplate: true}
	another   = &language{}
)

// languageOf returns the language of a file, or nil if it is no program source.
func languageOf(name string) *language {
	switch strings.ToLower(path.Ext(name)) {
	case ".go":
		return golang
	case ".py":
		return python
	case ".nix":
		return nix
	case ".tf", ".tofu", ".hcl":
		return terraform
	case ".jsonnet", ".libsonnet", ".cue", ".dhall", ".pkl", ".star", ".bzl", ".bicep", ".pp",
		".rb", ".rs", ".java", ".kt", ".scala", ".groovy", ".js", ".mjs", ".cjs", ".ts", ".c", ".cc", ".cpp", ".cs",
		".php", ".pl", ".pm", ".lua", ".swift", ".ex", ".exs", ".hs", ".clj", ".ps1":
		return another
	default:
		return nil
	}
}

// IsSource reports whether a file of that name is program source.
func IsSource(name string) bool { return languageOf(name) != nil }

// A file is the source that is being read.
type file struct {
	*text.Text
	language *language
	route    k8s.Route
	// namedStatic is set if its path or its package speaks of static pods.
	namedStatic bool
	// mentionsStatic is set if its path or its text does.
	mentionsStatic bool
}

// Read reads the source of the file at a slash-separated path, for which [IsSource] holds.
// The route is that of the file, which is known only if the user has declared it.
func Read(t *text.Text, name string, route k8s.Route, shortcuts skim.Shortcuts) Source {
	f := file{Text: t, language: languageOf(name), route: route}
	if shortcuts.On() && f.language == golang && podSign(t.Bytes) != podKind {
		return Source{Accept: keepsFormat(t.Bytes)} // no string has a pod, and structs are followed through their module
	}
	f.namedStatic = route.Static() || pathSpeaksOfStaticPods(name)
	f.mentionsStatic = f.namedStatic || SpeaksOfStaticPods(t.Bytes)
	switch {
	case importsTests(t.Bytes, f.language):
		return Source{}
	case f.language.scan == nil:
		return Source{Notes: f.dataNotes(t.Bytes, reasonNotRun, nil)}
	}
	tokens, ok := f.language.scan(f.Bytes)
	switch {
	case len(tokens) > maxTokens:
		return Source{Limit: errTokens}
	case !ok:
		return f.unparsed()
	case f.language == golang:
		return f.readGo(tokens)
	default:
		return f.readStrings(tokens, nil)
	}
}

// maxTokens bounds the memory for a file. A scanner stops once it has more.
const maxTokens = 1_000_000

var errTokens = &source.LimitError{Limit: "1 million tokens of program source"}

// The reasons why a static pod that is no Go struct is not checked.
const (
	reasonNotRun   = "a program builds it, and no program is run"
	reasonUnparsed = "the source does not parse as "
)

// readStrings reads the strings that hold manifests, and notes any pod in the rest.
func (f file) readStrings(tokens []token, isStruct func(start int) bool) Source {
	c := newCode(f, tokens)
	var source Source
	for e := range c.expressions() {
		if s, holdsPod := c.read(e); holdsPod {
			source.Strings = append(source.Strings, s)
			c.markRead(e)
		}
	}
	source.Notes = f.dataNotes(c.unread, reasonNotRun, isStruct)
	return source
}

func (f file) unparsed() Source {
	return Source{Notes: f.dataNotes(f.Bytes, reasonUnparsed+f.language.name, nil)}
}
