package lint

import (
	"errors"
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/lint/internal/carrier"
	"github.com/prioritylint/prioritylint/lint/internal/splice"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

var (
	errLive        = errors.New("the object was read from a cluster; fix the manifest that it came from")
	errIgnoreAbove = errors.New("the field would leave behind the ignore comment above it; move both by hand")
	errDisputed    = errors.New("the change is right for only some branches of the template")
)

// dependency returns the mending report whose fix must be made before r's. A
// rule that does not mend has judged a pod by its class and its number, so its
// fix waits until both are written as they were read.
func (r *report) dependency() *report {
	var fields []Field
	for _, c := range r.Changes {
		fields = append(fields, c.from, c.to)
	}
	if !r.mends && len(fields) > 0 && r.object.Role == PodRole {
		fields = append(fields, r.object.Spec.Get("priorityClassName"), r.object.Spec.Get("priority"))
	}
	for _, f := range fields {
		for at := &f; at != nil; at = at.parent {
			if at.mendedBy != nil {
				return at.mendedBy
			}
		}
	}
	return nil
}

// markHarmfulMoves makes a move unsafe if it brings an ignored field into force, and
// with that an error which has no safe fix. Kubernetes takes the object as it is,
// and would refuse it afterwards.
func (o *Object) markHarmfulMoves() {
	for _, r := range o.reports {
		if !r.refuses || len(r.Changes) > 0 && !r.Unsafe {
			continue
		}
		causes := []*report{r.At.mendedBy}
		if !r.mends && r.At.isSetting() {
			causes = append(causes, o.Spec.Get("priorityClassName").mendedBy) // the others are judged by it
		}
		for _, cause := range causes {
			for ; cause != nil; cause = cause.awaits {
				cause.Unsafe = cause.Unsafe || slices.ContainsFunc(cause.Changes, func(c Change) bool { return c.verb == move })
			}
		}
	}
}

// offer plans the report's fix, and gives its finding either that or the reason
// why it is declined.
func (r *report) offer(ignores *ignores) {
	if len(r.Changes) == 0 {
		return
	}
	fix := &Fix{Title: r.Fix, Unsafe: r.Unsafe}
	var err error
	switch {
	case r.object.Live && !r.object.declared:
		err = errLive
	case slices.ContainsFunc(r.Changes, func(c Change) bool { return c.relocates() && ignores.above(c.from.spot()) }):
		err = errIgnoreAbove
	case r.awaits != nil:
		if first := r.awaits.original().finding.Fix; first != nil {
			fix.Unsafe = fix.Unsafe || first.Unsafe
		} else {
			err = fmt.Errorf("the %s finding has to be fixed first", r.awaits.rule)
		}
	default:
		r.plan = plan(r.object, r.Changes)
		if err = r.plan.Err(); err == nil && !r.unanimous() {
			err = errDisputed
		}
	}
	if r.finding.Fix = fix; err != nil {
		r.decline(err)
	}
}

func (r *report) decline(err error) {
	r.plan, r.finding.Fix, r.finding.Declined = nil, nil, err.Error()
}

func plan(o *Object, changes []Change) *splice.Plan {
	p := &splice.Plan{Text: o.document.Text}
	for _, c := range changes {
		switch c.verb {
		case set:
			p.Set(slotOf(c.to), c.value)
		case drop:
			p.Drop(c.from.entry, c.to.entry)
		case move:
			// A PriorityClass has no spec, so none is left behind.
			if holder := c.from.parent; o.Role == ClassRole && holder != nil && holder.name == "spec" {
				p.Hoist(c.from.entry, holder.entry, slotOf(c.to))
			} else {
				p.Move(c.from.entry, slotOf(c.to))
			}
		}
	}
	return p
}

func slotOf(f Field) splice.Target {
	if f.parent == nil || f.name == "" {
		return splice.Target{}
	}
	s := splice.Target{Name: f.name, Entry: f.entry, Mapping: f.parent.node(), Owner: f.parent.entry}
	if f.name == "priority" {
		s.After = s.Mapping.Lookup("priorityClassName")
	}
	return s
}

// apply carries out one fix for each object in the unit. A fix that fails its
// proof is declined, and the object's next one is tried.
func (c *check) apply(reading *carrier.Reading, objects [][]*report) {
	for {
		var chosen []*report
		for _, reports := range objects {
			chosen = append(chosen, c.choose(reports)...)
		}
		if len(chosen) == 0 {
			return
		}
		result, err := c.prove(reading, chosen)
		for err != nil && !c.declineFaulty(reading, chosen) {
			// Each is sound alone and they clash, so half are left for the next round.
			chosen = chosen[:len(chosen)/2]
			result, err = c.prove(reading, chosen)
		}
		if err == nil {
			c.record(chosen, result)
			return
		}
	}
}

// choose returns an object's first acceptable fix. If that only drops a field,
// all others that do the same come with it, since none depends on another.
func (c *check) choose(reports []*report) (chosen []*report) {
	for _, r := range reports {
		onlyDrops := !slices.ContainsFunc(r.Changes, func(c Change) bool { return c.verb != drop })
		if r.plan == nil || len(chosen) > 0 && !onlyDrops || !c.accept(r.finding) {
			continue
		}
		if chosen = append(chosen, r); !onlyDrops {
			break
		}
	}
	return chosen
}

func (c *check) prove(reading *carrier.Reading, reports []*report) (splice.Result, error) {
	plans := make([]*splice.Plan, len(reports))
	for i, r := range reports {
		plans[i] = r.plan
	}
	return splice.Apply(c.unit, reading, plans)
}

// declineFaulty declines the fixes that fail alone, and reports whether any do.
func (c *check) declineFaulty(reading *carrier.Reading, reports []*report) bool {
	_, err := c.prove(reading, reports)
	switch {
	case err == nil:
		return false
	case len(reports) == 1:
		reports[0].decline(err)
		return true
	}
	first := c.declineFaulty(reading, reports[:len(reports)/2])
	return c.declineFaulty(reading, reports[len(reports)/2:]) || first
}

// record adds proved edits to the file's, and to the findings that they fix.
func (c *check) record(fixed []*report, result splice.Result) {
	for _, e := range result.Edits {
		c.edits = append(c.edits, c.inFile(e))
	}
	for _, r := range fixed {
		var own []text.Edit
		if r.plan.Text.Encoded() {
			// All fixes in an encoded payload share the one edit that replaces it.
			at := r.plan.Text.Visible(r.plan.Text.All())
			own = slices.DeleteFunc(slices.Clone(result.Edits), func(e text.Edit) bool { return e.End <= at.Start || e.Start >= at.End })
		} else {
			own, _, _ = text.Edits{r.plan.Text: r.plan.Edits}.Lift() // they were just lifted with the others
		}
		for _, e := range own {
			r.finding.Fix.Edits = append(r.finding.Fix.Edits, Edit{c.location(c.inFile(e).Span), e.New})
		}
	}
	for _, rewrite := range result.Rewrites {
		line := c.locate(spot{rewrite.Text, rewrite.Text.All()}).Line
		c.result.Payloads = append(c.result.Payloads, Payload{line, rewrite.Text.Bytes, rewrite.After})
	}
}

func (c *check) inFile(e text.Edit) text.Edit {
	e.Start, e.End = c.unit.Start+e.Start, c.unit.Start+e.End
	return e
}
