package template

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// gap returns what is known of the lines that a placeholder writes.
func (tp *Template) gap(p part) text.Gap {
	if p.tag.isBlock {
		return text.Gap{Unseen: text.Unseen{Replaceable: true}}
	}
	if gap, ok := tp.gaps[p.tag]; ok {
		return gap
	}
	code, in := tp.code(p.tag)
	list := tokenise(code)
	var s summary
	s.addCode(code, in)
	if in == braces && slices.Contains(list, ".") {
		inputs := s.Inputs // the dot is among them, if it is written
		s.addCode(tp.dot(p.branch), in)
		s.Inputs = inputs
	}
	gap := text.Gap{Unseen: s.result(), Column: leastIndentation(list, tp.margin(p.tag))}
	if isMarkedLine := bytes.HasPrefix(code, []byte("<")); isMarkedLine {
		gap.Column = tp.margin(p.tag)
	}
	if tp.gaps == nil {
		tp.gaps = map[*tag]text.Gap{}
	}
	tp.gaps[p.tag] = gap
	return gap
}

// code returns the code of a tag. For a filler, that is the code of the outer
// layer's placeholder.
func (tp *Template) code(t *tag) ([]byte, syntax) {
	written := tp.bytes(t.Span)
	if !bytes.Contains(written, []byte(text.Filler)) {
		return codeOf(written, t.syntax), t.syntax
	}
	written = []byte(tp.source.Restore(string(written), t.Span))
	in := t.syntax
	for outer := range scan(written) {
		if outer.Start == 0 && outer.End == len(written) {
			in = outer.syntax
		}
	}
	return codeOf(written, in), in
}

// dot returns the code that gives Go's "." its value in a branch, or nil.
func (tp *Template) dot(b *branch) []byte {
	const deepest = 32 // branches to look through
	for range deepest {
		if b.isDocument() || b.opener == nil {
			break
		}
		code, in := tp.code(b.opener)
		keyword, rest := splitKeyword(strings.TrimPrefix(string(code), "else "))
		if in == braces && (keyword == "with" || keyword == "range") {
			return []byte(rest)
		}
		b = b.parent
	}
	return nil
}

// margin returns the spaces before a tag that starts its line and keeps them, else 0.
func (tp *Template) margin(t *tag) int {
	before := bytes.TrimRight(tp.source.Bytes[:t.Start], " ")
	if t.trimsBefore != unmarked || !bytes.HasSuffix(before, []byte("\n")) {
		return 0
	}
	return t.Start - len(before)
}

// leastIndentation returns the least indentation that the filters in some code give
// to its lines, or 0 if they do not say. The tag itself stands at margin.
func leastIndentation(code tokens, margin int) int {
	var widths []int
	for i, t := range code {
		rest := code.from(i + 1)
		switch {
		case t.is("indent", "nindent") && rest.at(0) != "(":
			widths = append(widths, number(rest.at(0)))
		case t == "indent":
			widths = append(widths, calledIndentation(rest.from(1).before(")"), margin))
		case t == "trim" && len(widths) > 0:
			widths = append(widths, margin) // the first line loses what it was given
		}
	}
	if len(widths) == 0 {
		return 0
	}
	return slices.Min(widths)
}

// calledIndentation reads the arguments of Jinja's or Terraform's indent, which
// leaves the first line at the margin unless it is told otherwise.
func calledIndentation(arguments tokens, margin int) int {
	if arguments.at(0) == "width" {
		arguments = arguments.from(len(tokens{"width", "="}))
	}
	if !arguments.at(1).is(",", "") {
		return 0
	}
	width := number(arguments.at(0))
	second := arguments.from(2).before(",")
	indentsFirst := second.at(0) != "blank" && second.at(len(second)-1).is("true", "True")
	if indentsFirst {
		return width
	}
	return min(width, margin)
}

// number returns the value of a token that is a whole number, else 0.
func number(t token) int {
	n, err := strconv.Atoi(string(t))
	if err != nil {
		return 0
	}
	return n
}
