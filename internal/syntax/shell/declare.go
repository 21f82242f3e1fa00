package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// A definition is a part of a script that gives a variable or a function its text.
type definition struct {
	chunk *chunk
	node  syntax.Node
}

// declare takes note of a node that defines a function, a variable or a here-document.
func (w *walker) declare(c *chunk, n syntax.Node) {
	switch n := n.(type) {
	case *syntax.FuncDecl:
		if n.Name != nil {
			f := &function{chunk: c, body: n.Body}
			w.functions[n.Name.Value] = append(w.functions[n.Name.Value], f)
			w.declared = append(w.declared, f)
			w.define(n.Name.Value, c, n.Body)
		}
	case *syntax.Assign:
		if n.Name != nil {
			w.define(n.Name.Value, c, n)
		}
	case *syntax.WordIter:
		w.define(n.Name.Value, c, n)
	case *syntax.Stmt:
		for _, name := range namesSetBy(n) {
			w.define(name, c, n)
		}
	case *syntax.Redirect:
		// A here-document that never ends is more likely a misreading than meant.
		if n.Hdoc != nil && n.ClosePos.IsValid() {
			w.addLiteral(n, hereDocument(c, n))
		}
	}
}

func (w *walker) define(name string, c *chunk, n syntax.Node) {
	w.definitions[name] = append(w.definitions[name], definition{c, n})
}

// namesSetBy returns the variables that a statement may set with read or its kin.
func namesSetBy(s *syntax.Stmt) (names []string) {
	call, ok := s.Cmd.(*syntax.CallExpr)
	if !ok {
		return nil
	}
	switch commandName(call) {
	case "read", "mapfile", "readarray":
		for _, word := range call.Args[1:] {
			names = append(names, word.Lit())
		}
	case "printf":
		if len(call.Args) > 2 && call.Args[1].Lit() == "-v" {
			names = append(names, call.Args[2].Lit())
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !syntax.ValidName(name) })
}
