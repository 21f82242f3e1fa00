package template

import "github.com/prioritylint/prioritylint/internal/syntax/text"

// A tag is one piece of template syntax. Where one pair of delimiters holds several
// statements, those after the first are tags with an empty span.
type tag struct {
	text.Span
	statement
	syntax syntax
	// What its marks take from the literal text on either side.
	trimsBefore, trimsAfter trim
}

// A statement is what a tag does to the text around it.
type statement struct {
	test string // for a branch, its condition, or "" if it has none that can be compared
	role role
	// isBlock is set at either end of text that another template may replace.
	isBlock bool
}

type role uint8

const (
	placeholder role = iota // stands for text that is unknown
	silent                  // writes nothing: a comment or an assignment
	opens                   // starts a conditional or a loop
	defines                 // starts text that is written elsewhere, if at all
	continues               // starts the next branch
	closes
)

// A syntax is a kind of tag.
type syntax uint8

const (
	variableSyntax syntax = iota // $VAR and its kin, and Terraform's ${…}
	braces                       // an action of Go, or an expression of Jinja
	goComment
	jinjaStatement
	jinjaComment
	terraformDirective
	erbTag
	yttControl   // a branch or an annotation
	yttStatement // any other line of its code
)

// isWeak reports whether t is of a kind that shell commands in plain manifests hold too.
func (t *tag) isWeak() bool { return t.syntax == variableSyntax }

// heedsOptions reports whether an engine's options may trim the white space around t.
func (t *tag) heedsOptions() bool {
	if t.syntax == erbTag {
		return t.role != placeholder
	}
	return t.syntax == jinjaStatement || t.syntax == jinjaComment
}

// nesting returns the change that a statement makes to the depth of branches.
func (s statement) nesting() int {
	switch s.role {
	case opens, defines:
		return 1
	case closes:
		return -1
	default:
		return 0
	}
}
