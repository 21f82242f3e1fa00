package text

import "sort"

// Unseen is what is known about text that something else writes: a placeholder,
// an include, a macro, a shell variable or a command.
type Unseen struct {
	// MentionsPriority is set if the words at hand speak of a priority.
	MentionsPriority bool
	// Names are the variables and macros that it uses. Most are a template's
	// inputs, and are defined nowhere.
	Names []string
	// Templates are the named Go templates that it calls.
	Templates []string
	// Files are the files that it includes, as they are written.
	Files []string
	// Computed is set if it includes something whose name is no literal.
	Computed bool
}

// A Gap is unseen text that stands for whole lines, and so may write fields.
type Gap struct {
	Unseen
	Offset int
	// Column is the least indentation of the lines that it writes, if a filter
	// such as nindent says so, and otherwise 0.
	Column int
}

// Gaps returns the gaps within s or just after it, also those that an outer
// template left. Each has its offset in t.
func (t *Text) Gaps(s Span) []Gap {
	var gaps []Gap
	for _, gap := range t.gaps {
		if s.Start <= gap.Offset && gap.Offset <= s.End {
			gaps = append(gaps, gap)
		}
	}
	if t.Parent == nil || t.encode != nil {
		return gaps
	}
	for _, gap := range t.Parent.Gaps(t.Outward(s)) {
		outer := gap.Offset
		gap.Offset = s.Start + sort.Search(s.End-s.Start, func(i int) bool { return t.start(s.Start+i) >= outer })
		gap.Column = 0 // it counts from another margin
		gaps = append(gaps, gap)
	}
	return gaps
}
