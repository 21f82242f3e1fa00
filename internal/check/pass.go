package check

import (
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
)

// A Pass is one rule's look at one object.
type Pass struct {
	Object  *Object
	Cluster *Cluster
	// StaticClass is [Options.StaticClass], with its default filled in.
	StaticClass string

	rule *Rule
	run  *run
	fact *fact // nil for an object
}

// A run is what some rules report on one rendering of an object.
type run struct {
	rules   *ruleSet
	ignores ignores
	// reports starts with those of the mending rules. The cause of a correction is
	// an index into it.
	reports []*report
}

// runRules runs rules on a rendering, and returns it with their reports added.
func (c *check) runRules(rules []Rule, r rendering, ignores ignores) rendering {
	run := &run{rules: c.rules, ignores: ignores, reports: slices.Clip(r.reports)}
	pass := &Pass{Object: r.object, Cluster: &Cluster{r.view}, StaticClass: c.rules.options.StaticClass, run: run}
	for i := range rules {
		pass.rule = &rules[i]
		if !pass.rule.runsOn(r.object.Role) {
			continue
		}
		pass.rule.Run(pass)
		if key := r.object.unparsed.take(); key != "" && r.err == nil {
			r.err = fmt.Errorf("the rule %s reads %q, which its Keys do not list", pass.rule.ID, key)
		}
	}
	r.reports = run.reports
	return r
}

// Enabled reports whether a finding of a rule at a field would be shown: the rule
// is on, and no ignore covers it there. A rule that leaves a fault to another asks
// first, so that turning the other off hides nothing more.
func (p *Pass) Enabled(rule string, at Field) bool {
	cause, _ := p.Object.object.Cause(p.Object.orRoot(at).field)
	return p.run.rules.isOn(rule) && len(p.run.ignores.matching(rule, cause.Range())) == 0
}

// Report records a problem.
func (p *Pass) Report(problem Problem) {
	if f := p.fact; f != nil {
		p.run.reports = append(p.run.reports, &report{Problem: problem, rule: p.rule.ID, fact: f.value, ref: f.ref, at: f.at})
		return
	}
	problem.At = p.Object.orRoot(problem.At)
	cause, isOwn := p.Object.object.Cause(problem.At.field)
	if !isOwn {
		return // the patch that it comes from reports it
	}
	r := &report{
		Problem: problem,
		rule:    p.rule.ID,
		object:  p.Object,
		ref:     p.Object.written,
		at:      cause.Range(),
		mends:   p.rule.Mends,
		refused: p.rule.Severity == Error,
	}
	r.requires = p.run.causesOf(r.fieldsReliedOn()...)
	r.causes = p.run.causesOf(r.fieldsJudged()...)
	if r.mends && p.Enabled(r.rule, r.At) {
		correct(p.Object.object, r, len(p.run.reports))
	}
	p.run.reports = append(p.run.reports, r)
}

// causesOf returns the mending reports that make the fields read as they do.
func (r *run) causesOf(fields ...Field) []*report {
	var causes []*report
	for _, f := range fields {
		for _, i := range f.field.Causes() {
			if i < len(r.reports) && !slices.Contains(causes, r.reports[i]) {
				causes = append(causes, r.reports[i])
			}
		}
	}
	return causes
}

// fieldsReliedOn returns the fields that must be written as they were read before
// the fix is made. A rule that does not mend has judged a pod by its class and
// its number, so those are among them.
func (r *report) fieldsReliedOn() []Field {
	var fields []Field
	for _, c := range r.Changes {
		fields = append(fields, c.from, c.to)
	}
	if len(fields) > 0 && !r.mends && r.object.Role == PodRole {
		fields = append(fields, r.object.Spec.Get(k8s.ClassKey), r.object.Spec.Get(k8s.NumberKey))
	}
	return fields
}

// fieldsJudged returns the fields that the problem arises from. A pod's other
// priority fields are judged by its class.
func (r *report) fieldsJudged() []Field {
	if !r.mends && r.At.field.IsSetting() {
		return []Field{r.At, r.object.Spec.Get(k8s.ClassKey)}
	}
	return []Field{r.At}
}

// correct makes the fields of a mending report read as its fix would leave them.
func correct(o *object.Object, r *report, cause int) {
	if len(r.Changes) == 0 {
		o.Correct(r.At.field, object.Correction{Entry: r.At.field.Entry(), Rejected: true, Cause: cause})
	}
	absent := object.Correction{Cause: cause}
	for _, c := range r.Changes {
		switch c.verb {
		case set:
			o.Correct(c.to.field, object.Correction{Entry: c.to.field.Entry(), Value: &c.value, Cause: cause})
		case move:
			o.Correct(c.from.field, absent)
			o.Correct(c.to.field, c.from.field.AsCorrection(cause))
		case remove:
			o.Correct(c.from.field, absent)
		case drop:
		}
	}
}
