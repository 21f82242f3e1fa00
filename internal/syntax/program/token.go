package program

import (
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A kind is a sort of token.
type kind int

const (
	operatorToken kind = iota
	wordToken          // a name, a keyword or a number
	stringToken
	openToken
	closeToken
	separatorToken // a comma, or the end of a statement
	commentToken
)

// A token is a piece of source. All four languages are cut into the same sorts.
type token struct {
	text.Span
	kind    kind
	literal *literal // of a string

	// These are indices of other tokens, which [newCode] fills in.
	parent  int // the bracket that is open, or none
	first   int // the first of its item: the statement, argument or entry that it is in
	partner int // the other one of a pair of brackets, and for any other token itself
}

// none is the index of no token.
const none = -1

// A literal is one string as it is written.
type literal struct {
	opening string    // its prefix and its quotation marks
	body    text.Span // what lies between those
	parts   []part    // in order; the rest of the body stands for itself
	// escaper writes new text into it, but for line breaks. Nil leaves that as it is.
	escaper *strings.Replacer
}

// A part is an escape, or code whose value is filled in.
type part struct {
	text.Span
	value  string // of an escape
	isCode bool
}

// The escapers of the strings that know backslashes.
var (
	inTripleQuotes = strings.NewReplacer(`\`, `\\`)
	inDoubleQuotes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	inSingleQuotes = strings.NewReplacer(`\`, `\\`, `'`, `\'`)
)

// bracketKind tells brackets and separators from operators.
func bracketKind(c byte) kind {
	switch c {
	case '(', '[', '{':
		return openToken
	case ')', ']', '}':
		return closeToken
	case ',', ';':
		return separatorToken
	default:
		return operatorToken
	}
}
