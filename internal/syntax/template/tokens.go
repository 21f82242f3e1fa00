package template

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A token is a word, a quoted string or one other character of a tag's code. A word
// takes in dots, "$" and "@", as in $.Values.a. Past the end, a token is "".
type token string

type tokens []token

func tokenise(code []byte) (list tokens) {
	for i := text.SkipSpace(code, 0); i < len(code); {
		end := i + 1
		switch {
		case isQuote(code[i]):
			end = max(i, closingQuote(code, i)) + 1
		case inWord(code[i]):
			for end < len(code) && inWord(code[end]) {
				end++
			}
		}
		list = append(list, token(code[i:end]))
		i = text.SkipSpace(code, end)
	}
	return list
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') }

func inWord(c byte) bool { return isLetter(c) || isDigit(c) || strings.IndexByte("_.$@", c) >= 0 }

func (list tokens) at(i int) token {
	if i < 0 || i >= len(list) {
		return ""
	}
	return list[i]
}

// from returns the tokens from index i on.
func (list tokens) from(i int) tokens { return list[min(i, len(list)):] }

// before returns the tokens that come before the first of some others.
func (list tokens) before(ends ...token) tokens {
	if i := slices.IndexFunc(list, func(t token) bool { return t.is(ends...) }); i >= 0 {
		return list[:i]
	}
	return list
}

// arguments returns the tokens that the word before the list is called with.
func (list tokens) arguments(in syntax) tokens {
	if in == jinjaStatement {
		return list
	}
	depth := 0
	for i, t := range list {
		switch {
		case t == "(":
			depth++
		case t == ")" && depth > 0:
			depth--
		case depth == 0 && t.is(")", "|", "+", "~", ",", "if", "or"):
			return list[:i]
		}
	}
	return list
}

// variable returns the variable that a name starts with. A field of Go's data is returned whole.
func (t token) variable(in syntax) string {
	name, _, _ := strings.Cut(string(t), ".")
	switch {
	case in != braces:
		return strings.TrimPrefix(name, "$")
	case name == "" || name == "$":
		return string(t)
	default:
		return name
	}
}

func (t token) is(others ...token) bool { return slices.Contains(others, t) }

func (t token) isString() bool { return len(t) >= len(`""`) && isQuote(t[0]) }

// isName reports whether t is a word that is no number.
func (t token) isName() bool { return t != "" && inWord(t[0]) && !isDigit(t[0]) }

// content returns a string without its quotes.
func (t token) content() string { return string(t[1 : len(t)-1]) }

func (t token) hasSuffix(suffix string) bool { return strings.HasSuffix(string(t), suffix) }
