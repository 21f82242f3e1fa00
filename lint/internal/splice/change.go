// Package splice turns a change to a mapping into edits of its bytes, and proves
// that the edited text means what was intended.
package splice

import (
	"errors"
	"regexp"
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A Target is where a field is, or where it would go.
type Target struct {
	Name    string
	Entry   source.Entry // missing if the field is not written
	Mapping source.Node
	Owner   source.Entry // the entry whose value Mapping is, if there is one
	// A new key follows After, or else comes before Before, or else goes first.
	After, Before source.Entry
}

// A Plan is the edits that carry out one fix, with what they are meant to do.
// Once a step fails the rest do nothing, and Err says why.
type Plan struct {
	Text  *text.Text
	Edits []text.Edit

	intents []intent
	err     error
}

// An intent is one change to a tree, tied to a place so that it can be looked
// for in every rendering.
type intent struct {
	action action
	at     text.Address // of the key that the action is about
	name   string
	value  source.Scalar
}

type action int

const (
	set     action = iota // give the key a value
	rename                // give the key a name
	remove                // delete the key
	follow                // add an entry after the key
	precede               // add an entry before the key
	begin                 // add an entry at the start of the key's value
)

var (
	errBranches = errors.New("the change would cross a template conditional")
	errScope    = errors.New("the value would cross a template's assignment, which it may depend on")
	errLayout   = errors.New("the field is written in a way that cannot be edited in place")
	errNowhere  = errors.New("there is no mapping to put the field in")
)

// Err returns the reason why the plan cannot be carried out, or nil.
func (p *Plan) Err() error {
	if p.err != nil {
		return p.err
	}
	return p.Text.Editable(p.Edits)
}

// Addresses returns the places of the keys that the plan changes or builds on.
func (p *Plan) Addresses() []text.Address {
	places := make([]text.Address, len(p.intents))
	for i, in := range p.intents {
		places[i] = in.at
	}
	return places
}

// require fails the plan with err unless ok holds, and reports whether it is sound.
func (p *Plan) require(ok bool, err error) bool {
	if p.err == nil && !ok {
		p.err = err
	}
	return p.err == nil
}

// Set gives a field a value, in the style of its surroundings.
func (p *Plan) Set(to Target, value source.Scalar) {
	if !p.require(to.Mapping.IsMapping(), errNowhere) {
		return
	}
	written := value.Text
	if value.Type == source.String {
		quote := quoteFor(to, value.Text)
		written = quote + written + quote
	}
	p.put(to, written, value, "")
}

// Move takes a field to another name or another mapping, with its value as it is
// written and the comment on its line.
func (p *Plan) Move(from source.Entry, to Target) {
	if !p.require(to.Mapping.IsMapping(), errNowhere) {
		return
	}
	if !to.Entry.Exists() && (from.In == to.Mapping.Target() || to.Mapping.Lookup(from.Name()) == from) {
		p.rename(from, to.Name)
		return
	}
	span, ok := from.Span()
	value := text.Span{Start: from.Value.Start(), End: span.End}
	if from.Value.Blank() {
		value.Start = value.End
	}
	oneLine := text.LineEnd(p.Text.Bytes, value.Start) >= value.End && from.Value.Anchor() == "" || from.Value.IsAlias()
	if !p.require(ok && oneLine, errLayout) || !p.require(from.Key.Branch() == p.branchOf(to) && p.inOneBranch(span), errBranches) {
		return
	}
	destination := to.Mapping.Start()
	if to.Owner.Exists() {
		destination = to.Owner.Key.Start()
	}
	way := text.Span{Start: min(destination, span.Start), End: max(destination, span.Start) + 1}
	if !p.require(!from.Value.Templated() || !assignment.Match(p.Text.Source(way)), errScope) {
		return
	}
	comment := p.comment(span.End)
	if to.Mapping.IsFlow() || to.Entry.Exists() || from.In.IsFlow() {
		comment.End = comment.Start
	}
	written := p.Text.Restore(string(p.Text.Bytes[value.Start:value.End]), value)
	p.put(to, written, from.Value.Scalar(), p.Text.Restore(string(p.Text.Bytes[comment.Start:comment.End]), comment))
	p.remove(from, text.Span{Start: span.Start, End: comment.End})
}

// Drop deletes a field that says the same as one that is kept.
func (p *Plan) Drop(e, kept source.Entry) {
	span, ok := e.Span()
	if p.require(ok, errLayout) && p.require(e.Key.Branch() == kept.Key.Branch() && p.inOneBranch(span), errBranches) {
		p.remove(e, span)
	}
}

// Hoist moves a field up, to just before the mapping that it is in. If it was all
// that the mapping held, it takes the mapping's place.
func (p *Plan) Hoist(from, holder source.Entry, to Target) {
	to.Before = holder
	edits := len(p.Edits)
	if p.Move(from, to); p.err != nil || len(from.In.Written()) > 1 {
		return
	}
	data := p.Text.Bytes
	emptied := text.Span{Start: holder.Key.Start(), End: text.SkipSpace(data, holder.Key.Span().End) + len(":")}
	if from.In.IsFlow() {
		span, _ := from.Span()
		emptied.End = min(text.SkipSpace(data, span.End)+len("}"), len(data))
		p.Edits = p.Edits[:edits+1]
	}
	if to.Entry.Exists() {
		p.remove(holder, emptied)
		return
	}
	p.Edits[edits].Span, p.Edits[edits].New = emptied, strings.TrimRight(p.Edits[edits].New, ", \t\n")
	p.intents = append(p.intents, intent{action: remove, at: holder.Key.Address()})
}

func (p *Plan) rename(e source.Entry, name string) {
	if p.require(!e.Key.Shared(), source.ErrShared) && p.require(e.Key.Anchor() == "", errLayout) {
		p.Edits = append(p.Edits, text.Edit{Span: e.Key.Span(), New: e.Key.Quote() + name + e.Key.Quote()})
		p.intents = append(p.intents, intent{action: rename, at: e.Key.Address(), name: name})
	}
}

// put writes a value into its slot.
func (p *Plan) put(to Target, written string, value source.Scalar, comment string) {
	e := to.Entry
	if !e.Exists() {
		p.insert(to, written, value, comment)
		return
	}
	span, ok := e.Span()
	if !p.require(ok && !e.Value.IsBlock(), errLayout) || !p.require(!e.Value.Shared(), source.ErrShared) || !p.require(p.inOneBranch(span), errBranches) {
		return
	}
	edit := text.Edit{Span: e.Value.Span(), New: written}
	switch {
	case e.Value.Blank():
		edit = text.Edit{Span: text.Span{Start: span.End, End: span.End}, New: " " + written}
	case e.Value.Tag() != "" && e.Value.Anchor() == "":
		edit.Start = e.Value.Start()
	}
	p.Edits = append(p.Edits, edit)
	p.intents = append(p.intents, intent{action: set, at: e.Key.Address(), value: value})
}

// branchOf returns the template branch that a value put in the slot would be in.
func (p *Plan) branchOf(s Target) text.Branch {
	for _, e := range []source.Entry{s.Entry, s.After, s.Before, s.Owner} {
		if e.Exists() {
			return e.Key.Branch()
		}
	}
	return s.Mapping.Branch()
}

func (p *Plan) inOneBranch(s text.Span) bool {
	return p.Text.Branch(s.Start) == p.Text.Branch(s.End-1)
}

// quoteFor returns the quotation mark that a string gets in the slot.
func quoteFor(s Target, value string) string {
	switch {
	case s.Entry.Exists() && s.Entry.Value.Quote() != "":
		return s.Entry.Value.Quote()
	case s.Entry.Value.Scalar().Type != source.String && model(s).Exists() && model(s).Key.Quote() == `"`:
		return `"`
	case source.Plain(value).Type != source.String, !plainWord.MatchString(value):
		return `"`
	default:
		return ""
	}
}

// assignment matches a tag that sets a variable, in Go, Jinja or ERB.
var assignment = regexp.MustCompile(`\{\{-?\s*\$\w+\s*:?=|\{%[-+]?\s*set\s|<%[^=][^%]*=`)

var plainWord = regexp.MustCompile(`^\w[\w./-]*$`)
