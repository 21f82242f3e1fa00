package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A search finds out what an expansion or a command may write.
type search struct {
	*walker
	text.Unseen
	calls   []call // those whose arguments $1 and its kin may be
	pending []definition
	seen    map[string]bool
}

// unseen returns what is known of the text that start writes. It takes in all
// that the script assigns to the variables in it and defines as the functions in
// it, at any depth.
func (w *walker) unseen(start definition, calls []call) text.Unseen {
	s := search{walker: w, calls: calls, pending: []definition{start}, seen: map[string]bool{}}
	return s.run()
}

func (s *search) run() text.Unseen {
	for len(s.pending) > 0 && !s.WritesNumber {
		if s.searched > maxSteps {
			s.Computed = true
			break
		}
		next := s.pending[0]
		s.pending = s.pending[1:]
		s.examine(next)
	}
	return s.Unseen
}

func (s *search) examine(d definition) {
	for n := range syntax.Preorder(d.node) {
		s.searched++
		switch n := n.(type) {
		case *syntax.Lit, *syntax.SglQuoted:
			s.words(d.chunk.written(n))
		case *syntax.ParamExp:
			if n.Param != nil {
				s.variable(n.Param.Value)
			}
		case *syntax.CallExpr:
			s.command(d.chunk, n)
		case *syntax.Redirect:
			if n.Op == syntax.RdrIn {
				s.include(d.chunk, n.Word)
			}
		}
	}
}

// command takes in what a command prints. That of any program but these few is an input.
func (s *search) command(c *chunk, call *syntax.CallExpr) {
	name := commandName(call)
	s.follow(name)
	switch name {
	case "cat":
		s.include(c, call.Args[1:]...)
	case "", "echo", "printf", "[", "test", "true", "false", ":", "return":
	default:
		if _, isFunction := s.definitions[name]; !isFunction {
			s.Inputs = append(s.Inputs, name)
		}
	}
}

// templateCall matches a tag that takes its text from elsewhere.
var templateCall = pattern.Lazy(`\{[{%][^}]*\b(include|template|lookup)\b`)

// words takes in literal text.
func (s *search) words(written []byte) {
	s.searched += len(written) / bytesPerStep
	s.MentionsPriority = s.MentionsPriority || k8s.WritesPriority(written)
	s.WritesNumber = s.WritesNumber || k8s.WritesNumber(written)
	s.Computed = s.Computed || templateCall().Match(written)
}

func (s *search) variable(name string) {
	isArgument := strings.Trim(name, "0123456789@*") == ""
	if isArgument {
		if len(s.calls) == 0 && !s.seen["@"] {
			s.Inputs = append(s.Inputs, "$"+name) // it is the script's own
		}
		s.seen["@"] = true
		for _, c := range s.calls {
			for _, argument := range c.node.Args[1:] {
				s.pending = append(s.pending, definition{c.chunk, argument})
			}
		}
		s.calls = nil
		return
	}
	if _, defined := s.definitions[name]; !defined && !s.seen[name] {
		s.Names = append(s.Names, name)
		s.Inputs = append(s.Inputs, name)
	}
	s.follow(name)
}

func (s *search) follow(name string) {
	if !s.seen[name] {
		s.seen[name] = true
		s.searched += len(s.definitions[name])
		s.pending = append(s.pending, s.definitions[name]...)
	}
}

// include takes in the files that some words name.
func (s *search) include(c *chunk, words ...*syntax.Word) {
	for _, word := range words {
		name := strings.Trim(string(c.written(word)), `"'`)
		switch {
		case strings.HasPrefix(name, "-"), strings.HasPrefix(name, "<("):
		case strings.ContainsAny(name, "$`{<*?~\"'"), s.files[name] != nil:
			s.Computed = true
		default:
			s.Files = append(s.Files, name)
		}
	}
}

// leadingVariable matches a variable that starts a line.
var leadingVariable = pattern.Lazy(`(?m)^[ \t]*\$\{?(\w+)`)

// substituted returns what envsubst may add to data.
func (w *walker) substituted(data []byte) k8s.Addition {
	s := search{walker: w, seen: map[string]bool{}}
	for _, match := range leadingVariable().FindAllSubmatch(data, -1) {
		s.follow(string(match[1]))
	}
	return priorityIn(s.run())
}

// priorityIn returns what some text adds to a pod by speaking of priority, which may be nothing.
func priorityIn(unseen text.Unseen) k8s.Addition {
	switch {
	case unseen.WritesNumber:
		return k8s.AddsNumber
	case unseen.MentionsPriority:
		return k8s.AddsPriority
	default:
		return k8s.AddsNothing
	}
}
