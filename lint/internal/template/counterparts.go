package template

import (
	"bytes"
	"iter"
	"math/rand/v2"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// An edited document is tried under further inputs until it has been read for
// sampleBudget bytes, or for draws sets of them.
const (
	sampleBudget = 256 << 10
	draws        = 48
)

// Counterparts yields pairs of what two versions of a template write for the same
// inputs and the same options of the engine. The versions must differ in no tag that
// bears on branches; if they do, it reports false.
//
// The inputs are those of the old version's [Template.Renderings], and a fixed sample
// of others. A pair that is the same on both sides, or repeats another, is left out.
func Counterparts(old, edited *text.Text) (pairs iter.Seq2[*text.Text, *text.Text], ok bool) {
	before := Parse(old)
	after := Parse(edited)
	if before == nil || after == nil || len(before.branches) != len(after.branches) {
		return nil, false
	}
	for i, b := range before.branches {
		if b.document.id != after.branches[i].document.id {
			return nil, false
		}
	}
	return func(yield func(old, edited *text.Text) bool) {
		c := comparison{before: before, after: after, seen: map[[2]string]bool{}, yield: yield}
		for _, b := range before.branches {
			if b.isDocument() && !c.compareDocument(b) {
				return
			}
		}
	}, true
}

type comparison struct {
	before, after *Template
	seen          map[[2]string]bool
	yield         func(old, edited *text.Text) bool
}

// compareDocument yields the pairs of one document, and reports whether to go on.
func (c comparison) compareDocument(document *branch) bool {
	extent := c.before.extent(document)
	old := c.before.bytes(extent)
	edited := c.after.bytes(c.after.extent(c.after.branches[document.id]))
	if bytes.Equal(old, edited) {
		return true
	}
	selections, _ := c.before.selections(document)
	changed := c.before.branchAt(extent.Start + commonPrefix(old, edited))
	random := rand.NewPCG(0, 0)
	for i := range min(draws, sampleBudget/(len(old)+1)) {
		s := newSelection(document)
		if i%2 == 0 && changed.document == document {
			s.take(changed)
		}
		selections = append(selections, s.draw(random))
	}
	tried := map[string]bool{}
	for _, taken := range selections {
		name := variant(document, taken, options{})
		if !tried[name] && !c.compareSelection(document, taken) {
			return false
		}
		tried[name] = true
	}
	return true
}

// compareSelection yields the pairs for one set of branches, and reports whether to go on.
func (c comparison) compareSelection(document *branch, taken map[*branch]bool) bool {
	takenAfter := map[*branch]bool{}
	for b := range taken {
		takenAfter[c.after.branches[b.id]] = true
	}
	relevant := allOptions
	if !c.before.hasOptions {
		relevant = []options{{}}
	}
	for _, o := range relevant {
		old := c.before.render(document, taken, o)
		edited := c.after.render(c.after.branches[document.id], takenAfter, o)
		pair := [2]string{string(old.Bytes), string(edited.Bytes)}
		if pair[0] == pair[1] || c.seen[pair] {
			continue
		}
		c.seen[pair] = true
		if !c.yield(old, edited) {
			return false
		}
	}
	return true
}

// draw decides each remaining choice by chance, as far as the conditions allow.
func (s *selection) draw(random rand.Source) map[*branch]bool {
	for _, b := range s.document.members[1:] {
		if !s.taken[b.parent] || s.decided[b.choice] {
			continue
		}
		isLast := b == b.choice.branches[len(b.choice.branches)-1]
		isElse := isLast && len(b.choice.branches) > 1 && b.condition.subject == ""
		switch {
		case isElse || random.Uint64()%2 == 0:
			s.take(b)
		case isLast:
			s.skip(b.choice)
		}
	}
	return s.finish(nil)
}

func commonPrefix(a, b []byte) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
