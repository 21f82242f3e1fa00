package chart

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A sketch is the output of a template on its way through one site, with every class set.
// It has the template's own text exactly, and a character for each thing that is not known.
type sketch struct {
	*checker
	template *template
	site     site
	assumptions

	pieces   []piece
	guards   []guard
	misreads []misread
	// toGo counts down the texts with keys that are still wanted, once the site is written.
	toGo      int
	stack     []*template
	outerCall parse.Node // the call in template that is under way, or nil
}

// assumptions decide the tests that neither lead to a site nor are about a class.
type assumptions struct {
	others truth
	values summary.Value // if they exist, they decide the tests of a single value
}

// outcome returns how the test of a branch comes out.
func (a assumptions) outcome(branch *parse.BranchNode, test value) truth {
	if test.truth != maybe {
		return test.truth
	}
	isSingle := branch.NodeType != parse.NodeRange && unwrapped(branch.Pipe).Type() == parse.NodeField && test.isData()
	if !a.values.Exists || !isSingle || len(test.paths) > 1 || slices.Contains(test.paths[0], anyKey) {
		return a.others
	}
	if given := a.values.Get(test.paths[0]...); !given.Exists || given.IsZero {
		return never
	}
	return always
}

func (c *checker) sketch(t *template, s site, a assumptions) *sketch {
	k := &sketch{checker: c, template: t, site: s, assumptions: a, stack: []*template{t}, toGo: math.MaxInt}
	dot := contextOf(value{paths: []keyPath{{}}})
	if t.isBody() {
		k.list(t.Root, newScope(k, dot))
		return k
	}
	// A define may be given any dot, and be called amid any text.
	dot.opaque = true
	k.pieces = []piece{{text: someText}}
	k.list(t.Root, newScope(k, dot))
	k.pieces = append(k.pieces, piece{text: someText})
	return k
}

func (k *sketch) list(list *parse.ListNode, s *scope) {
	for _, n := range nodesOf(list) {
		if k.toGo == 0 || !k.spend(1) {
			return
		}
		if branch, ok := branchOf(n); ok {
			k.branch(branch, s)
			continue
		}
		switch n := n.(type) {
		case *parse.TextNode:
			k.write(piece{text: string(n.Text), node: n, offset: int(n.Pos), call: k.outerCall})
		case *parse.TemplateNode:
			k.print(k.calls(n.Name, s.pipeline(n.Pipe), n), n)
		case *parse.ActionNode:
			if result, prints := s.action(n); prints {
				k.print(result, n)
			}
		}
	}
}

func (k *sketch) branch(branch *parse.BranchNode, s *scope) {
	test, body, otherwise := s.enter(branch)
	taken := k.outcome(branch, test) == always
	if i := slices.IndexFunc(k.site.turns, func(t turn) bool { return t.branch == branch }); i >= 0 {
		taken = k.site.turns[i].taken
		if taken && k.outerCall == nil {
			k.guards = append(k.guards, guardsOf(branch, s)...)
		}
	}
	if taken {
		k.list(branch.List, body)
	} else {
		k.list(branch.ElseList, otherwise)
	}
}

func (k *sketch) print(v value, tag parse.Node) {
	output := v.print()
	if !k.spend(len(output)) {
		return
	}
	// Unknown text whose tag starts a line is trusted to write the line break that is trimmed.
	startsUnknown := strings.HasPrefix(strings.TrimLeft(join(output), " "), someText)
	if startsUnknown && k.isTrimmedLine(tag) {
		k.pieces = append(k.pieces, piece{text: "\n"})
	}
	for _, p := range output {
		if action, ok := tag.(*parse.ActionNode); ok && k.outerCall == nil {
			p.action = action
		}
		k.write(p)
	}
}

// write adds a piece to the output. Only the next line matters below the site, so the sketch
// ends a little after that.
func (k *sketch) write(p piece) {
	const wanted = 4
	k.pieces = append(k.pieces, p)
	switch {
	case k.outerCall != nil:
	case k.site.isIn(p):
		k.toGo = wanted
	case k.toGo > 0 && strings.Contains(p.text, ":"):
		k.toGo--
	}
}

// isTrimmedLine reports whether a tag stands on a line that starts with "{{-".
func (k *sketch) isTrimmedLine(tag parse.Node) bool {
	data := k.stack[len(k.stack)-1].file.data
	at := int(tag.Position())
	line := data[text.LineStart(data, at):at]
	k.spend(len(line) / bytesPerStep)
	return bytes.HasPrefix(bytes.TrimLeft(line, " \t"), []byte("{{-"))
}

func (k *sketch) calls(name string, dot value, call parse.Node) value {
	helper := k.helpers[name]
	if helper == nil || slices.Contains(k.stack, helper) || len(k.stack) > maxDepth {
		return opaque
	}
	k.spend(callSteps)
	before := k.pieces
	k.pieces = []piece{}
	if len(k.stack) == 1 {
		k.outerCall = call
	}
	k.stack = append(k.stack, helper)
	k.list(helper.Root, newScope(k, dot))
	k.stack = k.stack[:len(k.stack)-1]
	if len(k.stack) == 1 {
		k.outerCall = nil
	}
	written := value{opaque: true, output: k.pieces}
	k.pieces = before
	if strings.Trim(join(written.output), someText) != "" {
		written.truth = always
	}
	return written
}

func (*sketch) releases(value) {}

func (*sketch) expands(value) {}

// find returns the offset of the site's key in the output, or -1 if it is not there.
func (k *sketch) find() int {
	offset := 0
	for _, p := range k.pieces {
		holdsKey := p.offset <= k.site.offset && k.site.offset < p.offset+len(p.text)
		if k.site.isIn(p) && holdsKey {
			return offset + k.site.offset - p.offset
		}
		offset += len(p.text)
	}
	return -1
}

// between returns the parts of the pieces that lie between two offsets of the output.
func (k *sketch) between(start, end int) []piece {
	var pieces []piece
	offset := 0
	for _, p := range k.pieces {
		from := max(start-offset, 0)
		to := min(end-offset, len(p.text))
		if from < to {
			pieces = append(pieces, p.slice(from, to))
		}
		offset += len(p.text)
	}
	return pieces
}
