// Package facts tells what one file says that matters to others: the classes and
// quotas that it defines, the classes that it names, the pod that it gives a kubelet.
//
// Facts are small plain values with locations and no syntax trees. Finding them
// needs no other file and no rule. Each sort has a function of its own, which
// parses only the documents that may have such a fact.
package summary

import (
	"cmp"
	"fmt"

	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// eachObject calls visit with the renderings of each object, in those documents
// of a file that a filter takes. The error is the reason why the first
// such text that could not be read could not.
func eachObject(file carrier.File, filter carrier.Filter, visit func(renderings []*object.Object)) error {
	file.Filter = filter
	fileLocator := locate.New(file.Name, file.Data)
	var err error
	for unit := range file.Units() {
		reading := unit.Read()
		locator := fileLocator.From(unit.Start)
		err = cmp.Or(err, reading.Limit, firstFault(reading, locator))
		for _, found := range object.Find(reading, object.Surroundings{Path: file.Name, Patch: object.MayBePatch}) {
			visit(object.Open(found, locator))
		}
	}
	return err
}

func firstFault(reading *carrier.Reading, locator locate.Locator) error {
	if len(reading.Faults) == 0 {
		return nil
	}
	fault := reading.Faults[0]
	at := locator.Range(text.Range{Text: fault.Text, Span: text.Span{Start: fault.Offset, End: fault.Offset}})
	return fmt.Errorf("line %d: %s", at.Line, fault.Reason)
}

// everything is the filter that passes over nothing.
func everything([]byte) (worth bool, unneeded []text.Span) { return true, nil }
