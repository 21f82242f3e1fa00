package chart

import (
	"slices"
	"strconv"
	"text/template/parse"
)

// A tracer is told what a template does with its values.
type tracer interface {
	// selects is called when an operand takes a chain of keys from a value.
	selects(from value, keys []string, operand parse.Node)
	// releases is called for a value that is traced no further, such as one that is
	// printed, or given to an unknown function. Any part of it may be used.
	releases(v value)
	// calls returns what a named template writes.
	calls(name string, dot value, call parse.Node) value
	// expands is called when tpl runs some text as a template.
	expands(dot value)
}

// A scope is what the expressions in one part of a template can see.
type scope struct {
	tracer    tracer
	dot       value
	variables []*variable // the innermost last
}

type variable struct {
	name string
	value
}

// maxSize bounds the paths and fields of a value. A larger one is not traced.
const maxSize = 256

func newScope(t tracer, dot value) *scope {
	return &scope{tracer: t, dot: dot, variables: []*variable{{"$", dot}}}
}

// inner returns a scope whose new variables are not seen outside it.
func (s *scope) inner() *scope {
	return &scope{tracer: s.tracer, dot: s.dot, variables: slices.Clip(s.variables)}
}

func (s *scope) lookup(name string) *variable {
	for _, v := range slices.Backward(s.variables) {
		if v.name == name {
			return v
		}
	}
	return &variable{name, opaque}
}

// bind gives a pipeline's result to the variables that it declares or assigns.
func (s *scope) bind(pipe *parse.PipeNode, result value) {
	for i, declared := range pipe.Decl {
		name := declared.Ident[0]
		isKeyOfRange := i < len(pipe.Decl)-1
		switch {
		case pipe.IsAssign:
			// A loop may carry the value back to an earlier use of the variable.
			s.tracer.releases(result)
			assigned := s.lookup(name)
			assigned.value = s.bounded(either(assigned.value, result, opaque))
		case isKeyOfRange:
			s.variables = append(s.variables, &variable{name, opaque})
		default:
			s.variables = append(s.variables, &variable{name, result})
		}
	}
}

// enter evaluates the test of an if, a with or a range. It returns the result, and the
// scopes of the two branches.
func (s *scope) enter(branch *parse.BranchNode) (test value, body, otherwise *scope) {
	otherwise = s.inner()
	test = otherwise.pipeline(branch.Pipe)
	if branch.NodeType == parse.NodeRange {
		test = s.selected(test, []string{anyKey}, branch.Pipe)
	}
	otherwise.bind(branch.Pipe, test)
	body = otherwise.inner()
	if branch.NodeType != parse.NodeIf {
		body.dot = test
	}
	return test, body, otherwise
}

// action evaluates a tag. It returns the result, and whether the tag prints that.
func (s *scope) action(tag *parse.ActionNode) (result value, prints bool) {
	result = s.pipeline(tag.Pipe)
	s.bind(tag.Pipe, result)
	return result, len(tag.Pipe.Decl) == 0
}

// pipeline returns the value of a pipeline, which may be missing.
func (s *scope) pipeline(pipe *parse.PipeNode) value {
	if pipe == nil {
		return value{}
	}
	var piped []value
	for _, command := range pipe.Cmds {
		piped = []value{s.bounded(s.command(command, piped))}
	}
	return piped[0]
}

func (s *scope) bounded(v value) value {
	if v.size(maxSize) > maxSize {
		return s.untraced(v)
	}
	return v
}

func (s *scope) command(command *parse.CommandNode, piped []value) value {
	var args []value
	for _, arg := range command.Args[1:] {
		args = append(args, s.operand(arg))
	}
	args = append(args, piped...)
	if functionOf(command) != "" {
		return s.apply(command, args)
	}
	result := s.operand(command.Args[0])
	if isMethod := len(args) > 0; isMethod {
		return s.untraced(append(args, result)...)
	}
	return result
}

func (s *scope) operand(n parse.Node) value {
	switch n := n.(type) {
	case *parse.DotNode:
		return s.dot
	case *parse.FieldNode:
		return s.selected(s.dot, n.Ident, n)
	case *parse.VariableNode:
		return s.selected(s.lookup(n.Ident[0]).value, n.Ident[1:], n)
	case *parse.ChainNode:
		return s.selected(s.operand(n.Node), n.Field, n)
	case *parse.PipeNode:
		result := s.pipeline(n)
		s.bind(n, result)
		return result
	case *parse.StringNode:
		return value{literal: n.Text, output: []piece{{text: n.Text}}}
	case *parse.NumberNode:
		return value{output: []piece{{text: n.Text}}}
	case *parse.IdentifierNode:
		return opaque // a function without arguments
	default:
		return value{}
	}
}

func (s *scope) selected(from value, keys []string, operand parse.Node) value {
	if len(keys) == 0 {
		return from
	}
	// A mapping's methods, such as AsMap and YAML, give away all that it holds.
	if method := slices.IndexFunc(keys, isMethodOfValues); method >= 0 {
		return s.untraced(s.selected(from, keys[:method], operand))
	}
	s.tracer.selects(from, keys, operand)
	for _, key := range keys {
		from = from.get(key)
	}
	return from
}

func isMethodOfValues(name string) bool { return name == "AsMap" || name == "YAML" }

// untraced returns the result of a function that may do anything with its arguments.
func (s *scope) untraced(args ...value) value {
	for _, arg := range args {
		s.tracer.releases(arg)
	}
	return opaque
}

// keysOf returns the keys that the arguments of index or dig stand for.
func keysOf(args []value) []string {
	keys := make([]string, len(args))
	for i, arg := range args {
		keys[i] = anyKey
		if arg.literal != "" {
			keys[i] = arg.literal
		}
	}
	return keys
}

// number returns the value of a number that is written out.
func (v value) number() (int, bool) {
	if len(v.output) != 1 {
		return 0, false
	}
	n, err := strconv.Atoi(v.output[0].text)
	return n, err == nil
}
