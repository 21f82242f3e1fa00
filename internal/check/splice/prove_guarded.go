package splice

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// check returns an error unless the template has the same renderings as before, but for where the
// field is. They are compared as sets, since the order of the conditionals has changed.
func (m *guardedMove) check(before, after *carrier.Reading) error {
	if !maps.Equal(describe(before, m), describe(after, nil)) {
		return errUnproved
	}
	return nil
}

// describe returns the form of each document of a reading, with a move made in it if there is one.
func describe(reading *carrier.Reading, move *guardedMove) map[string]bool {
	forms := map[string]bool{}
	for _, document := range reading.Documents {
		d := description{reading: reading, move: move, lines: map[string]bool{}}
		d.node(document.Root(), "")
		forms[d.String()] = true
	}
	return forms
}

// A description lists the scalars of a document by their paths.
type description struct {
	reading *carrier.Reading
	move    *guardedMove // nil if the document is described as it is
	lines   map[string]bool

	moved       []string // the values of the fields that are moved
	destination string
}

func (d *description) node(n source.Node, path string) {
	switch {
	case n.IsAlias():
		d.lines[path+"*"+n.Anchor()] = true
	case n.IsMapping():
		for _, e := range n.Written() {
			d.entry(e, path)
		}
	case n.IsList():
		for i, item := range n.Items() {
			d.node(item, path+"["+strconv.Itoa(i)+"]")
		}
	case !n.Empty() && !d.reading.Opened(n): // the documents in a payload are described as such
		d.lines[path+"="+strconv.Quote(n.Display())] = true
	}
}

func (d *description) entry(e source.Entry, path string) {
	path += "." + strconv.Quote(e.Key.Display())
	if d.move.takes(e) {
		d.moved = append(d.moved, e.Value.Display())
		return
	}
	if d.move.goesUnder(e) {
		d.destination = path
	}
	d.node(e.Value, path)
}

func (d *description) String() string {
	for _, value := range d.moved {
		d.lines[d.destination+"."+strconv.Quote(d.move.name)+"="+strconv.Quote(value)] = true
	}
	return strings.Join(slices.Sorted(maps.Keys(d.lines)), "\n")
}

func (m *guardedMove) takes(e source.Entry) bool {
	if m == nil {
		return false
	}
	key, found := e.Key.Range().In(m.template)
	return found && m.block.Start <= key.Start && key.Start < m.block.End
}

func (m *guardedMove) goesUnder(e source.Entry) bool {
	return m != nil && m.owner.Exists() && e.Key.Address() == m.owner.Key.Address()
}
