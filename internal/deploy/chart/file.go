package chart

import (
	"bytes"
	"iter"
	"path"
	"strings"
	"text/template/parse"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A file is the text of a template.
type file struct {
	name string
	data []byte
}

// A template is the body of a file, or of a define in it.
type template struct {
	*parse.Tree
	file *file
}

// A parsedFile is what came of parsing a file.
type parsedFile struct {
	*file
	templates map[string]*template
	err       error
}

// parse parses a file that has defines once, since all others may call those. The trees of the
// others would take much memory, and are seldom wanted again. The map is shared.
func (c *Chart) parse(f *file) (map[string]*template, error) {
	if !hasDefine(f.data) {
		return f.parse()
	}
	first := c.parsed.Get(f.name, func() parsedFile {
		templates, err := f.parse()
		return parsedFile{f, templates, err}
	})
	if !bytes.Equal(first.data, f.data) {
		return f.parse()
	}
	return first.templates, first.err
}

// parse returns the file's body under its own name, and its defines under theirs.
func (f *file) parse() (map[string]*template, error) {
	trees := map[string]*parse.Tree{}
	body := parse.New(f.name)
	body.Mode = parse.SkipFuncCheck
	if _, err := body.Parse(string(f.data), "", "", trees); err != nil {
		return nil, err
	}
	templates := map[string]*template{}
	for name, tree := range trees {
		templates[name] = &template{tree, f}
	}
	return templates, nil
}

// isBody reports whether t is the text of its file outside all defines.
func (t *template) isBody() bool { return t.Name == t.file.name }

// isPartial reports whether Helm takes only the defines from the file.
func (f *file) isPartial() bool { return strings.HasPrefix(path.Base(f.name), "_") }

// spanOf returns the bytes of an operand such as .Values.name or "text".
func (f *file) spanOf(n parse.Node) (text.Span, bool) {
	// The parser puts a chain of fields at its second link.
	start := int(n.Position())
	switch n := n.(type) {
	case *parse.FieldNode:
		if len(n.Ident) > 1 {
			start -= len(".") + len(n.Ident[0])
		}
	case *parse.VariableNode:
		if len(n.Ident) > 1 {
			start -= len(n.Ident[0])
		}
	}
	written := n.String()
	if start < 0 || !bytes.HasPrefix(f.data[start:], []byte(written)) {
		return f.restOfLine(int(n.Position())), false
	}
	return text.Span{Start: start, End: start + len(written)}, true
}

func (f *file) restOfLine(offset int) text.Span {
	return text.Span{Start: offset, End: max(offset, text.LineEnd(f.data, offset))}
}

// startsLine reports whether only indentation comes before an offset.
func (f *file) startsLine(offset int) bool {
	return text.Blank(f.data[text.LineStart(f.data, offset):offset])
}

func (f *file) columnOf(offset int) int { return offset - text.LineStart(f.data, offset) }

// markBefore returns the "-" of a "-}}" that trims the white space before an offset.
func (f *file) markBefore(offset int) (text.Span, bool) {
	const mark = "-}}"
	end := text.TrimmedEnd(f.data, offset)
	start := end - len(mark)
	isMark := start > 0 && string(f.data[start:end]) == mark && text.Space(f.data[start-1])
	return text.Span{Start: start, End: start + 1}, isMark && end < offset
}

// markAfter returns the "-" of a "{{-" that trims the white space after an offset.
func (f *file) markAfter(offset int) (text.Span, bool) {
	const mark = "{{-"
	start := text.SkipSpace(f.data, offset)
	end := start + len(mark)
	isMark := end < len(f.data) && string(f.data[start:end]) == mark && text.Space(f.data[end])
	return text.Span{Start: end - 1, End: end}, isMark && start > offset
}

// branchOf returns the test and the branches of an if, a with or a range.
func branchOf(n parse.Node) (*parse.BranchNode, bool) {
	switch n := n.(type) {
	case *parse.IfNode:
		return &n.BranchNode, true
	case *parse.WithNode:
		return &n.BranchNode, true
	case *parse.RangeNode:
		return &n.BranchNode, true
	default:
		return nil, false
	}
}

// nodesOf returns the nodes of a list, which may be missing.
func nodesOf(list *parse.ListNode) []parse.Node {
	if list == nil {
		return nil
	}
	return list.Nodes
}

// descendants yields n and every node below it.
func descendants(n parse.Node) iter.Seq[parse.Node] {
	return func(yield func(parse.Node) bool) { visit(n, yield) }
}

func visit(n parse.Node, yield func(parse.Node) bool) bool {
	if !yield(n) {
		return false
	}
	if branch, ok := branchOf(n); ok {
		return visit(branch.Pipe, yield) && visit(branch.List, yield) && visit(branch.ElseList, yield)
	}
	switch n := n.(type) {
	case *parse.ListNode:
		return visitEach(nodesOf(n), yield)
	case *parse.ActionNode:
		return visit(n.Pipe, yield)
	case *parse.TemplateNode:
		return n.Pipe == nil || visit(n.Pipe, yield)
	case *parse.PipeNode:
		return visitEach(n.Cmds, yield)
	case *parse.CommandNode:
		return visitEach(n.Args, yield)
	case *parse.ChainNode:
		return visit(n.Node, yield)
	default:
		return true
	}
}

func visitEach[N parse.Node](nodes []N, yield func(parse.Node) bool) bool {
	for _, n := range nodes {
		if !visit(n, yield) {
			return false
		}
	}
	return true
}

// functionOf returns the name of the function that a command calls, or "".
func functionOf(command *parse.CommandNode) string {
	if identifier, ok := command.Args[0].(*parse.IdentifierNode); ok {
		return identifier.Ident
	}
	return ""
}

// calleeOf returns the name of the template that n calls, if that is written out.
func calleeOf(n parse.Node) (string, bool) {
	switch n := n.(type) {
	case *parse.TemplateNode:
		return n.Name, true
	case *parse.CommandNode:
		if functionOf(n) != "include" || len(n.Args) == 1 {
			return "", false
		}
		if name, ok := n.Args[1].(*parse.StringNode); ok {
			return name.Text, true
		}
	}
	return "", false
}
