package check

import (
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/internal/deploy/chart"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// The IDs under which the faults of a Helm chart are reported.
const (
	unusedClassValue    = "unused-class-value"
	wrongClassGuard     = "wrong-class-guard"
	brokenClassTemplate = "broken-class-template"
)

var chartRules = map[chart.Kind]string{
	chart.UnusedValue:    unusedClassValue,
	chart.WrongGuard:     wrongClassGuard,
	chart.BrokenTemplate: brokenClassTemplate,
}

// chartFaults are what is wrong with a file as a part of its chart. A template's tags may
// span documents, so they are found for the whole file at once.
type chartFaults struct {
	remarks []string
	frozen  error
	prove   func(chart.Fault) error

	own   []chart.Fault // those in the part of the file that is at hand
	start int           // the offset of that part
}

// checkChart finds the faults of a file that is a chart's values or one of its templates.
func (c *check) checkChart(file carrier.File) chartFaults {
	isOn := c.linter.isOn
	if !isOn(unusedClassValue) && !isOn(wrongClassGuard) && !isOn(brokenClassTemplate) {
		return chartFaults{}
	}
	if !c.cluster.view.MayBeInChart() || !chart.MayMatter(file.Data) {
		return chartFaults{}
	}
	around, name := c.cluster.view.Chart()
	if around == nil {
		return chartFaults{}
	}
	faults, err := around.Check(name, file.Data)
	found := chartFaults{own: faults, frozen: file.Frozen}
	found.prove = func(fixed chart.Fault) error { return around.Prove(name, file.Data, faults, fixed) }
	if err != nil && c.linter.options.Verbose {
		found.remarks = []string{fmt.Sprintf("%s: its chart is out of view: %v", c.path, err)}
	}
	return found
}

// within returns the faults that lie in a unit.
func (f chartFaults) within(unit carrier.Unit) chartFaults {
	f.start = unit.Start
	f.own = slices.DeleteFunc(slices.Clone(f.own), func(fault chart.Fault) bool {
		return fault.At.Start < unit.Start || fault.At.Start >= unit.End
	})
	return f
}

// inUnit returns a span of the file as one of the part that is at hand.
func (f chartFaults) inUnit(s text.Span) text.Span {
	return text.Span{Start: s.Start - f.start, End: s.End - f.start}
}

// A chartAdmission is the faults of a unit that become findings.
type chartAdmission struct {
	admission
	found  chartFaults
	faults map[*report]chart.Fault
}

// admitChart leaves out the faults whose rules are off, and those that are ignored.
func (c *check) admitChart(
	found chartFaults, reading *carrier.Reading, objects [][]object.Found, ignores ignores, locator locate.Locator,
) chartAdmission {
	if len(found.own) == 0 {
		return chartAdmission{}
	}
	a := chartAdmission{found: found, faults: map[*report]chart.Fault{}}
	var ref Ref
	if len(objects) > 0 {
		renderings := object.Open(objects[0], locator)
		ignores = ignores.withAnnotations(renderings)
		ref = c.newObject(renderings[0], k8s.Standing{}, nil).Ref
	}
	for _, fault := range found.own {
		at := text.Range{Text: reading.Text, Span: found.inUnit(fault.At)}
		at.End = min(at.End, len(reading.Text.Bytes))
		r := &report{Problem: Problem{Message: fault.Message}, rule: chartRules[fault.Kind], at: at}
		if fault.Kind != chart.UnusedValue {
			r.ref = ref
		}
		a.faults[r] = fault
		admitted := c.admit([]*report{r}, ignores)
		a.reports = append(a.reports, admitted.reports...)
		a.usedIgnores = append(a.usedIgnores, admitted.usedIgnores...)
	}
	return a
}

// without leaves out the reports that a broken template explains: that it cannot be read,
// and what is made of the field that it fails to write.
func (a chartAdmission) without(reports []*report) []*report {
	for _, broken := range a.reports {
		if broken.rule != brokenClassTemplate {
			continue
		}
		field := a.found.inUnit(a.faults[broken].Field)
		reports = slices.DeleteFunc(slices.Clone(reports), func(r *report) bool {
			at := r.at.Text.Visible(r.at.Span)
			isOfField := at.Start < field.End && at.End > field.Start
			return r.rule == uncheckedFile || (isOfField && r.mends)
		})
	}
	return reports
}

// planChart returns an offer for each fault of a chart that is reported.
func (c *check) planChart(a chartAdmission, locator locate.Locator) []*offer {
	var offers []*offer
	for _, r := range a.reports {
		fault := a.faults[r]
		o := &offer{finding: c.finding(r, locator)}
		offers = append(offers, o)
		if len(fault.Fix.Edits) == 0 {
			continue
		}
		if a.found.frozen != nil {
			o.finding.Declined = a.found.frozen.Error()
			continue
		}
		caution := c.generatedCaution()
		o.finding.Fix = &Fix{Title: fault.Fix.Title, Unsafe: fault.Fix.Unsafe || caution != "", Caution: caution}
		o.rewrite = &rewrite{edits: fault.Fix.Edits, prove: func() error { return a.found.prove(fault) }}
	}
	return offers
}
