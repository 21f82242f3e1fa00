// Package text keeps track of where bytes came from.
//
// A pod may be a rendering of a template, inside a block scalar, inside base64.
// Each of those is a [Text] that knows its parent, so a position or an edit in
// the innermost one can be carried out to the file.
package text

import (
	"bytes"
	"cmp"
	"sort"
	"strings"
)

// Filler stands for a template's placeholder. It is a private-use character,
// which YAML takes anywhere in a scalar.
const Filler = "\uE000"

// A Span is the bytes from Start up to, but not including, End.
type Span struct{ Start, End int }

// At returns the empty span at an offset.
func At(offset int) Span { return Span{offset, offset} }

// Empty reports whether s holds no bytes.
func (s Span) Empty() bool { return s.Start >= s.End }

// A Text is a run of bytes that was read, or was derived from another Text.
type Text struct {
	Bytes  []byte
	Parent *Text // nil for bytes of the file itself
	Within Span  // the part of Parent that this text stands for

	// Mark is the one that [Text.Decode] took off.
	Mark Mark
	// Obscure is set if an editor does not show this text line for line, as
	// with a quoted or encoded payload.
	Obscure bool
	// Frozen, if set, is the reason why this text must not be edited.
	Frozen error
	// Escape writes new text as Parent needs it. Nil leaves it as it is.
	Escape func(string) string
	// Accept, if set, returns the reason why the carrier cannot hold the edited text.
	Accept func(edited []byte) error

	encode   func([]byte) []byte // set if the text maps to Parent only as a whole
	pieces   []piece
	rendered bool // the bytes of Parent between two pieces are template text

	isVariant bool
	variant   string

	gaps         []Gap
	hasOuterGaps bool // those of Parent have been added
}

// A piece maps the bytes from at to the next piece onto a span of the parent.
type piece struct {
	at     int
	from   Span
	atomic bool // the bytes replace the span and do not match it one for one
	branch int
}

// goesOnAt reports whether the parent's bytes from offset on, in a branch, can be added to p.
func (p piece) goesOnAt(offset, branch int) bool {
	return !p.atomic && p.from.End == offset && p.branch == branch
}

// IsVariant reports whether t itself was made by [Text.RenderVariant].
func (t *Text) IsVariant() bool { return t.isVariant }

// Variant tells apart the renderings that t and the texts around it are. It is ""
// if there is only one, and does not change when literal text is edited.
func (t *Text) Variant() string {
	var variant strings.Builder
	for ; t != nil; t = t.Parent {
		if t.variant != "" {
			variant.WriteString(t.variant + ";")
		}
	}
	return variant.String()
}

// Slice returns a part of t as a text of its own.
func (t *Text) Slice(s Span) *Text {
	return &Text{Bytes: t.Bytes[s.Start:s.End], Parent: t, Within: s, pieces: []piece{{from: s}}}
}

// Decoded returns data as the decoded form of a span of t. An edit to it
// replaces the whole span by what encode makes of the edited data.
func (t *Text) Decoded(s Span, data []byte, encode func([]byte) []byte) *Text {
	return &Text{Bytes: data, Parent: t, Within: s, Obscure: true, encode: encode}
}

// All returns the span of the whole text.
func (t *Text) All() Span { return Span{0, len(t.Bytes)} }

// pieceAt returns the index of the piece that holds the byte at offset.
func (t *Text) pieceAt(offset int) int {
	return max(0, sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].at > offset })-1)
}

// start maps the offset of a byte to Parent.
func (t *Text) start(offset int) int {
	if len(t.pieces) == 0 {
		return t.Within.Start
	}
	if offset >= len(t.Bytes) {
		return t.pieces[len(t.pieces)-1].from.End
	}
	p := t.pieces[t.pieceAt(offset)]
	if p.atomic {
		return p.from.Start
	}
	return p.from.Start + offset - p.at
}

// end maps the offset just after a byte to Parent.
func (t *Text) end(offset int) int {
	if len(t.pieces) == 0 {
		return t.Within.End
	}
	p := t.pieces[t.pieceAt(offset-1)]
	if p.atomic && offset > p.at {
		return p.from.End
	}
	return p.from.Start + offset - p.at
}

// Outward returns the span of Parent that s came from.
func (t *Text) Outward(s Span) Span {
	start := t.start(s.Start)
	return Span{start, max(start, t.end(s.End))}
}

// Visible returns the span of the outermost text at which an editor shows s.
// For a span inside an obscure payload, that is the whole payload.
func (t *Text) Visible(s Span) Span {
	for ; t.Parent != nil; t = t.Parent {
		if t.Obscure {
			s = t.Within
		} else {
			s = t.Outward(s)
		}
	}
	return s
}

// Source returns s as it is written, with the template text that was left out of it.
func (t *Text) Source(s Span) []byte {
	plain := Range{t, s}.Plain()
	return plain.Text.Bytes[plain.Start:plain.End]
}

// An Address identifies a byte, whichever rendering of a template it is seen in.
type Address struct{ outer, inner int }

func (p Address) compare(q Address) int {
	return cmp.Or(p.outer-q.outer, cmp.Compare(p.inner, q.inner))
}

// Address returns the identity of the byte at offset.
func (t *Text) Address(offset int) Address {
	const prime = 1_000_000_007 // folds the offsets in nested payloads into one number
	inner := 0
	for ; t.Parent != nil; t = t.Parent {
		if t.encode != nil {
			inner = inner*prime + offset + 1
		}
		offset = t.start(offset)
	}
	return Address{offset, inner}
}

// A Branch identifies one arm of a template conditional. The zero Branch is
// the text outside all conditionals.
type Branch struct {
	text *Text
	id   int
}

// Branch returns the innermost branch that holds the byte at offset.
func (t *Text) Branch(offset int) Branch {
	for ; t.Parent != nil; t = t.Parent {
		if len(t.pieces) > 0 {
			if id := t.pieces[t.pieceAt(offset)].branch; id != 0 {
				return Branch{t, id}
			}
		}
		offset = t.start(offset)
	}
	return Branch{}
}

// Restore replaces each Filler in value, which was read from s, by the
// placeholder that it stands for.
func (t *Text) Restore(value string, s Span) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(value, Filler)
		i := bytes.Index(t.Bytes[s.Start:s.End], []byte(Filler))
		if !found || i < 0 {
			return out.String() + value
		}
		filler := Span{s.Start + i, s.Start + i + len(Filler)}
		out.WriteString(before + t.placeholder(filler))
		value = after
		s.Start = filler.End
	}
}

func (t *Text) placeholder(s Span) string {
	for t.Parent != nil && t.encode == nil && string(t.Bytes[s.Start:s.End]) == Filler {
		s = t.Outward(s)
		t = t.Parent
	}
	return string(t.Bytes[s.Start:s.End])
}
