package chart

import (
	"bytes"
	"iter"
	"slices"
	"text/template/parse"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A site is one way in which a template comes to write the class's key.
type site struct {
	in     *template // whose text has the key
	node   *parse.TextNode
	offset int // of the key, in that template's file
	// turns lead to it from the start of the template that is being checked.
	turns []turn
	// call is the outermost call on that way, or nil if the key is the template's own.
	call parse.Node
}

// then returns s with one more turn.
func (s site) then(t turn) site {
	s.turns = append(slices.Clip(s.turns), t)
	return s
}

// isIn reports whether a piece of output is from the text that has the site's key.
func (s site) isIn(p piece) bool { return p.node == s.node && p.call == s.call }

// A turn is the choice of one branch of an if, a with or a range.
type turn struct {
	branch *parse.BranchNode
	taken  bool // the body is written, and not the else
}

const keyAndColon = k8s.ClassKey + ":"

// keysIn yields the offsets at which data has the class's key, at the start of a line or
// after a tag. It passes over a key that holds a mapping, as in a schema.
func keysIn(data []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for mention := range classMentions(data) {
			key := mention - 1
			if key < 0 || !bytes.HasPrefix(data[key:], []byte(keyAndColon)) {
				continue
			}
			before := bytes.TrimRight(data[:key], " \t-")
			startsEntry := len(before) == 0 || bytes.HasSuffix(before, []byte("\n")) || bytes.HasSuffix(before, []byte("}}"))
			if startsEntry && !holdsBlock(data[key+len(keyAndColon):]) && !yield(key) {
				return
			}
		}
	}
}

// holdsBlock reports whether the text after a key goes on, without a tag, on a later line.
func holdsBlock(rest []byte) bool {
	next := text.SkipSpace(rest, 0)
	return next < len(rest) && rest[next] != '{' && bytes.ContainsRune(rest[:next], '\n')
}

func hasKey(data []byte) bool {
	for range keysIn(data) {
		return true
	}
	return false
}

// A siteFinder lists the sites of a template.
type siteFinder struct {
	*checker
	sites []site
	stack []*template
}

func (c *checker) sitesOf(t *template) []site {
	finder := &siteFinder{checker: c}
	finder.enter(t, site{})
	return finder.sites
}

// enter adds the sites of a template, which is reached in the given way.
func (f *siteFinder) enter(t *template, way site) {
	if t == nil || slices.Contains(f.stack, t) || len(f.stack) > maxDepth {
		return
	}
	f.stack = append(f.stack, t)
	way.in = t
	f.list(t.Root, way)
	f.stack = f.stack[:len(f.stack)-1]
}

func (f *siteFinder) list(list *parse.ListNode, way site) {
	for _, n := range nodesOf(list) {
		if !f.spend(1) {
			return
		}
		if branch, ok := branchOf(n); ok {
			f.calls(branch.Pipe, way)
			f.branches(branch, way)
		} else if literal, ok := n.(*parse.TextNode); ok {
			f.text(literal, way)
		} else {
			f.calls(n, way)
		}
	}
}

func (f *siteFinder) branches(branch *parse.BranchNode, way site) {
	// "if false" is a way to comment text out.
	if constant, ok := branch.Pipe.Cmds[0].Args[0].(*parse.BoolNode); !ok || constant.True {
		f.list(branch.List, way.then(turn{branch, true}))
	}
	f.list(branch.ElseList, way.then(turn{branch, false}))
}

func (f *siteFinder) text(n *parse.TextNode, way site) {
	way.node = n
	for key := range keysIn(n.Text) {
		way.offset = int(n.Pos) + key
		f.sites = append(f.sites, way)
	}
}

// calls adds the sites of the helpers that a tag calls.
func (f *siteFinder) calls(tag parse.Node, way site) {
	if len(f.helpers) == 0 {
		return
	}
	for n := range descendants(tag) {
		if name, ok := calleeOf(n); ok {
			through := way
			if way.call == nil {
				through.call = n
			}
			f.enter(f.helpers[name], through)
		}
	}
}
