package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// A function is one definition of a function.
type function struct {
	chunk   *chunk
	body    *syntax.Stmt
	called  bool
	running bool
}

// A call is a command that calls a function.
type call struct {
	chunk *chunk
	node  *syntax.CallExpr
}

// A frame is the state of one call.
type frame struct {
	call      call // zero if the script never calls it
	caller    *frame
	arguments []value
	// hidden holds what its local variables were before, or nil for those that were unset.
	hidden map[string]*variable
}

// hide makes a variable local to the call at hand.
func (w *walker) hide(name string) {
	if _, done := w.frame.hidden[name]; done {
		return
	}
	w.frame.hidden[name] = nil
	if outer, ok := w.variables[name]; ok {
		w.frame.hidden[name] = &outer
		w.variables[name] = variable{outer.value, w.branch} // so that a new value replaces it
	}
}

// enter follows a function's body, and returns what it prints.
func (w *walker) enter(f *function, from call, arguments []value, in stream) stream {
	if f.running {
		return unknown
	}
	exhausted := f.called && w.steps > maxSteps
	if exhausted || w.depth >= maxDepth {
		w.lost = max(w.lost, k8s.AddsText)
		return unknown
	}
	f.called = true
	f.running = true
	w.depth++
	w.frame = &frame{call: from, caller: w.frame, arguments: arguments, hidden: map[string]*variable{}}

	out := w.statement(f.chunk, f.body, in)

	for name, outer := range w.frame.hidden {
		if outer == nil {
			delete(w.variables, name)
		} else {
			w.variables[name] = *outer
		}
	}
	w.frame = w.frame.caller
	w.depth--
	f.running = false
	return out
}

// callUnusedFunctions follows the functions that are there for another script to
// call. Those that call others go first, so that the others get their arguments.
func (w *walker) callUnusedFunctions() {
	helpers := map[*function]bool{}
	for _, f := range w.declared {
		for n := range syntax.Preorder(f.body) {
			for _, callee := range w.functions[commandName(n)] {
				helpers[callee] = true
			}
		}
	}
	outermost := slices.DeleteFunc(slices.Clone(w.declared), func(f *function) bool { return helpers[f] })
	directory := w.directory
	for _, f := range append(outermost, w.declared...) {
		if !f.called {
			w.enter(f, call{}, nil, nil).consumePrinted()
			w.directory = directory
		}
	}
}

// commandName returns the first word of a simple command, and "" for any other node.
func commandName(n syntax.Node) string {
	if command, ok := n.(*syntax.CallExpr); ok && len(command.Args) > 0 {
		return command.Args[0].Lit()
	}
	return ""
}

// script follows the script that a word holds, as in bash -c '…'.
func (w *walker) script(c *chunk, v value, in stream) stream {
	if w.depth >= maxDepth {
		w.lost = max(w.lost, k8s.AddsText)
		return unknown
	}
	p, parsed := w.nested[v.word]
	if !parsed {
		p = w.parse(w.render(stringLiteral(c, v.word)))
		w.nested[v.word] = p
	}
	directory := w.directory
	w.depth++
	out := w.program(p, in)
	w.depth--
	w.directory = directory
	return out
}
