package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/prioritylint/prioritylint/internal/deploy"
	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/parallel"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A check is what the work on all units of one file shares. It is not safe for concurrent use,
// since its view and its locator remember what they were asked.
type check struct {
	rules         *ruleSet
	ctx           context.Context
	view          *deploy.View
	file          *carrier.File
	locator       locate.Locator
	losses        losses
	unusedTargets []deploy.UnusedTarget
	prove         proveFunc // nil if no edits are wanted

	notStatic bool // the file matches [Options.NotStatic]
	yttLine   func() int
	waived    Condition
}

// A proveFunc is the last stage of a check. It takes the offers of each object in a unit.
type proveFunc func(p prover, objects [][]*offer) proofs

// check checks a file, one unit at a time.
func (l *Linter) check(f File, prove proveFunc) Result {
	file, q := l.open(f)
	result := Result{Path: f.Path, Skipped: file.Skipped, KubeletDirectory: q.KubeletReads(file.Entry)}
	if file.Err != nil {
		result.Err = files.FileError(f.Path, file.Err)
	}
	if file.Err != nil || file.Skipped != "" {
		return result
	}

	if err := l.given.CheckBase(file); err != nil {
		result.Err = files.FileError(f.Path, err)
	}
	if file.IsIdle {
		return result
	}

	c := l.newCheck(q, file, prove)
	if f.isStream && text.Blank(c.file.Data) {
		// A pipe with nothing in it must not pass for a clean one.
		result.Findings = c.findings(c.judgeFault(carrier.Fault{Text: &text.Text{}, Empty: true}), c.locator)
	}
	if c.rules.options.Verbose {
		result.Remarks = c.remarks()
	}
	var edits []text.Edit
	for checked := range c.units {
		result.add(checked.Result)
		edits = append(edits, checked.edits...)
	}
	if err := c.ctx.Err(); err != nil {
		return Result{Path: f.Path, Err: files.FileError(f.Path, err)} // some answers may have been cut short
	}
	for i := range result.Findings {
		result.Findings[i].Generated = c.view.Generated() != ""
	}
	slices.SortStableFunc(result.Findings, func(a, b Finding) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	if len(edits) > 0 {
		result.Fixed = slices.Insert(text.Apply(c.file.Data, edits), 0, []byte(c.file.Mark)...)
	}
	return result
}

func (l *Linter) newCheck(q *snapshot.Query, file deploy.File, prove proveFunc) *check {
	view := l.given.View(q, file)
	c := &check{
		rules:     l.rulesFor(file.Abs),
		ctx:       q.Context,
		view:      view,
		file:      view.Text,
		locator:   locate.New(file.Path, view.Text.Data),
		prove:     prove,
		notStatic: q.NotStatic.Match(file.Abs),
		yttLine:   sync.OnceValue(func() int { return findYttLine(view.Text.Data) }),
		waived:    l.waived,
	}
	c.losses = c.findLosses()
	if c.rules.judges(PatchRole) {
		c.unusedTargets = view.UnusedTargets()
	}
	return c
}

// remarks says why the file's chart or its build is out of view.
func (c *check) remarks() []string {
	remarks := c.view.PathsOutOfView()
	if err := c.losses.err; err != nil {
		remarks = append(remarks, fmt.Sprintf("%s: its chart is out of view: %v", c.file.Name, err))
	}
	if err := c.view.BuildProblem(); err != nil {
		remarks = append(remarks, fmt.Sprintf("%s: this build is out of view, and its files are checked one by one: %v", c.file.Name, err))
	}
	return remarks
}

const (
	// largestShared is the size of the largest unit that is parsed beside others.
	largestShared = 256 << 10
	// unitsAtOnce bounds the results that wait for an earlier one.
	unitsAtOnce = 1024
)

// units checks the units of the file, and yields the results in order. Those of a large file are
// shared out among the cores, since a walk has only one such file in memory at a time.
func (c *check) units(yield func(checkedUnit) bool) {
	checks := []*check{c}
	for len(c.file.Data) > carrier.LargeFile && len(checks) < parallel.Cores() {
		forked := *c
		forked.view = c.view.Fork()
		forked.locator = locate.New(c.file.Name, c.file.Data)
		checks = append(checks, &forked)
	}
	count := c.view.Summary.Len()
	for first := 0; first < count; first += unitsAtOnce {
		results := make([]checkedUnit, min(unitsAtOnce, count-first))
		workers := len(checks)
		for i := range results {
			if unit := c.view.Summary.Unit(first + i); unit.End-unit.Start > largestShared {
				workers = 1 // it needs the memory to itself
			}
		}
		parallel.For(len(results), workers, func(worker, i int) { results[i] = checks[worker].unit(first + i) })
		for _, checked := range results {
			if !yield(checked) {
				return
			}
		}
	}
}

// add takes in the result for a part of the file.
func (r *Result) add(part Result) {
	r.Findings = append(r.Findings, part.Findings...)
	r.Err = cmp.Or(r.Err, part.Err)
	r.StaticPods += part.StaticPods
	r.Remarks = append(r.Remarks, part.Remarks...)
	r.Payloads = append(r.Payloads, part.Payloads...)
	for _, rollout := range part.Rollouts {
		if !slices.Contains(r.Rollouts, rollout) {
			r.Rollouts = append(r.Rollouts, rollout)
		}
	}
}
