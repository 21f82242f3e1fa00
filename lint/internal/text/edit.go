package text

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
)

// An Edit replaces a span by New, whose line breaks are all "\n".
type Edit struct {
	Span
	New string
	// Leading ties an insertion to the text after it, not the text before it.
	// The two differ where template text or indentation lies between them.
	Leading bool
	// Line makes a deletion take its line along if nothing else is left on it.
	Line bool
}

// Edits holds edits to texts that all derive from one outermost text.
type Edits map[*Text][]Edit

// A Rewrite is the change to an obscure payload, in decoded form.
type Rewrite struct {
	Text  *Text
	After []byte
}

var (
	errOverlap  = errors.New("two edits overlap")
	errTemplate = errors.New("the edit would change template text")
	errTrimmed  = errors.New("the template tag above trims white space, so the line below would take this one's indentation")
)

// Lift carries the edits through every layer. It returns them as ordered edits
// to the outermost text, along with what they do to the innermost obscure payloads.
func (all Edits) Lift() ([]Edit, []Rewrite, error) {
	var rewrites []Rewrite
	shown := map[*Text]bool{} // a payload inside the text is among the rewrites
	pending := Edits{}
	var byDepth [][]*Text
	add := func(t *Text, edits []Edit) {
		if _, seen := pending[t]; !seen {
			depth := t.depth()
			byDepth = append(byDepth, make([][]*Text, max(0, depth+1-len(byDepth)))...)
			byDepth[depth] = append(byDepth[depth], t)
		}
		pending[t] = append(pending[t], edits...)
	}
	for t, edits := range all {
		add(t, edits)
	}
	for depth := range slices.Backward(byDepth) {
		slices.SortFunc(byDepth[depth], func(a, b *Text) int { return a.Address(0).compare(b.Address(0)) })
		for _, t := range byDepth[depth] {
			edits, err := t.settle(pending[t])
			if err == nil && t.Accept != nil {
				err = t.Accept(Apply(t.Bytes, edits))
			}
			if err != nil || t.Parent == nil {
				return edits, rewrites, err
			}
			if t.Obscure && !shown[t] {
				rewrites = append(rewrites, Rewrite{t, Apply(t.Bytes, edits)})
			}
			shown[t.Parent] = shown[t.Parent] || shown[t] || t.Obscure
			if edits, err = t.lift(edits); err != nil {
				return nil, nil, err
			}
			add(t.Parent, edits)
		}
	}
	return nil, nil, nil
}

// Editable returns the reason why edits to t cannot reach the file, or nil. It
// is cheaper than [Edits.Lift], as it encodes nothing.
func (t *Text) Editable(edits []Edit) (err error) {
	for ; t != nil; t = t.Parent {
		switch {
		case t.Frozen != nil:
			return t.Frozen
		case t.encode != nil:
			edits = nil
		case t.Parent != nil:
			if edits, err = t.lift(edits); err != nil {
				return err
			}
		}
	}
	return nil
}

// Encoded reports whether t lies in a payload that is rewritten as a whole.
func (t *Text) Encoded() bool {
	return t != nil && (t.encode != nil || t.Parent.Encoded())
}

func (t *Text) depth() int {
	if t.Parent == nil {
		return 0
	}
	return 1 + t.Parent.depth()
}

// settle orders the edits. In a text whose lines are its own, and not its
// parent's, it also gives them their final line ends and extent.
func (t *Text) settle(edits []Edit) ([]Edit, error) {
	if t.Frozen != nil {
		return nil, t.Frozen
	}
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	if t.Parent == nil || t.Obscure {
		edits = t.fitLines(edits)
	}
	for i := 1; i < len(edits); i++ {
		if edits[i].Start < edits[i-1].End {
			return nil, errOverlap
		}
	}
	return edits, nil
}

func (t *Text) fitLines(edits []Edit) []Edit {
	var fitted []Edit
	for _, e := range edits {
		// What replaces a whole text is its encoder's work, and may be binary.
		if strings.Contains(e.New, "\n") && e.Span != t.All() {
			e.New = strings.ReplaceAll(strings.ReplaceAll(e.New, "\r\n", "\n"), "\n", t.lineBreak(e.Start))
		}
		if e.Line {
			e.Span, e.Line = t.wholeLine(e.Span)
		}
		if n := len(fitted) - 1; n >= 0 && e.Line && fitted[n].Line && fitted[n].End == e.Start {
			fitted[n].End = e.End
		} else {
			fitted = append(fitted, e)
		}
	}
	for i := range fitted {
		e := &fitted[i]
		// A last line with no line break gives up the break before it instead.
		if e.Line && e.Start > 0 && t.Bytes[e.End-1] != '\n' {
			e.Start = LineEnd(t.Bytes, e.Start-1)
		}
		e.Line = false
	}
	return fitted
}

// wholeLine widens s to its line, if the rest of that line is blank.
func (t *Text) wholeLine(s Span) (Span, bool) {
	line := Span{LineStart(t.Bytes, s.Start), NextLine(t.Bytes, s.End)}
	if Blank(t.Bytes[line.Start:s.Start]) && Blank(t.Bytes[s.End:line.End]) {
		return line, true
	}
	return s, false
}

// lineBreak returns the line break in use at offset.
func (t *Text) lineBreak(offset int) string {
	end := NextLine(t.Bytes, offset)
	if !bytes.HasSuffix(t.Bytes[:end], []byte("\n")) {
		end = LineStart(t.Bytes, offset)
	}
	if bytes.HasSuffix(t.Bytes[:end], []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// lift turns edits to t into edits to its parent.
func (t *Text) lift(edits []Edit) ([]Edit, error) {
	if t.encode != nil {
		return []Edit{{Span: t.Within, New: string(t.encode(Apply(t.Bytes, edits)))}}, nil
	}
	lifted := make([]Edit, len(edits))
	for i, e := range edits {
		switch {
		case strings.Contains(e.New, Filler), t.rendered && !t.contiguous(e.Span):
			return nil, errTemplate
		case e.Start == e.End && !e.Leading:
			e.Start = t.end(e.End)
			e.End = e.Start
		default:
			e.Span = t.Outward(e.Span)
		}
		if t.rendered && e.Line && shiftsNextLine(t.Parent.Bytes, e.Span) {
			return nil, errTrimmed
		}
		if t.Escape != nil {
			e.New = t.Escape(e.New)
		}
		lifted[i] = e
	}
	return lifted, nil
}

// shiftsNextLine reports whether deleting s from a template would change the
// indentation of what follows. After a tag such as {{ end -}}, the next text stands
// where the tag does, which no rendering shows. At the end of data that may be "---".
func shiftsNextLine(data []byte, s Span) bool {
	before, next := bytes.TrimRight(data[:s.Start], " \t\r\n"), SkipSpace(data, s.End)
	trims := slices.Contains([]string{"-}}", "-%}", "-#}"}, string(before[max(0, len(before)-3):]))
	return trims && LineStart(data, next) > s.End && next-LineStart(data, next) != s.Start-LineStart(data, s.Start)
}

// Contiguous reports whether s has no template text in it that a rendering left
// out, at this level or any outer one.
func (t *Text) Contiguous(s Span) bool {
	for ; t.Parent != nil && t.encode == nil; t = t.Parent {
		if t.rendered && !t.contiguous(s) {
			return false
		}
		s = t.Outward(s)
	}
	return true
}

// contiguous reports whether nothing of the parent was left out within s.
func (t *Text) contiguous(s Span) bool {
	for i := t.pieceAt(s.Start) + 1; i < len(t.pieces) && t.pieces[i].at < s.End; i++ {
		if t.pieces[i].from.Start != t.pieces[i-1].from.End {
			return false
		}
	}
	return true
}

// Apply returns a copy of data with the edits made. They must be in order and
// must not overlap.
func Apply(data []byte, edits []Edit) []byte {
	size := len(data)
	for _, e := range edits {
		size += len(e.New) - (e.End - e.Start)
	}
	out, done := make([]byte, 0, size), 0
	for _, e := range edits {
		out = append(append(out, data[done:e.Start]...), e.New...)
		done = e.End
	}
	return append(out, data[done:]...)
}
