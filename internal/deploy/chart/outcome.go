package chart

import (
	"slices"
	"text/template/parse"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// around returns the nodes of one of the chart's templates, and a test of whether a list of them writes a line. There
// are none if it cannot be read or parsed.
func (c *Chart) around(name string, line int) (nodes []parse.Node, holdsLine func(*parse.ListNode) bool) {
	data, _ := c.files.Text(name)
	templates, _ := c.parse(&file{name: name, data: data})
	if templates[name] == nil {
		return nil, nil
	}
	offset := 0
	for range line - 1 {
		offset = text.NextLine(data, offset)
	}
	offset = text.SkipSpace(data, offset)
	return slices.Collect(descendants(templates[name].Root)), func(list *parse.ListNode) bool {
		for n := range descendants(list) {
			if written, isText := n.(*parse.TextNode); isText && int(written.Pos) <= offset && offset < int(written.Pos)+len(written.Text) {
				return true
			}
		}
		return false
	}
}

// Omits reports whether a line of one of the chart's templates is surely not written for a part, by its values.
func (c *Chart) Omits(p Part, name string, line int) bool {
	nodes, holdsLine := c.around(name, line)
	for _, n := range nodes {
		test, isTest := n.(*parse.IfNode)
		if !isTest {
			continue
		}
		f := filler{Part: p, isKnown: true}
		notTaken := test.ElseList
		if isFalse(f.evaluate(test.Pipe)) {
			notTaken = test.List
		}
		if f.isKnown && notTaken != nil && holdsLine(notTaken) {
			return true
		}
	}
	return false
}
