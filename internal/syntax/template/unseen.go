package template

import (
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Unseen sums up what a whole file would write if it were included, or what its
// macros would if it were imported. A priority in a comment does not count.
func Unseen(data []byte) text.Unseen {
	tp := Parse(&text.Text{Bytes: data})
	if tp == nil {
		var literal literalReader
		return literal.read(data)
	}
	var s summary
	documents := tp.summaries()
	for _, own := range documents {
		s.add(own.Unseen)
	}
	for _, definition := range tp.definitions(documents) {
		s.add(definition.Unseen)
	}
	return s.result()
}

// summaries returns what each document of the template writes itself.
func (tp *Template) summaries() map[*branch]*summary {
	summaries := map[*branch]*summary{}
	var literal literalReader
	var previous *branch
	for _, p := range tp.parts {
		document := p.branch.document
		if summaries[document] == nil {
			summaries[document] = &summary{}
		}
		if document != previous {
			literal = literalReader{}
			previous = document
		}
		s := summaries[document]
		switch {
		case p.tag == nil:
			s.add(literal.read(tp.bytes(p.Span)))
		case p.leavesGap() && (!literal.inComment || p.tag.syntax == jinjaStatement):
			unseen := tp.gap(p).Unseen
			if literal.hasText && !tp.startsLines(p) {
				unseen.Inputs = nil // they write into a scalar
			}
			s.add(unseen)
		case p.tag.trimsAfter == trimAll || p.tag.role == continues || p.tag.role == closes:
			literal.inComment = false // the comment may be in a branch that is not taken
		}
	}
	return summaries
}
