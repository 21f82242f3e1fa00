package check

import (
	"errors"
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A rewrite is a fix to the text of a template. The proof of a plan takes a template's
// tags to be fixed, so a rewrite brings a proof of its own.
type rewrite struct {
	edits []text.Edit // at their offsets in the file
	prove func() error
}

// proveRewrites gives every rewrite its edits, and adds them to what has been proved.
func (p prover) proveRewrites(objects [][]*offer, proved proofs) proofs {
	for _, o := range slices.Concat(objects...) {
		if o.rewrite != nil {
			p.proveRewrite(o, proved)
		}
	}
	return proved
}

// applyRewrite carries out the first rewrite that accept takes and that is proved. It
// waits for a round in which no other fix changes the unit.
func (p prover) applyRewrite(objects [][]*offer, accept func(Finding) bool, proved proofs) proofs {
	if len(proved.applied) > 0 {
		return proved
	}
	proved.edits = map[*offer][]Edit{}
	for _, o := range slices.Concat(objects...) {
		if o.rewrite != nil && accept(o.finding) && p.proveRewrite(o, proved) {
			proved.applied = o.rewrite.edits
			break
		}
	}
	return proved
}

// proveRewrite records the edits of a rewrite or its failure, and reports whether it is proved.
func (p prover) proveRewrite(o *offer, proved proofs) bool {
	if !p.holds(o.rewrite.edits) {
		proved.failed[o] = errOtherDocument
		return false
	}
	if err := o.rewrite.prove(); err != nil {
		proved.failed[o] = err
		return false
	}
	p.locator = p.locator.From(0)
	proved.edits[o] = p.located(o.rewrite.edits)
	return true
}

var errOtherDocument = errors.New("the change would reach into another document")

// holds reports whether the edits all lie in the unit, so that they meet no other unit's.
func (p prover) holds(edits []text.Edit) bool {
	return p.unit.Start <= edits[0].Start && edits[len(edits)-1].End <= p.unit.End
}
