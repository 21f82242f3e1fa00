package shell

import (
	"mvdan.cc/sh/v3/syntax"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// A walker goes through a script as a shell would, and runs nothing.
type walker struct {
	// What the script defines, wherever it does so.
	functions   map[string][]*function
	declared    []*function // in order
	definitions map[string][]definition
	literals    []*literal
	literalOf   map[syntax.Node]*literal
	nested      map[syntax.Node]program // the scripts in strings

	// The state of the shell at the statement at hand.
	variables map[string]variable
	directory string            // "" until the script changes it
	files     map[string]stream // what was written to each
	frame     *frame            // nil outside all functions
	branch    syntax.Node       // the innermost that may not run, or nil
	depth     int               // of functions and nested scripts

	writes   []Write
	steps    int // taken in following statements
	searched int // steps taken in searches, see [walker.unseen]
	unparsed bool
	// lost is what the commands that were not followed could do to any file.
	lost k8s.Addition
}

// These bound the work on functions that call each other.
const (
	maxDepth     = 32
	maxSteps     = 2 * maxTokens
	bytesPerStep = 64
)

func newWalker() *walker {
	return &walker{
		functions:   map[string][]*function{},
		definitions: map[string][]definition{},
		literalOf:   map[syntax.Node]*literal{},
		nested:      map[syntax.Node]program{},
		variables:   map[string]variable{},
		files:       map[string]stream{},
	}
}

// program follows a whole script with some input, and returns what it prints.
func (w *walker) program(p program, in stream) stream {
	var outputs []stream
	for _, s := range p.statements {
		outputs = append(outputs, w.statement(s.chunk, s.Stmt, in))
	}
	return w.join(outputs...)
}

// statement follows a statement with some input, and returns what it prints.
func (w *walker) statement(c *chunk, s *syntax.Stmt, in stream) stream {
	w.steps++
	if s == nil {
		return nil
	}
	for _, r := range s.Redirs {
		if given, ok := w.input(c, r); ok {
			in = given
		}
	}
	out := w.command(c, s.Cmd, in)
	for _, r := range s.Redirs {
		if w.output(c, r, out) {
			out = nil
		}
	}
	return out
}

// sequence follows statements that run one after the other.
func (w *walker) sequence(c *chunk, statements []*syntax.Stmt, in stream) stream {
	var outputs []stream
	for _, s := range statements {
		outputs = append(outputs, w.statement(c, s, in))
	}
	return w.join(outputs...)
}

// conditionally follows statements that may not run.
func (w *walker) conditionally(c *chunk, statements []*syntax.Stmt, in stream) stream {
	if len(statements) == 0 {
		return nil
	}
	outer := w.branch
	w.branch = statements[0]
	out := w.sequence(c, statements, in)
	w.branch = outer
	return out
}

func (w *walker) command(c *chunk, command syntax.Command, in stream) stream {
	switch command := command.(type) {
	case *syntax.CallExpr:
		return w.simple(c, command, in)
	case *syntax.DeclClause:
		w.declaration(c, command)
	case *syntax.BinaryCmd:
		return w.binary(c, command, in)
	case *syntax.Block:
		return w.sequence(c, command.Stmts, in)
	case *syntax.Subshell:
		return w.subshell(c, command.Stmts, in)
	case *syntax.IfClause:
		return w.ifClause(c, command, in)
	case *syntax.CaseClause:
		var out stream
		for _, item := range command.Items {
			out = w.either(out, w.conditionally(c, item.Stmts, in))
		}
		return out
	case *syntax.WhileClause:
		w.sequence(c, command.Cond, in)
		return w.conditionally(c, command.Do, in)
	case *syntax.ForClause:
		if loop, ok := command.Loop.(*syntax.WordIter); ok {
			w.loopVariable(c, loop)
		}
		return w.conditionally(c, command.Do, in)
	case *syntax.TimeClause:
		return w.statement(c, command.Stmt, in)
	}
	return nil
}

func (w *walker) binary(c *chunk, b *syntax.BinaryCmd, in stream) stream {
	left := w.statement(c, b.X, in)
	switch b.Op {
	case syntax.AndStmt:
		return w.join(left, w.conditionally(c, []*syntax.Stmt{b.Y}, in))
	case syntax.OrStmt:
		return w.either(left, w.conditionally(c, []*syntax.Stmt{b.Y}, in))
	default:
		return w.statement(c, b.Y, left)
	}
}

// subshell follows statements whose change of directory ends with them.
func (w *walker) subshell(c *chunk, statements []*syntax.Stmt, in stream) stream {
	directory := w.directory
	out := w.conditionally(c, statements, in)
	w.directory = directory
	return out
}

func (w *walker) ifClause(c *chunk, clause *syntax.IfClause, in stream) (out stream) {
	for ; clause != nil; clause = clause.Else {
		w.sequence(c, clause.Cond, in)
		out = w.either(out, w.conditionally(c, clause.Then, in))
	}
	return out
}
