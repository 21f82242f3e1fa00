package chart

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Kind is a way in which a chart loses a class.
type Kind int

// The kinds of fault.
const (
	UnusedValue    Kind = iota // values.yaml offers a class that no template reads
	WrongGuard                 // the test around the field does not hold when the class is set
	BrokenTemplate             // the template fails, or writes something other than the field
)

// A Fault is a mistake in one file of a chart.
type Fault struct {
	Kind    Kind
	At      text.Span
	Message string
	// Field is the line that writes the field, or calls the template that does.
	Field text.Span
	Fix   Fix

	// isPlain is set for a field that the template plainly shows in a container, or around the pod spec.
	isPlain bool
}

// A Fix is a repair that [Chart.Prove] has yet to prove. It has no edits if there is none.
type Fix struct {
	Title  string
	Edits  []text.Edit // in order
	Unsafe bool
}

// MayMatter reports whether a chart's file with that content may have a fault. It is quick.
func MayMatter(data []byte) bool { return speaksOfClass(data) || mayCall(data) }

// Check returns the faults in one of the chart's files, which has the given content.
// An error says why the file or the chart is out of view, so that nothing is concluded.
func (c *Chart) Check(name string, data []byte) ([]Fault, error) {
	switch {
	case !slices.Contains(strings.Split(name, "/"), TemplatesDir):
		return c.checkValues(name, data)
	case path.Base(name) == notesFile:
		return nil, nil
	default:
		return c.checkTemplate(&file{name: name, data: data})
	}
}

var (
	errFaultStays = errors.New("the change would not be enough to mend the template")
	errNewFault   = errors.New("the change would bring another fault")
)

// Prove makes the fix for one of the faults that Check has found in a file, and checks
// the result. It returns an error unless that parses, lacks the fault and has no new one.
func (c *Chart) Prove(name string, data []byte, faults []Fault, fixed Fault) error {
	edits := fixed.Fix.Edits
	left, err := c.Check(name, text.Apply(data, edits))
	if err != nil {
		return fmt.Errorf("the change would break the file: %w", err)
	}
	for _, after := range left {
		isSame := func(before Fault) bool {
			return before.Kind == after.Kind && shifted(before.anchor(), edits) == after.anchor()
		}
		if isSame(fixed) {
			return errFaultStays
		}
		// A field that is lost one way may turn out to be lost in another as well.
		isUncovered := after.Kind != fixed.Kind && shifted(fixed.anchor(), edits) == after.anchor()
		if !isUncovered && !slices.ContainsFunc(faults, isSame) {
			return errNewFault
		}
	}
	return nil
}

// anchor returns the offset that tells a fault from others of its kind.
func (f Fault) anchor() int {
	if f.Kind == UnusedValue {
		return f.At.Start
	}
	return f.Field.Start
}

// shifted returns where an offset lies once some edits are made.
func shifted(offset int, edits []text.Edit) int {
	moved := offset
	for _, e := range edits {
		if e.Start < offset {
			moved += len(e.New) - (e.End - e.Start)
		}
	}
	return moved
}
