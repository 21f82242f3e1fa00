package check

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/prioritylint/prioritylint/internal/deploy"
	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A check is what all stages of the work on one file share. None of them sets its fields. It is
// not safe for concurrent use, since its cluster and its locator remember what they were asked.
type check struct {
	linter     *Linter
	path       string
	file       carrier.File
	inChart    chartFaults
	cluster    *Cluster
	locator    locate.Locator
	notStatic  bool // the file matches [Options.NotStatic]
	skipsBulk  bool
	yttControl func() string
	prove      proveFunc // nil if no edits are wanted
}

// A proveFunc is the last stage of a check. It takes the offers of each object in a unit.
type proveFunc func(p prover, objects [][]*offer) proofs

// check checks a file, one unit at a time.
func (l *Linter) check(f File, prove proveFunc) Result {
	file := f.in(l.workspace)
	result := Result{Path: f.Path, Skipped: file.Skipped, KubeletDirectory: l.workspace.KubeletReads(file.Entry)}
	if file.Err != nil {
		result.Err = files.FileError(f.Path, file.Err)
	}
	if file.Err != nil || file.Skipped != "" {
		return result
	}
	c := l.forFile(file.Abs).newCheck(f, file, prove)
	if err := c.cluster.view.CheckBase(); err != nil {
		result.Err = files.FileError(f.Path, err)
	}
	if f.isStream && text.Blank(c.file.Data) {
		result.Findings = c.findings(c.admit([]*report{emptyStreamReport()}, ignores{}).reports, c.locator)
	}
	result.Remarks = slices.Concat(c.inChart.remarks, c.buildRemarks())

	var edits []text.Edit
	for checked := range c.units() {
		result.add(checked.Result)
		edits = append(edits, checked.edits...)
	}
	slices.SortStableFunc(result.Findings, func(a, b Finding) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	if len(edits) > 0 {
		result.Fixed = slices.Insert(text.Apply(c.file.Data, edits), 0, []byte(c.file.Mark)...)
	}
	return result
}

func (l *Linter) newCheck(f File, file deploy.File, prove proveFunc) *check {
	viewFrom := l.workspace.Alone
	if f.hasNeighbours {
		viewFrom = l.workspace.Around
	}
	view := viewFrom(file)
	c := &check{
		linter:    l,
		path:      f.Path,
		file:      view.Open(f.Path),
		cluster:   &Cluster{linter: l, view: view, path: f.Path},
		notStatic: l.workspace.NotStatic.Match(file.Abs),
		// What is edited is parsed and proved in full.
		skipsBulk: l.shortcuts != nil && prove == nil,
		prove:     prove,
	}
	c.file.Filter = l.documents
	if c.skipsBulk {
		c.file.Filter = l.shortcuts.DocumentsAndBulk
		c.file.ItemFilter = l.shortcuts.ItemsAndBulk
	}
	c.locator = locate.New(f.Path, c.file.Data)
	c.yttControl = sync.OnceValue(func() string { return findYttControl(c.file.Data) })
	c.inChart = c.checkChart(c.file)
	return c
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

// A checkedUnit is what came of one unit.
type checkedUnit struct {
	Result
	edits []text.Edit // those that were carried out, at their offsets in the file
}

// unit takes one unit through the stages.
func (c *check) unit(unit carrier.Unit) checkedUnit {
	var checked checkedUnit
	locator := c.locator.From(unit.Start)
	inChart := c.inChart.within(unit)
	reading := unit.Read()
	if reading.Limit != nil {
		checked.Err = fmt.Errorf("%s:%d: %w", c.path, locator.Span(text.Span{}).Line, reading.Limit)
	}
	if len(reading.Documents) == 0 && len(reading.Faults) == 0 && len(inChart.own) == 0 {
		return checked
	}

	unitIgnores := ignoreComments(reading)
	objects := object.Find(reading, c.cluster.view.Surroundings())
	charted := c.admitChart(inChart, reading, objects, unitIgnores, locator)
	faults := c.admit(faultReports(reading), unitIgnores)
	checked.Findings = c.findings(charted.without(faults.reports), locator)
	audit := ignoreAudit{written: unitIgnores.comments, used: slices.Concat(faults.usedIgnores, charted.usedIgnores)}

	var offers [][]*offer
	unitProver := prover{unit, reading, locator}
	around := neighbours{ignores: unitIgnores, locator: locator, patches: summary.PatchesAmong(objects, locator)}
	for _, found := range objects {
		normalised := c.normalise(found, around)
		judged := c.judge(normalised)
		admitted := c.admit(merge(judged), judged.ignores)
		offers = append(offers, c.plan(judged, charted.without(admitted.reports), unitProver))

		checked.add(c.summarise(judged))
		audit.add(judged.ignores.annotations, admitted.usedIgnores)
	}

	offers = append(offers, c.planChart(charted, locator))

	var proved proofs
	if c.prove != nil {
		proved = c.prove(unitProver, offers)
	}
	for _, offer := range slices.Concat(offers...) {
		checked.Findings = append(checked.Findings, proved.finding(offer))
	}
	checked.edits = proved.applied
	checked.Payloads = proved.payloads
	checked.Rollouts = proved.rollouts

	// An ignore may be meant for text that could not be read.
	if len(reading.Faults) == 0 {
		unused := c.admit(audit.unused(c.linter), unitIgnores)
		checked.Findings = append(checked.Findings, c.findings(unused.reports, locator)...)
	}
	nameSource(checked.Findings, unit.Bytes())
	return checked
}

// summarise returns what an object adds to the result, beside its findings.
func (c *check) summarise(s subject) Result {
	var result Result
	for _, r := range s.renderings {
		if r.err != nil {
			result.Err = files.FileError(c.path, r.err)
		}
	}
	if s.standing.Static() && !s.renderings[0].object.Superseded {
		result.StaticPods = 1
	}
	if c.linter.options.Verbose && s.standing.Reason != "" {
		o := s.renderings[0].object
		standing := "not static"
		if o.Static {
			standing = "static"
		}
		result.Remarks = []string{fmt.Sprintf("%v: %s %q is %s: %s", o.Root.Location(), o.Kind, o.Name, standing, s.standing.Reason)}
	}
	return result
}
