package template

import (
	"bytes"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// An edited document is tried under further inputs until it has been read for
// sampleBudget bytes, or for draws sets of them.
const (
	sampleBudget = 256 << 10
	draws        = 48
)

// A Pair is what two versions of a template write under the same conditions.
type Pair struct{ Old, Edited *text.Text }

// Counterparts yields what two versions of a template write for the same inputs: one
// pair for each setting of the engine's options that makes a difference. The versions
// must differ in no tag that bears on branches; if they do, it reports false.
//
// The inputs are those of the old version's [Template.Renderings], and a fixed sample
// of others. A pair that is the same on both sides is left out.
func Counterparts(old, edited *text.Text) (pairs iter.Seq[[]Pair], ok bool) {
	before := Parse(old)
	after := Parse(edited)
	if before == nil || after == nil || !slices.EqualFunc(before.branches, after.branches, inSameDocument) {
		return nil, false
	}
	v := versions{before, after}
	return func(yield func([]Pair) bool) {
		for _, document := range before.branches {
			if !document.isDocument() {
				continue
			}
			for _, taken := range v.selections(document) {
				if !yield(v.pairs(document, taken)) {
					return
				}
			}
		}
	}, true
}

func inSameDocument(a, b *branch) bool { return a.document.id == b.document.id }

// versions are a template before and after an edit. Their branches have the same ids.
type versions struct{ before, after *Template }

// selections returns the sets of branches to compare a document under: none if it
// was not edited.
func (v versions) selections(document *branch) []map[*branch]bool {
	extent := v.before.extent(document)
	old := v.before.bytes(extent)
	edited := v.after.bytes(v.after.extent(v.after.branches[document.id]))
	if bytes.Equal(old, edited) {
		return nil
	}
	selections, _ := v.before.selections(document)
	changed := v.before.branchAt(extent.Start + commonPrefix(old, edited))
	random := rand.NewPCG(0, 0)
	for i := range min(draws, sampleBudget/(len(old)+1)) {
		s := newSelection(document)
		if i%2 == 0 && changed.document == document {
			s.take(changed)
		}
		selections = append(selections, s.draw(random))
	}
	return distinct(document, selections)
}

// pairs returns the different pairs for one set of branches.
func (v versions) pairs(document *branch, taken map[*branch]bool) (pairs []Pair) {
	takenAfter := map[*branch]bool{}
	for b, isTaken := range taken {
		takenAfter[v.after.branches[b.id]] = isTaken
	}
	relevant := allOptions
	if !v.before.hasOptions {
		relevant = []options{{}}
	}
	for _, o := range relevant {
		pair := Pair{
			Old:    v.before.render(document, taken, o),
			Edited: v.after.render(v.after.branches[document.id], takenAfter, o),
		}
		if !bytes.Equal(pair.Old.Bytes, pair.Edited.Bytes) && !slices.ContainsFunc(pairs, pair.equal) {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

func (p Pair) equal(q Pair) bool {
	sameGaps := len(p.Old.Gaps(p.Old.All())) == len(q.Old.Gaps(q.Old.All()))
	return sameGaps && bytes.Equal(p.Old.Bytes, q.Old.Bytes) && bytes.Equal(p.Edited.Bytes, q.Edited.Bytes)
}

// distinct returns the selections without those that repeat an earlier one.
func distinct(document *branch, selections []map[*branch]bool) (kept []map[*branch]bool) {
	seen := map[string]bool{}
	for _, taken := range selections {
		if name := variant(document, taken, options{}); !seen[name] {
			seen[name] = true
			kept = append(kept, taken)
		}
	}
	return kept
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
