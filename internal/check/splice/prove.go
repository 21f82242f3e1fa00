package splice

import (
	"errors"
	"fmt"

	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Result is a set of plans, carried out on a unit and proved.
type Result struct {
	Edits    []text.Edit // to the unit's own bytes
	Rewrites []text.Rewrite
}

var (
	errUnproved = errors.New("the edited text would not parse to the original plus the intended change")
	errInputs   = errors.New("the change would be wrong for some of the template's inputs, or under trim_blocks or lstrip_blocks")
)

// Apply carries out plans on the unit that was read as before. It parses the
// result again, through every layer and in every rendering, and returns an error
// unless that equals the original with just the intended changes.
func Apply(file *carrier.File, unit carrier.Unit, before *carrier.Reading, plans []*Plan) (Result, error) {
	all := text.Edits{}
	p := proof{before: before, intents: map[text.Address][]intent{}, payloads: map[text.Address]bool{}}
	for _, plan := range plans {
		if plan.err != nil {
			return Result{}, plan.err
		}
		if len(plan.Edits) == 0 {
			continue
		}
		if plan.guarded != nil && len(plans) > 1 {
			return Result{}, errNotAlone
		}
		p.guarded = plan.guarded
		p.inPatch = p.inPatch || plan.InPatch
		all[plan.Text] = append(all[plan.Text], plan.Edits...)
		for _, in := range plan.intents {
			p.intents[in.at] = append(p.intents[in.at], in)
		}
	}
	edits, rewrites, err := all.Lift()
	if err != nil {
		return Result{}, err
	}
	p.after = file.ReadAs(unit, text.Apply(file.Bytes(unit), edits))
	if err := p.check(all); err != nil {
		return Result{}, err
	}
	return Result{edits, rewrites}, nil
}

// A proof compares the readings of a unit before and after it is edited.
type proof struct {
	before, after *carrier.Reading
	intents       map[text.Address][]intent
	guarded       *guardedMove
	inPatch       bool
	payloads      map[text.Address]bool // the scalars that were found to hold documents
}

func (p proof) check(edited text.Edits) error {
	if p.after.Limit != nil && p.before.Limit == nil {
		return fmt.Errorf("the result %w", p.after.Limit)
	}
	if len(p.after.Faults) > len(p.before.Faults) {
		return errUnproved
	}
	if p.guarded != nil {
		return p.guarded.check(p.before, p.after)
	}
	counterparts, ok := p.compareDocuments()
	if !ok {
		return errUnproved
	}
	templates := map[*text.Text]*text.Text{}
	for old := range edited {
		now := counterparts[old]
		if now == nil {
			return errUnproved
		}
		for old != nil && now != nil {
			if old.IsVariant() && now.IsVariant() {
				templates[old.Parent] = now.Parent
			}
			old = old.Parent
			now = now.Parent
		}
	}
	for old, now := range templates {
		if !p.holdsForOtherInputs(old, now) {
			return errInputs
		}
	}
	return nil
}

// compareDocuments reports whether each document became what was intended, and
// returns the text that it became. An edit may change which renderings are made of
// a template, so one that was made only before or only after is left to
// [proof.holdsForOtherInputs].
func (p proof) compareDocuments() (counterparts map[*text.Text]*text.Text, ok bool) {
	c := comparison{intents: p.intents, inPatch: p.inPatch}
	c.payloads = func(old, now source.Node) (same, isPayload bool) {
		if !p.before.Opened(old) {
			return false, false
		}
		p.payloads[old.Address()] = true
		return p.after.Opened(now), true // the documents in them are compared as such
	}
	counterparts = map[*text.Text]*text.Text{}
	after := byVariant(p.after.Documents)
	for variant, documents := range byVariant(p.before.Documents) {
		if variant != "" && after[variant] == nil {
			continue
		}
		if len(documents) != len(after[variant]) {
			return nil, false
		}
		for i, old := range documents {
			now := after[variant][i]
			if (old.NotJSON == nil) != (now.NotJSON == nil) || !c.same(old.Root(), now.Root(), nil) {
				return nil, false
			}
			counterparts[old.Text] = now.Text
		}
	}
	return counterparts, true
}

func byVariant(documents []carrier.Document) map[string][]carrier.Document {
	variants := map[string][]carrier.Document{"": nil}
	for _, d := range documents {
		variant := d.Text.Variant()
		variants[variant] = append(variants[variant], d)
	}
	return variants
}
