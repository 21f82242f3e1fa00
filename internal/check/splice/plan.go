// Package splice turns a change to a mapping into edits of its bytes, and proves
// that the edited text means what was intended.
package splice

import (
	"errors"
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Plan is the edits that carry out one fix, with what they are meant to do.
// Once a step fails the rest do nothing, and Err says why.
type Plan struct {
	Text  *text.Text
	Edits []text.Edit
	// InPatch makes the proof reject a mapping that becomes null, since in a patch
	// that deletes the mapping of what is patched.
	InPatch bool

	intents    []intent
	insertions []*insertion
	renamed    map[key]source.Entry         // by the names that they are given
	prunable   map[source.Node]source.Entry // see [Plan.Prune]
	removed    map[source.Node]int          // how many entries each mapping has lost
	guarded    *guardedMove                 // nil unless the plan is one such move
	err        error
}

// A key is a name in one mapping.
type key struct {
	mapping source.Node
	name    string
}

// An intent is one change to a tree. It is tied to an address, so that it can be
// looked for in every rendering.
type intent struct {
	action action
	at     text.Address  // of the key that the action is about
	name   string        // for rename
	value  source.Scalar // for set
	added  *field        // for follow, precede and begin: the parent of the new entries
}

type action int

const (
	set     action = iota // give the key a value
	rename                // give the key a name
	remove                // delete the key
	follow                // add entries after the key
	precede               // add entries before the key
	begin                 // add entries at the start of the key's value
)

var (
	errBranches = errors.New("the change would cross a template conditional")
	errScope    = errors.New("the value would cross a template's assignment, which it may depend on")
	errLayout   = errors.New("the field is written in a way that cannot be edited in place")
	errNowhere  = errors.New("there is no mapping to put the field in")
	errAbsent   = errors.New("the change is about a field that is not written")
	errNameless = errors.New("the change does not name a key")
	errClash    = errors.New("the change gives one field both a value and fields of its own")
	errNotUTF8  = errors.New("the new text is not valid UTF-8")
	errNoText   = errors.New("the change belongs to no document")
	errForeign  = errors.New("the change is about a field of another document")
	errOverride = errors.New("a placeholder between the two fields may set the same one, and the last wins")
	errIgnore   = errors.New("the field would leave behind the ignore comment above it; move both by hand")
	errJoins    = errors.New("the tag that ends the line above may join it to the placeholder below")
	errOpenEnd  = errors.New("a placeholder may write more of the field")
)

// Err returns the reason why the plan cannot be carried out, or nil.
func (p *Plan) Err() error {
	if p.err != nil {
		return p.err
	}
	return p.Text.Editable(p.Edits)
}

// Addresses returns the addresses of the keys that the plan changes or builds on.
func (p *Plan) Addresses() []text.Address {
	addresses := make([]text.Address, len(p.intents))
	for i, in := range p.intents {
		addresses[i] = in.at
	}
	return addresses
}

// Set gives a field a value, in the style of its surroundings. It adds the field
// and its parents if they are missing.
func (p *Plan) Set(to Target, value source.Scalar) {
	p.step(func() error { return p.set(to, value) })
}

// SetItem gives a scalar in a list another value.
func (p *Plan) SetItem(item source.Node, value source.Scalar) {
	p.step(func() error { return p.setItem(item, value) })
}

// Move takes a field to another name or another mapping, with its value as it is
// written and the comment on its line. A conditional that holds nothing else goes with it.
func (p *Plan) Move(from source.Entry, to Target) {
	p.step(func() error { return p.move(from, to) })
}

// MoveComments takes the comment lines directly above a field to where an earlier step has put that field.
func (p *Plan) MoveComments(from source.Entry, to Target) {
	p.step(func() error { return p.moveComments(from, to) })
}

// Hoist moves a field up, to just before the mapping that it is in. If it was all
// that the mapping held, it replaces the mapping.
func (p *Plan) Hoist(from, holder source.Entry, to Target) {
	p.step(func() error { return p.hoist(from, holder, to) })
}

// Drop deletes a field that says the same as one that is kept. Its comments go to
// the field that is kept.
func (p *Plan) Drop(e, kept source.Entry) {
	p.step(func() error { return p.drop(e, kept) })
}

// Delete deletes a field with all that is under it. The comments above it and at
// the end of its last line stay.
func (p *Plan) Delete(e source.Entry) {
	p.step(func() error { return p.delete(e) })
}

// Prune makes an entry go too if a later step takes the last field out of its mapping.
func (p *Plan) Prune(holder source.Entry) {
	if p.prunable == nil {
		p.prunable = map[source.Node]source.Entry{}
		p.removed = map[source.Node]int{}
	}
	p.prunable[holder.Value] = holder
}

// step runs one step of the plan, unless an earlier one has failed.
func (p *Plan) step(run func() error) {
	switch {
	case p.err != nil:
	case p.Text == nil:
		p.err = errNoText
	case p.guarded != nil:
		p.err = errNotAlone
	default:
		p.err = run()
	}
}

// checkWritten returns an error unless all the entries stand in the plan's text.
func (p *Plan) checkWritten(entries ...source.Entry) error {
	for _, e := range entries {
		if !e.Exists() {
			return errAbsent
		}
		if e.Key.Document().Text != p.Text {
			return errForeign
		}
	}
	return nil
}

// checkTarget returns an error unless a field can be put in the target.
func (p *Plan) checkTarget(to Target) error {
	switch {
	case to.isNull():
		if err := p.checkWritten(to.Owner); err != nil {
			return err
		}
	case !to.Mapping.IsMapping():
		return errNowhere
	case to.Mapping.Document().Text != p.Text:
		return errForeign
	}
	if to.Name == "" {
		return errNameless
	}
	return checkUTF8(append([]string{to.Name}, to.Parents...)...)
}

func (p *Plan) inOneBranch(s text.Span) bool {
	return p.Text.Branch(s.Start) == p.Text.Branch(s.End-1)
}

func (p *Plan) edit(e text.Edit) { p.Edits = append(p.Edits, e) }

// editFirst adds an edit that goes before any others at its offset.
func (p *Plan) editFirst(e text.Edit) {
	p.Edits = slices.Insert(p.Edits, 0, e)
	for _, in := range p.insertions {
		in.index++
	}
}

func (p *Plan) intend(in intent) { p.intents = append(p.intents, in) }
