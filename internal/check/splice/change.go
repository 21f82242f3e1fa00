package splice

import (
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A value is a scalar that is to be written.
type value struct {
	written string
	meaning source.Scalar
	comment string // with the space before it
}

func (p *Plan) set(to Target, scalar source.Scalar) error {
	if err := p.checkTarget(to); err != nil {
		return err
	}
	if err := checkUTF8(scalar.Text); err != nil {
		return err
	}
	if to.lacksOnlyKey() {
		to.Entry = p.renamed[key{to.Mapping.Target(), to.Name}]
	}
	return p.put(to, value{written: spelled(scalar, usualQuote(to)), meaning: scalar})
}

func (p *Plan) setItem(item source.Node, scalar source.Scalar) error {
	switch {
	case !item.IsScalar() || item.IsAlias() || item.IsBlock() || item.Blank():
		return errLayout
	case item.Shared():
		return source.ErrShared
	case !p.inOneBranch(item.Span()):
		return errBranches
	}
	if err := checkUTF8(scalar.Text); err != nil {
		return err
	}
	p.edit(text.Edit{Span: item.Span(), New: spelled(scalar, item.Quote())})
	p.intend(intent{action: set, at: item.Address(), value: scalar})
	return nil
}

// put writes a value into its target.
func (p *Plan) put(to Target, v value) error {
	if to.Entry.Exists() {
		return p.replace(to.Entry, v)
	}
	return p.insert(to, v)
}

// replace gives an entry another value.
func (p *Plan) replace(e source.Entry, v value) error {
	span, isScalar := e.Span()
	switch {
	case !isScalar || e.Value.IsBlock():
		return errLayout
	case e.Value.Shared():
		return source.ErrShared
	case !p.inOneBranch(span):
		return errBranches
	}
	edit := text.Edit{Span: e.Value.Span(), New: v.written}
	switch {
	case e.Value.Blank():
		edit = text.Edit{Span: text.At(span.End), New: " " + v.written}
	case e.Value.Tag() != "" && e.Value.Anchor() == "":
		edit.Start = e.Value.Start()
	}
	p.editFirst(edit) // a blank value is filled at the very offset where a next key is added
	p.intend(intent{action: set, at: e.Key.Address(), value: v.meaning})
	return nil
}

func (p *Plan) move(from source.Entry, to Target) error {
	if err := p.checkTarget(to); err != nil {
		return err
	}
	if err := p.checkWritten(from); err != nil {
		return err
	}
	sameMapping := from.In == to.Mapping.Target() || to.Mapping.Lookup(from.Name()) == from
	if sameMapping && to.lacksOnlyKey() {
		return p.rename(from, to)
	}
	if from.Key.Branch() != to.branch() {
		return p.moveGuarded(from, to)
	}
	v, taken, err := p.take(from, to)
	if err != nil {
		return err
	}
	if err := p.put(to, v); err != nil {
		return err
	}
	return p.remove(from, taken)
}

func (p *Plan) rename(e source.Entry, to Target) error {
	if e.Key.Shared() {
		return source.ErrShared
	}
	if e.Key.Anchor() != "" {
		return errLayout
	}
	p.edit(text.Edit{Span: e.Key.Span(), New: quoted(to.Name, e.Key.Quote())})
	p.intend(intent{action: rename, at: e.Key.Address(), name: to.Name})
	if p.renamed == nil {
		p.renamed = map[key]source.Entry{}
	}
	p.renamed[key{to.Mapping.Target(), to.Name}] = e
	return nil
}

// take returns the value that moves from an entry to a target, and the span that
// the move vacates.
func (p *Plan) take(from source.Entry, to Target) (value, text.Span, error) {
	span, isScalar := from.Span()
	written := text.Span{Start: from.Value.Start(), End: span.End}
	if from.Value.Blank() {
		written.Start = written.End
	}
	oneLine := text.LineEnd(p.Text.Bytes, written.Start) >= written.End
	definesAnchor := from.Value.Anchor() != "" && !from.Value.IsAlias()
	switch {
	case !isScalar || !oneLine || definesAnchor:
		return value{}, span, errLayout
	case from.Key.Branch() != to.branch() || !p.inOneBranch(span):
		return value{}, span, errBranches
	case from.Value.Templated() && p.crossesAssignment(from, to):
		return value{}, span, errScope
	}
	v := value{written: p.asWritten(written), meaning: from.Value.Scalar()}
	intoFlow := to.Mapping.IsFlow() || to.Owner.In.IsFlow()
	if !intoFlow && !from.In.IsFlow() && !to.Entry.Exists() {
		comment := p.comment(span.End)
		v.comment = p.asWritten(comment)
		span.End = comment.End
	}
	return v, span, nil
}

// assignment matches a tag that sets a variable, in Go, Jinja or ERB.
var assignment = pattern.Lazy(`\{\{-?\s*\$\w+\s*:?=|\{%[-+]?\s*set\s|<%[^=][^%]*=`)

// crossesAssignment reports whether a template sets a variable between an entry
// and a target.
func (p *Plan) crossesAssignment(from source.Entry, to Target) bool {
	destination := to.Mapping
	if to.Owner.Exists() {
		destination = to.Owner.Key
	}
	first := min(destination.Start(), from.Key.Start())
	last := max(destination.Start(), from.Key.Start())
	return assignment().Match(p.Text.Source(text.Span{Start: first, End: last + 1}))
}

// asWritten returns a span of the text, with its placeholders as the template has them.
func (p *Plan) asWritten(s text.Span) string {
	return p.Text.Restore(string(p.Text.Bytes[s.Start:s.End]), s)
}

func (p *Plan) hoist(from, holder source.Entry, to Target) error {
	if err := p.checkWritten(from, holder); err != nil {
		return err
	}
	to.Before = holder
	delete(p.prunable, holder.Value) // it is replaced
	if len(from.In.Written()) > 1 {
		return p.move(from, to)
	}
	if err := p.checkTarget(to); err != nil {
		return err
	}
	v, taken, err := p.take(from, to)
	if err != nil {
		return err
	}
	emptied, err := p.empty(holder, from, taken)
	if err != nil {
		return err
	}
	if to.Entry.Exists() {
		if err := p.replace(to.Entry, v); err != nil {
			return err
		}
		return p.remove(holder, emptied)
	}
	in := p.newInsertion(to)
	in.edit.Span = emptied
	in.intent.action = precede
	p.intend(intent{action: remove, at: holder.Key.Address()})
	return p.start(in, to, v)
}

// empty removes the only entry under holder, which spans taken. It returns the
// span of what is left of holder.
func (p *Plan) empty(holder, only source.Entry, taken text.Span) (text.Span, error) {
	if !only.In.IsFlow() {
		return text.Span{Start: holder.Key.Start(), End: p.afterColon(holder)}, p.remove(only, taken)
	}
	span, ok := p.extent(holder)
	if !ok {
		return span, errLayout
	}
	p.intend(intent{action: remove, at: only.Key.Address()})
	return span, nil
}
