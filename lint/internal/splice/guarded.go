package splice

import (
	"bytes"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/carrier"
	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/template"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A guardedMove takes a field to another mapping together with the conditional around it. It
// edits the template itself, where any other change edits one of its renderings.
type guardedMove struct {
	template *text.Text
	block    text.Span // the conditional, in the template
	name     string    // of the field, once it is moved
	// owner is the key of the mapping that it goes into. It is missing for the top level.
	owner source.Entry
}

var errNotAlone = errors.New("a conditional is moved only while nothing else changes")

// MovesConditional reports whether the plan moves a template's tags along with a field.
func (p *Plan) MovesConditional() bool { return p.guarded != nil }

// moveGuarded moves a field with the conditional that holds it and nothing else. The field goes
// first in its new mapping, or before the target's Before.
func (p *Plan) moveGuarded(from source.Entry, to Target) error {
	neighbour := to.Before
	if !neighbour.Exists() {
		neighbour = to.Owner
	}
	isBlock := !from.In.IsFlow() && !to.Mapping.IsFlow() && !to.Mapping.Empty()
	if len(p.Edits) > 0 || !isBlock || !neighbour.Exists() || to.Entry.Exists() || len(to.Parents) > 0 {
		return errBranches
	}
	if from.Key.Shared() || to.Mapping.Target().Shared() {
		return source.ErrShared
	}
	key, found := from.Key.Range().In(from.Key.Branch().Template())
	beside, besideFound := neighbour.Key.Range().In(key.Text)
	if !found || !besideFound {
		return errBranches
	}
	guard, found := template.GuardOf(key.Text, key.Start, beside.Start)
	if !found {
		return errBranches
	}
	data := key.Text.Bytes
	if p.crossesAssignment(from, to) && mayUseVariable(data[guard.Start:guard.End]) {
		return errScope
	}
	shift := p.column(to.model()) - p.column(from)
	moved, found := reindented(data, guard, key.Span, quoted(to.Name, from.Key.Quote()), shift)
	if !found {
		return errBranches
	}

	insertAt := text.LineStart(data, beside.Start)
	if !to.Before.Exists() {
		insertAt = text.NextLine(data, beside.Start)
	}
	removed := guard.Span
	if data[removed.End-1] != '\n' { // the text has no final line break, and gets none
		removed.Start = text.LineEnd(data, text.LineStart(data, removed.Start-1))
	}
	p.Text = key.Text
	p.edit(text.Edit{Span: text.At(insertAt), New: moved})
	p.edit(text.Edit{Span: removed})
	p.intend(intent{action: remove, at: from.Key.Address()})
	p.guarded = &guardedMove{template: key.Text, block: guard.Span, name: to.Name, owner: to.Owner}
	return nil
}

func (p *Plan) column(e source.Entry) int {
	return e.Key.Start() - text.LineStart(p.Text.Bytes, e.Key.Start())
}

var goVariable = regexp.MustCompile(`\$\w`)

// mayUseVariable reports whether some tags may read what an assignment sets. Only Go marks its variables.
func mayUseVariable(tags []byte) bool {
	return goVariable.Match(tags) || bytes.Contains(tags, []byte("%"))
}

// reindented returns the lines of a guard, shifted by some columns and with the key renamed. It
// reports false unless each line is a tag, a comment or that key.
func reindented(data []byte, guard template.Guard, key text.Span, name string, shift int) (string, bool) {
	oldKey := string(data[key.Start:key.End]) + ":"
	var moved strings.Builder
	for _, line := range guard.Lines {
		written := string(data[line.Start:line.End])
		content := strings.TrimLeft(written, " ")
		indent := len(written) - len(content)
		if value, isField := strings.CutPrefix(content, oldKey); isField {
			content = name + ":" + value
		} else if !line.IsTag && content[0] != '#' {
			return "", false
		}
		if indent > 0 || !line.IsTag {
			indent = max(0, indent+shift)
		}
		moved.WriteString(strings.Repeat(" ", indent) + content + "\n")
	}
	return moved.String(), true
}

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
