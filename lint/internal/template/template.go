// Package template makes parsable text of a template without running it.
//
// It knows Go and Helm, Jinja and Salt, Terraform, ERB and shell-style
// variables. A placeholder becomes [text.Filler], or is left out where it
// stands for whole lines. Conditionals give several renderings, which between
// them hold every branch.
package template

import (
	"bytes"
	"slices"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A Template is a text with its tags and branches worked out.
type Template struct {
	source   *text.Text
	parts    []part
	branches []*branch // in order of their start; the first is the text outside all others
	// Certain is set if the text holds more than a shell command's variables.
	Certain bool
}

// A part is a run of literal text, or one tag.
type part struct {
	text.Span
	tag    *tag // nil for literal text
	branch *branch
}

// A branch is one arm of a conditional, the body of a loop, or a definition.
type branch struct {
	id        int
	parent    *branch
	choice    *choice
	condition condition
	document  *branch // the definition that it is part of, else the outermost branch
	parts     [2]int  // for a document, the range of Template.parts that it spans
	priority  bool    // its own text mentions priority
}

// A choice is a set of branches of which at most one is written.
type choice struct{ branches []*branch }

// Parse finds the tags in t, and returns nil if there are none. A conditional
// may have started before t and may end after it.
func Parse(t *text.Text) *Template {
	tags := slices.Collect(scan(t.Bytes))
	if len(tags) == 0 {
		return nil
	}
	tp := &Template{source: t}
	current := tp.open(nil, nil, "")
	for range unopened(tags) {
		current = tp.open(current, &choice{}, "")
	}
	done := 0
	for i := range tags {
		tag := &tags[i]
		tp.add(text.Span{Start: done, End: tag.Start}, nil, current)
		tp.add(tag.Span, tag, current)
		tp.Certain = tp.Certain || !tag.weak || shapes(t.Bytes, tag.Span)
		done = tag.End
		switch tag.role {
		case opens:
			current = tp.open(current, &choice{}, tag.test)
		case defines:
			current = tp.open(current, nil, "")
		case continues:
			current = tp.open(current.parent, current.choice, tag.test)
		case closes:
			current = current.parent
		case placeholder, silent:
		}
	}
	tp.add(text.Span{Start: done, End: len(t.Bytes)}, nil, current)
	return tp
}

// open starts a branch. One with no choice is a document of its own.
func (tp *Template) open(parent *branch, c *choice, test string) *branch {
	b := &branch{id: len(tp.branches), parent: parent, choice: c, condition: parseCondition(test)}
	if c == nil {
		b.document, b.parts = b, [2]int{len(tp.parts), len(tp.parts)}
	} else {
		b.document, c.branches = parent.document, append(c.branches, b)
	}
	tp.branches = append(tp.branches, b)
	return b
}

func (tp *Template) add(s text.Span, t *tag, b *branch) {
	if s.Start < s.End {
		tp.parts = append(tp.parts, part{s, t, b})
		b.document.parts[1] = len(tp.parts)
		b.priority = b.priority || (t == nil || t.role == placeholder) && mentionsPriority(tp.source.Bytes[s.Start:s.End])
	}
}

// unopened counts the conditionals that tags continue or close but do not open.
func unopened(tags []tag) (count int) {
	depth := 0
	for _, t := range tags {
		if t.role == continues || t.role == closes {
			count = max(count, 1-depth)
		}
		depth += t.nesting()
	}
	return count
}

func (t tag) nesting() int {
	switch t.role {
	case opens, defines:
		return 1
	case closes:
		return -1
	default:
		return 0
	}
}

// shapes reports whether a shell-style variable stands for a line, or starts a
// field's value. One inside a command does neither. Nor does $(VAR) count,
// since Kubernetes expands that itself.
func shapes(data []byte, s text.Span) bool {
	if data[s.Start+1] == '(' {
		return false
	}
	before := bytes.TrimRight(data[max(0, s.Start-200):s.Start], " \t\"'")
	if bytes.HasSuffix(before, []byte("\n")) || len(before) == 0 {
		return text.Blank(data[s.End:text.NextLine(data[:min(len(data), s.End+200)], s.End)])
	}
	return bytes.HasSuffix(before, []byte(":")) && data[s.Start-1] != ':' && !bytes.HasSuffix(before, []byte("value:"))
}

func mentionsPriority(data []byte) bool {
	return bytes.Contains(data, []byte("riority")) || bytes.Contains(data, []byte("RIORITY"))
}
