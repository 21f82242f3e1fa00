package chart

import (
	"slices"
	"text/template/parse"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// linesOf returns the nodes of one of the chart's templates, and a test of whether a list of them writes a line. There
// are none if it cannot be read or parsed.
func (c *Chart) linesOf(name string) (nodes []parse.Node, holds func(list *parse.ListNode, line int) bool) {
	data, _ := c.files.Text(name)
	templates, _ := c.parse(&file{name: name, data: data})
	if templates[name] == nil {
		return nil, nil
	}
	var starts []int // of the text on each line
	for line := range text.Lines(data, 0) {
		starts = append(starts, text.SkipSpace(data, line.Start))
	}
	return slices.Collect(descendants(templates[name].Root)), func(list *parse.ListNode, line int) bool {
		if list == nil || line < 1 || line > len(starts) {
			return false
		}
		for n := range descendants(list) {
			if written, isText := n.(*parse.TextNode); isText && int(written.Pos) <= starts[line-1] && starts[line-1] < int(written.Pos)+len(written.Text) {
				return true
			}
		}
		return false
	}
}

// An Outcome says whether a template writes a line.
type Outcome int

// The outcomes.
const (
	Undecided Outcome = iota
	Written
	Omitted
)

// Outcome says whether a part's values have a line of one of the chart's templates written, given that another line is.
// That may be 0, for none.
func (c *Chart) Outcome(p Part, name string, line, given int) Outcome {
	nodes, holds := c.linesOf(name)
	outcome := Undecided // unless it lies under some test
	isKnown := true
	for _, n := range nodes {
		test, isTest := branchOf(n)
		if !isTest {
			continue
		}
		isInFirst := holds(test.List, line)
		if (!isInFirst && !holds(test.ElseList, line)) || holds(test.List, given) || holds(test.ElseList, given) {
			continue
		}
		f := filler{Part: p, isKnown: true}
		if isFalse(f.evaluate(test.Pipe)) == isInFirst && f.isKnown {
			return Omitted
		}
		isKnown = isKnown && f.isKnown
		outcome = Written
	}
	if !isKnown {
		return Undecided
	}
	return outcome
}
