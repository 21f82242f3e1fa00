package check

import (
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/once"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A unitCheck is the work on one unit of a file.
type unitCheck struct {
	*check
	unit    carrier.Unit
	reading *carrier.Reading
	objects [][]object.Found
	locator locate.Locator
	ignores ignores
	audit   ignoreAudit
	writes  once.Value[[]summary.Write]
	marks   once.Map[*Object, text.Range] // see [shiftingMark]
	patches []summary.Patch               // those of kubeadm among its objects
}

// A checkedUnit is what came of one unit.
type checkedUnit struct {
	Result
	edits []text.Edit // those that were carried out, at their offsets in the file
}

// unit parses and checks one of the file's units, if anything could come of that.
func (c *check) unit(i int) checkedUnit {
	unit := c.view.Summary.Unit(i)
	matters := c.file.Matters(unit) || len(c.losses.within(unit)) > 0 || len(c.unusedTargets) > 0 || (unit.Found.Any(skim.Variables) && c.view.GivesClass())
	if c.ctx.Err() != nil || !matters {
		return checkedUnit{}
	}
	reading := c.view.Summary.Take(c.file, i, c.locator, c.view.AskedByBuilds())
	if c.prove == nil || !c.file.Shortcuts.SkipsBulk {
		return c.newUnitCheck(unit, reading).run()
	}

	// What is edited is parsed and proved in full. Most units have nothing to edit.
	quick := *c
	quick.prove = nil
	checked := quick.newUnitCheck(unit, reading).run()
	if !slices.ContainsFunc(checked.Findings, func(f Finding) bool { return f.Fix != nil || f.Declined != "" }) {
		return checked
	}
	full := *c
	full.file = new(*c.file)
	full.file.Shortcuts.SkipsBulk = false
	return full.newUnitCheck(unit, full.file.Read(unit)).run()
}

func (c *check) newUnitCheck(unit carrier.Unit, reading *carrier.Reading) *unitCheck {
	u := &unitCheck{check: c, unit: unit, reading: reading, locator: c.locator.From(unit.Start), ignores: ignoreComments(reading)}
	u.audit.written = u.ignores.comments
	return u
}

// run takes the unit through the stages of a check.
func (u *unitCheck) run() checkedUnit {
	var checked checkedUnit
	if u.reading.Limit != nil {
		checked.Err = fmt.Errorf("%s:%d: %w", u.file.Name, u.locator.Span(text.Span{}).Line, u.reading.Limit)
	}
	u.objects = object.Find(u.reading, u.view.Surroundings())
	u.patches = summary.PatchesAmong(u.objects, u.locator)

	// The text is judged first, since a broken template explains what is made of it.
	lost := u.judgeLosses()
	unread := u.unignored(u.judgeFaults(), u.ignores)
	checked.Findings = u.findings(u.unexplained(unread, lost), u.locator)
	checked.Findings = append(checked.Findings, u.findings(u.unignored(append(u.judgeUnusedPatches(), u.judgeCommandLines()...), u.ignores), u.locator)...)

	// Each object is normalised, judged in each of its renderings, and gets a plan for each fix.
	prover := prover{u.file, u.unit, u.reading, u.locator}
	var offers [][]*offer
	for _, found := range u.objects {
		s := u.judge(u.normalise(found))
		u.audit.written = append(u.audit.written, s.ignores.annotations...)
		reports := u.unexplained(u.unignored(merge(s), s.ignores), lost)
		checked.Findings = append(checked.Findings, u.findings(u.unexplained(u.judgeDoubt(s), lost), u.locator)...)
		checked.Findings = append(checked.Findings, u.findings(u.judgeSettings(s, reports), u.locator)...)
		offers = append(offers, u.plan(s, reports, prover))
		checked.add(u.summarise(s))
	}
	offers = append(offers, u.planRewrites(lost))

	// The fixes are proved together, so that one parse usually serves them all.
	var proved proofs
	if u.prove != nil {
		proved = u.prove(prover, offers)
	}
	for _, offer := range slices.Concat(offers...) {
		checked.Findings = append(checked.Findings, proved.finding(offer))
	}
	checked.edits = proved.applied
	checked.Payloads = proved.payloads
	checked.Rollouts = proved.rollouts

	// An ignore may be meant for text that could not be read, or for a pattern in a schema or a policy.
	wasRead := len(u.reading.Faults) == 0 && len(u.reading.Documents)+len(u.losses.within(u.unit)) > 0
	if len(u.audit.written) > 0 && wasRead && !skim.Describes(u.reading.Text.Bytes) {
		checked.Findings = append(checked.Findings, u.findings(u.unignored(u.judgeIgnores(), u.ignores), u.locator)...)
	}
	nameSource(checked.Findings, u.reading.Text.Bytes)
	return checked
}

// unignored leaves out the reports whose rules are off, and those that are ignored.
func (u *unitCheck) unignored(reports []*report, ignores ignores) []*report {
	var kept []*report
	for _, r := range reports {
		if !u.rules.isOn(r.rule) {
			continue
		}
		matching := ignores.matching(r.rule, r.at)
		u.audit.used = append(u.audit.used, matching...)
		if len(matching) == 0 {
			kept = append(kept, r)
		}
	}
	return kept
}

// summarise returns what an object adds to the result, beside its findings.
func (c *check) summarise(s subject) Result {
	var result Result
	for _, r := range s.renderings {
		if r.err != nil {
			result.Err = files.FileError(c.file.Name, r.err)
		}
	}
	o := s.renderings[0].object
	if s.standing.Static() && !IsSuperseded(o) {
		result.StaticPods = 1
	}
	if c.rules.options.Verbose && s.standing.Reason != "" {
		verdict := "not static"
		if o.Static {
			verdict = "static"
		}
		result.Remarks = []string{fmt.Sprintf("%v: %s %q is %s: %s", o.Root.Location(), o.Kind, o.Name, verdict, s.standing.Reason)}
	}
	return result
}

// helmSource matches the comment by which Helm says which template a document came from.
var helmSource = pattern.Lazy(`\A(?:\s|---)*# Source: (\S[^\r\n]*)`)

// nameSource gives the findings in a unit the template that it was rendered from.
func nameSource(findings []Finding, unit []byte) {
	if len(findings) == 0 {
		return
	}
	if match := helmSource().FindSubmatch(unit); match != nil {
		for i := range findings {
			findings[i].Source = string(match[1])
		}
	}
}
