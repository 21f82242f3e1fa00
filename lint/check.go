package lint

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/carrier"
	"github.com/prioritylint/prioritylint/lint/internal/kube"
	"github.com/prioritylint/prioritylint/lint/internal/skim"
	"github.com/prioritylint/prioritylint/lint/internal/text"
	"github.com/prioritylint/prioritylint/lint/internal/walk"
)

// A check is the work on one file: bytes, documents, objects, findings, edits.
type check struct {
	linter    *Linter
	file      File
	input     carrier.File
	cluster   *Cluster
	notStatic bool               // the file matches [Options.NotStatic]
	accept    func(Finding) bool // nil if nothing is to be fixed

	unit   carrier.Unit // the one at hand
	cursor text.Cursor
	edits  []text.Edit
	result Result
}

var errOutside = errors.New("the file is a link to outside the paths given; name the link or its target to have it fixed")

func (l *Linter) newCheck(f File) *check {
	if !f.onDisk {
		f.entry.Abs = walk.Abs(l.dir, filepath.FromSlash(f.Path))
		f.entry.Real = f.entry.Abs
		if f.entry.Skipped = walk.PassOver(f.entry.Abs); l.exclude.Covers(f.entry.Abs) {
			f.entry.Skipped = "it is excluded"
		} else if text.Binary(f.Data) {
			f.entry.Skipped = "it is binary"
		}
	}
	c := &check{linter: l, file: f, notStatic: l.notStatic.Match(f.entry.Abs), result: Result{Path: f.Path, Skipped: f.entry.Skipped}}
	c.cluster = &Cluster{check: c}
	c.input = carrier.File{Name: f.Path, Route: f.entry.Route(), Filter: l.filter(!l.thorough && !l.parseAll)}
	c.result.KubeletDirectory = c.input.Route == k8s.KubeletDirectory
	switch {
	case c.notStatic:
		c.input.Route = k8s.UnknownRoute
	case l.static.Match(f.entry.Abs) && !c.result.KubeletDirectory:
		c.input.Route = k8s.DeclaredStatic
	}
	var utf16 bool
	if c.input.Data, utf16 = text.FromUTF16(f.Data); utf16 {
		c.input.Frozen = text.ErrUTF16
	} else if f.entry.Outside {
		c.input.Frozen = errOutside
	}
	c.cursor.Data = c.input.Data
	return c
}

func (l *Linter) filter(skipBulk bool) carrier.Filter {
	return func(data []byte) (bool, []text.Span) {
		signs := skim.Scan(data)
		if !l.matters(signs, data) {
			return false, nil
		}
		if !skipBulk {
			return true, nil
		}
		return true, skim.Bulk(data, signs)
	}
}

// matters reports whether a document could give a finding. A workload that never
// mentions priority can give only one, invalid-syntax.
func (l *Linter) matters(signs skim.Signs, data []byte) bool {
	switch {
	case l.parseAll, signs.Any(^(skim.Workload | skim.Containers | skim.Host)):
		return true
	case l.thorough:
		return signs.Any(skim.Workload | skim.Containers)
	default:
		return signs.Any(skim.Workload) && !skim.WellFormed(data)
	}
}

func (c *check) run() Result {
	if err := cmp.Or(c.file.entry.Err, c.linter.base.covers(c.file)); err != nil {
		c.result.Err = fileError(c.file.Path, err)
	}
	if c.result.Skipped != "" || c.file.entry.Err != nil {
		return c.result
	}
	for c.unit = range c.input.Units() {
		reading := c.unit.Read()
		if reading.Limit != nil && c.result.Err == nil {
			line, _ := c.cursor.Position(c.unit.Start)
			c.result.Err = fmt.Errorf("%s:%d: %w", c.file.Path, line, reading.Limit)
		}
		if len(reading.Documents) > 0 || len(reading.Faults) > 0 {
			c.checkUnit(reading)
		}
	}
	slices.SortStableFunc(c.result.Findings, func(a, b Finding) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	if len(c.edits) > 0 {
		c.result.Fixed = text.Apply(c.input.Data, c.edits)
	}
	return c.result
}

func (c *check) checkUnit(reading *carrier.Reading) {
	ignores := findIgnores(reading)
	reports := faultReports(reading)
	var fixable [][]*report
	for _, siblings := range c.objects(reading) {
		own := c.checkObject(siblings)
		ignores.addAnnotations(siblings)
		reports, fixable = append(reports, own...), append(fixable, own)
	}
	reports = c.admit(reports, ignores)
	if len(reading.Faults) == 0 {
		reports = append(reports, c.admit(ignores.unused(c.linter), ignores)...)
	}
	if c.accept != nil {
		c.apply(reading, fixable)
	}
	for _, r := range reports {
		c.result.Findings = append(c.result.Findings, r.finding)
	}
}

// objects returns the objects in a unit. Each is a list of its renderings.
func (c *check) objects(reading *carrier.Reading) (objects [][]*Object) {
	numbers := map[text.Address]int{}
	for _, d := range reading.Documents {
		for _, found := range kube.Find(d) {
			o := newObject(c, d, found)
			place := o.Spec.spot().place()
			if _, seen := numbers[place]; !seen {
				numbers[place], objects = len(objects), append(objects, nil)
			}
			objects[numbers[place]] = append(objects[numbers[place]], o)
		}
	}
	for _, siblings := range objects {
		for _, o := range siblings {
			o.siblings = siblings
		}
	}
	return objects
}

// checkObject runs the rules on each rendering of an object, and returns what
// they report, once each.
func (c *check) checkObject(siblings []*Object) (reports []*report) {
	first := siblings[0]
	if r := unreadReport(first); r != nil {
		return []*report{r}
	}
	if c.classify(siblings); first.Static {
		c.result.StaticPods++
		if d := first.document; d.NotJSON != nil && d.Manifest {
			fault := carrier.Fault{Text: d.Text, Offset: d.NotJSON.Offset, Reason: d.NotJSON.Problem, Invalid: true, Kind: first.Kind, Static: true}
			return []*report{faultReport(fault)}
		}
	}
	c.mend(siblings)
	type identity struct {
		rule  string
		place text.Address
	}
	seen := map[identity]*report{}
	for _, o := range siblings {
		c.runRules(o, false)
		o.markHarmfulMoves()
		earlier := len(reports)
		for _, r := range o.reports {
			r.at = r.At.spot()
			id := identity{rule: r.rule, place: r.at.place()}
			if r.twin = seen[id]; r.twin == nil || slices.Contains(reports[earlier:], r.twin) {
				r.twin, seen[id], reports = nil, r, append(reports, r)
			}
		}
	}
	return reports
}

// classify decides whether a pod is static, from all its renderings together.
func (c *check) classify(siblings []*Object) {
	first := siblings[0]
	if !first.found.Bare {
		return
	}
	var evidence kube.Evidence
	for _, o := range siblings {
		evidence.Add(o.found.Evidence(o.Metadata().node(), o.Spec.node()))
	}
	certainty, why := evidence.Judge()
	if c.notStatic {
		certainty, why = kube.NotStatic, "--not-static says so"
	}
	for _, o := range siblings {
		o.Static, o.Doubtful, o.declared = certainty != kube.NotStatic, certainty == kube.Possible, certainty == kube.Declared
		o.System = o.Static && evidence.System()
	}
	if c.linter.options.Verbose {
		verdict := "static"
		if !first.Static {
			verdict = "not static"
		}
		c.result.Remarks = append(c.result.Remarks, fmt.Sprintf("%v: %s %q is %s: %s", first.Root.Location(), first.Kind, first.Name, verdict, why))
	}
}

// mend runs the mending rules, and then settles what depends on their reading.
func (c *check) mend(siblings []*Object) {
	fragment := true
	for _, o := range siblings {
		c.runRules(o, true)
		fragment = fragment && o.isFragment()
	}
	for _, o := range siblings {
		o.Fragment, o.settled = fragment, true
	}
}

func (c *check) runRules(o *Object, mending bool) {
	pass := Pass{Object: o, Cluster: c.cluster, StaticClass: c.linter.options.StaticClass}
	for i := range c.linter.rules {
		if pass.rule = &c.linter.rules[i]; pass.rule.Mends == mending {
			pass.rule.Run(&pass)
		}
	}
}
