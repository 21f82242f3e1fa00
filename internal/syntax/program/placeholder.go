package program

import (
	"bytes"
	"errors"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

var errPlaceholder = errors.New("the change would move or remove something that the program fills in")

// A filler builds the text of a string, with a placeholder for each thing that is filled in.
type filler struct {
	*code
	value  value
	format formatting
	out    *text.Builder
	// lineHasText is set once the line at hand has more than white space and placeholders.
	lineHasText bool
}

// fillIn masks the code in a value, and the fields of its format.
func (c *code) fillIn(v value, format formatting) *text.Text {
	f := filler{code: c, value: v, format: format, out: v.Render(v.All())}
	done := 0
	for _, code := range v.code {
		f.literalText(text.Span{Start: done, End: code.Start})
		if c.language.interpolatesAsTemplate {
			f.tag(code)
		} else {
			f.placeholder(code, v.Bytes[code.Start:code.End])
		}
		done = code.End
	}
	f.literalText(text.Span{Start: done, End: len(v.Bytes)})

	t := f.out.Text()
	t.Escape = format.escape
	// The program would have an unused variable, or its arguments in the wrong order.
	placeholders := bytes.Count(t.Bytes, []byte(text.Filler))
	t.Accept = func(edited []byte) error {
		if bytes.Count(edited, []byte(text.Filler)) != placeholders {
			return errPlaceholder
		}
		return nil
	}
	return t
}

// literalText adds a span that has no code, but may have the directives of a format.
func (f *filler) literalText(s text.Span) {
	done := s.Start
	if f.format.directive != nil {
		for _, match := range f.format.directive.FindAllIndex(f.value.Bytes[s.Start:s.End], -1) {
			directive := text.Span{Start: s.Start + match[0], End: s.Start + match[1]}
			f.copy(text.Span{Start: done, End: directive.Start})
			if written := f.value.Bytes[directive.Start:directive.End]; written[0] == written[1] {
				f.out.Put(directive, string(written[0]))
				f.lineHasText = true
			} else {
				f.placeholder(directive, f.format.arguments)
			}
			done = directive.End
		}
	}
	f.copy(text.Span{Start: done, End: s.End})
}

func (f *filler) copy(s text.Span) {
	f.out.Copy(s)
	copied := f.value.Bytes[s.Start:s.End]
	lastLine := text.LineStart(copied, len(copied))
	f.lineHasText = (f.lineHasText && lastLine == 0) || !text.Blank(copied[lastLine:])
}

// placeholder masks a span, in whose place the program puts the value of some code.
func (f *filler) placeholder(s text.Span, code []byte) {
	// Code that is joined to the start of an indented line writes lines of its own.
	isFlush := s.Start == 0 || f.value.Bytes[s.Start-1] == '\n'
	precedesLine := isFlush && bytes.HasPrefix(f.value.Bytes[s.End:], []byte(" "))
	if precedesLine || f.fillsLine(s) {
		f.out.LeaveOut(s, f.unseen(code), 0)
	}
	if !precedesLine {
		f.out.Put(s, text.Filler)
	}
}

// tag adds a tag as it is written, for package template to read.
func (f *filler) tag(s text.Span) {
	written := f.value.Bytes[s.Start:s.End]
	if written[0] == '$' && f.fillsLine(s) {
		f.out.LeaveOut(s, f.unseen(written), 0)
	}
	f.out.Copy(s)
}

// fillsLine reports whether a span has only white space and other code beside it.
func (f *filler) fillsLine(s text.Span) bool {
	rest := bytes.TrimLeft(f.value.Bytes[s.End:], " \t")
	next := len(f.value.Bytes) - len(rest)
	_, codeFollows := slices.BinarySearchFunc(f.value.code, next, func(code text.Span, offset int) int { return code.Start - offset })
	endsLine := len(rest) == 0 || text.Space(rest[0]) || rest[0] == '%' || codeFollows
	return !f.lineHasText && endsLine
}

// unseen returns what is known of the lines that some code writes. Only a name for one
// plain string is wholly in view.
func (c *code) unseen(code []byte) text.Unseen {
	return text.Unseen{MentionsPriority: c.mentionsPriority(code, 0), FilledIn: !c.namesPlainString(code)}
}

// namesPlainString reports whether some code is the name of one literal, into which nothing is filled.
func (c *code) namesPlainString(code []byte) bool {
	value, defined := c.valueOf(plainName(code))
	if !defined {
		return false
	}
	l := c.literalOf(value)
	return l != nil && !slices.ContainsFunc(l.parts, func(p part) bool { return p.isCode })
}

var anyName = pattern.Lazy(`[A-Za-z_]\w*`)

// mentionsPriority reports whether some code speaks of priority, or anything does that the
// file gives to its names. Once the search has taken too long the answer is no, and the code stays out of view.
func (c *code) mentionsPriority(code []byte, depth int) bool {
	const passes = 4 // over the file
	c.searched += len(code)
	if depth > deepest || c.searched > passes*len(c.Bytes) {
		return false
	}
	if k8s.MentionsPriority(code) {
		return true
	}
	for _, written := range anyName().FindAll(code, -1) {
		name := string(written)
		if _, known := c.mentions[name]; !known {
			c.mentions[name] = false // while it is worked out, which ends a cycle
			c.mentions[name] = slices.ContainsFunc(c.valuesOf(name), func(first int) bool {
				return c.mentionsPriority(c.written(c.from(first)), depth+1)
			})
		}
		if c.mentions[name] {
			return true
		}
	}
	return false
}

// valuesOf returns the first token of all that a name is given, or has added to it.
func (c *code) valuesOf(name string) []int {
	added := slices.DeleteFunc(slices.Clone(c.uses[name]), func(use int) bool { return !c.is(use+1, "+=") })
	return append(added, c.definitions[name]...)
}
