package text

import (
	"slices"
	"sort"
)

// Unseen is what is known about text that something else writes: a placeholder,
// an include, a macro, a shell variable or a command.
type Unseen struct {
	// MentionsPriority is set if the words at hand speak of a priority.
	MentionsPriority bool
	// WritesNumber is set if they have the key of a pod's number.
	WritesNumber bool
	// Names are the variables and macros that it uses. Most are a template's
	// inputs, and are defined nowhere.
	Names []string
	// Inputs are those of its variables that may write whole lines, and the fields of
	// Go's data that may. One that is defined nowhere may write any key.
	Inputs []string
	// Templates are the named Go templates that it calls.
	Templates []string
	// Files are the files that it includes, as they are written.
	Files []string
	// Computed is set if it includes something whose name is no literal.
	Computed bool
	// FilledIn is set if a program works it out.
	FilledIn bool
	// Replaceable is set for a block, which another template may fill.
	Replaceable bool
}

// A Gap is unseen text that stands for whole lines, and so may write fields.
type Gap struct {
	Unseen
	Offset int
	// Source is the tag or the expansion that writes it.
	Source Range
	// Column is the least indentation of the lines that it writes, if a filter
	// such as nindent says so, and otherwise 0.
	Column int
}

// Gaps returns the gaps within s or just after it, in order, also those that an
// outer template left. Each has its offset in t. The result must not be changed.
func (t *Text) Gaps(s Span) []Gap {
	if !t.hasOuterGaps {
		t.hasOuterGaps = true
		t.gaps = append(t.gaps, t.outerGaps()...)
		slices.SortStableFunc(t.gaps, func(a, b Gap) int { return a.Offset - b.Offset })
	}
	first := sort.Search(len(t.gaps), func(i int) bool { return t.gaps[i].Offset >= s.Start })
	end := sort.Search(len(t.gaps), func(i int) bool { return t.gaps[i].Offset > s.End })
	return slices.Clip(t.gaps[first:max(first, end)])
}

// outerGaps returns the gaps of the parent that may write lines of t.
func (t *Text) outerGaps() (gaps []Gap) {
	if t.Parent == nil || t.encode != nil {
		return nil
	}
	// Blank lines do not end a block scalar.
	within := Span{t.Within.Start, SkipSpace(t.Parent.Bytes, t.Within.End)}
	outer := t.Parent.Gaps(within)
	if len(outer) == 0 {
		return nil
	}
	margin := t.margin()
	for _, gap := range outer {
		if gap.Offset >= t.Within.End && 0 < gap.Column && gap.Column < margin {
			continue // it writes lines of the carrier
		}
		gap.Offset = t.inward(gap.Offset)
		gap.Column = max(0, gap.Column-margin)
		if t.Obscure {
			gap.Column = 0
		}
		gaps = append(gaps, gap)
	}
	return gaps
}

// margin returns the indentation that the lines of t have lost against the parent's.
func (t *Text) margin() int {
	if t.rendered || t.Obscure {
		return 0
	}
	start := t.start(LineStart(t.Bytes, SkipSpace(t.Bytes, 0)))
	return start - LineStart(t.Parent.Bytes, start)
}

// inward returns the offset of the first byte that comes from the parent's offset or later.
func (t *Text) inward(offset int) int {
	return sort.Search(len(t.Bytes), func(i int) bool { return t.start(i) >= offset })
}
