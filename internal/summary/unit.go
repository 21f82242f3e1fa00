package summary

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/internal/once"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A unit is a part of a file while its facts are taken.
type unit struct {
	carrier.Unit
	file     *carrier.File
	topics   Topic // of its file
	spelling Spelling
	locator  locate.Locator

	reading *carrier.Reading // nil until it is parsed
	found   once.Value[[][]object.Found]
}

// read returns the unit's trees.
func (u *unit) read() *carrier.Reading {
	if u.reading == nil {
		file := *u.file
		switch {
		case u.topics&(Kustomizations|Installs|Data) != 0:
			file.Shortcuts.SkipsBulk = false // keys such as "resources" mean something else there
		case !file.Matters(u.Unit):
			file.Shortcuts.SkipsBulk = true
		}
		u.reading = file.Read(u.Unit)
	}
	return u.reading
}

// asWritten returns the root of a unit that is parsed before any tag in it is filled in, as
// Ansible's files and a chart's values are.
func (u *unit) asWritten() (source.Node, error) {
	written := u.file.Bytes(u.Unit)
	if u.reading != nil || u.file.Matters(u.Unit) {
		if documents := u.read().Documents; len(documents) > 0 && bytes.Equal(documents[0].Text.Bytes, written) {
			return documents[0].Root(), nil
		}
	}
	document, err := source.Parse(&text.Text{Bytes: written}, source.Options{})
	if err != nil {
		return source.Node{}, err
	}
	return document.Root(), nil
}

func (u *unit) findObjects() [][]object.Found {
	return u.found.Get(func() [][]object.Found {
		return object.Find(u.read(), object.Surroundings{Path: u.file.Abs, Patch: object.MayBePatch})
	})
}

// objects yields the renderings of each object in the unit.
func (u *unit) objects(yield func(renderings []*object.Object) bool) {
	for _, found := range u.findObjects() {
		if !yield(object.Open(found, u.locator)) {
			return
		}
	}
}

// own returns the renderings of the unit's own document, without its payloads.
func (u *unit) own() []carrier.Document {
	return slices.DeleteFunc(slices.Clone(u.read().Documents), carrier.Document.Embedded)
}

var errUnparsed = errors.New("it does not parse")

// failure returns the reason why the unit could not be read, if it has one of some signs.
func (u *unit) failure(signs skim.Signs) error {
	reading := u.read()
	switch {
	case !u.Found.Any(signs) || len(u.own()) > 0 || skim.Describes(reading.Text.Bytes):
		return nil
	case reading.Limit != nil:
		return reading.Limit
	case len(reading.Faults) > 0:
		fault := reading.Faults[0]
		return fmt.Errorf("line %d: %s", u.locator.Range(text.Range{Text: fault.Text, Span: text.At(fault.Offset)}).Line, fault.Reason)
	case len(reading.Documents) > 0:
		return nil // it is a script or the like
	default:
		return errUnparsed
	}
}
