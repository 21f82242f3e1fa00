package program

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
)

// An expression is one string, and all that is joined to its end.
type expression struct {
	run
	operands []run // each is one literal, or code
}

// expressions yields the strings of the file.
func (c *code) expressions() iter.Seq[expression] {
	return func(yield func(expression) bool) {
		joined := map[int]bool{}
		for i, t := range c.tokens {
			if t.kind != stringToken || joined[i] {
				continue
			}
			e := c.expressionAt(i)
			for _, operand := range e.operands[1:] {
				joined[operand.first] = c.literalOf(operand) != nil
			}
			if c.isDocumentation(e) {
				c.markRead(e)
			} else if !yield(e) {
				return
			}
		}
	}
}

func (c *code) expressionAt(first int) expression {
	e := expression{run: run{first, first}, operands: []run{{first, first}}}
	for {
		next := e.last + 1
		var operand run
		switch {
		case c.language.joinsNeighbours && c.kind(next) == stringToken:
			operand = run{next, next}
		case c.is(next, "+") && !c.endsItem(next+1):
			operand = c.operandAt(next + 1)
		default:
			return e
		}
		e.operands = append(e.operands, operand)
		e.last = operand.last
	}
}

// operandAt returns the operand of "+" that starts at a token.
func (c *code) operandAt(first int) run {
	last := c.tokens[first].partner
	if c.kind(first) == stringToken && !c.is(first+1, ".", "[", "%", "*") {
		return run{first, last}
	}
	for !c.endsItem(last+1) && !c.is(last+1, "+") {
		last = c.tokens[last+1].partner
	}
	return run{first, last}
}

// literalOf returns the literal that an operand is, or nil if it is code.
func (c *code) literalOf(operand run) *literal {
	if operand.first != operand.last {
		return nil
	}
	return c.tokens[operand.first].literal
}

// isDocumentation reports whether a string is there for people: a docstring, a description or an example.
func (c *code) isDocumentation(e expression) bool {
	t := c.tokens[e.first]
	isStatement := t.parent == none && t.first == e.first && c.endsItem(e.last+1)
	key := strings.ToLower(c.word(t.first))
	return isStatement || key == "description" || key == "example"
}

func (c *code) markRead(e expression) {
	for _, operand := range e.operands {
		if c.literalOf(operand) != nil {
			c.blank(c.span(operand))
		}
	}
}

// read returns the value of a string, if it may hold a static pod.
func (c *code) read(e expression) (String, bool) {
	if !c.mayBeManifest(e) {
		return String{}, false
	}
	value := c.join(e)
	signs := skim.Scan(value.Bytes)
	namesDirectory := k8s.MentionsKubeletDirectory(value.Bytes)
	holdsPod := signs.Any(skim.Pod) && signs.Any(skim.Containers)
	mayEncodePod := signs.Any(skim.Payload) && namesDirectory
	if !holdsPod && !mayEncodePod {
		return String{}, false
	}
	sites := c.sitesOf(e)
	destination := c.destinationAmong(sites)
	route := c.routeOf(destination, sites)
	// Any destination may be a kubelet's own staticPodPath.
	mayBeStatic := destination != "" || signs.Any(skim.Host|skim.Payload) || namesDirectory || c.mentionsStatic
	if !mayBeStatic {
		return String{}, false
	}
	return String{
		Text:        withoutMargin(c.fillIn(value, c.formatOf(sites, value.Bytes))),
		Span:        c.span(e.run),
		Destination: destination,
		Route:       route,
		Added:       c.additionAt(sites),
	}, true
}

// mayBeManifest reports whether the literals of a string have several lines, and name a pod or its directory.
func (c *code) mayBeManifest(e expression) bool {
	var hasLines, namesPod bool
	for _, operand := range e.operands {
		if l := c.literalOf(operand); l != nil {
			body := c.Bytes[l.body.Start:l.body.End]
			hasLines = hasLines || bytes.IndexByte(body, '\n') >= 0 || slices.ContainsFunc(l.parts, part.isLineBreak)
			namesPod = namesPod || containsAny(body, k8s.Pod, "manifests", "static-pods", "kubelet.d")
		}
	}
	return hasLines && namesPod
}

func (p part) isLineBreak() bool { return p.value == "\n" }
