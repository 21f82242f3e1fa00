package skim

import (
	"bytes"
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// The functions here measure the values that end on their line. Each returns 0
// for one that it cannot vouch for.

// A context is where a scalar stands, which decides what ends it.
type context int

const (
	blockContext context = iota
	flowContext
)

// longestKey is well below YAML's limit of 1024 characters.
const longestKey = 512

// startsWithMark reports whether s starts with an indicator, which a space or the
// end of the line must follow.
func startsWithMark(s []byte, mark byte) bool {
	return len(s) > 0 && s[0] == mark && (len(s) == 1 || s[1] == ' ')
}

// skipMark returns s without its first byte and the spaces after that.
func skipMark(s []byte) []byte { return s[1+text.Indent(s[1:]):] }

// isUsableKey rules out keys that are too long or null, or whose escapes may hide a name.
func isUsableKey(key []byte) bool {
	isNull := len(key) == len("null") && bytes.EqualFold(key, []byte("null"))
	return len(key) < longestKey && !isNull && bytes.IndexByte(key, '\\') < 0
}

// valueLength measures the scalar or the flow collection that s starts with,
// inside so many others.
func valueLength(s []byte, depth int) int {
	switch {
	case len(s) == 0 || depth > deepest:
		return 0
	case s[0] == '[':
		return collectionLength(s, ']', depth)
	case s[0] == '{':
		return collectionLength(s, '}', depth)
	case depth > 0:
		return scalarLength(s, flowContext)
	default:
		return scalarLength(s, blockContext)
	}
}

func collectionLength(s []byte, closer byte, depth int) int {
	rest := skipMark(s)
	if len(rest) > 0 && rest[0] == closer {
		return len(s) - len(rest) + 1
	}
	for {
		if closer == '}' {
			key := rest[:scalarLength(rest, flowContext)]
			if len(key) == 0 || !isUsableKey(key) || !startsWithMark(rest[len(key):], ':') {
				return 0
			}
			rest = skipMark(rest[len(key):])
		}
		length := valueLength(rest, depth+1)
		rest = bytes.TrimLeft(rest[length:], " ")
		switch {
		case length == 0 || len(rest) == 0:
			return 0
		case rest[0] == closer:
			return len(s) - len(rest) + 1
		case rest[0] != ',':
			return 0
		}
		rest = skipMark(rest)
	}
}

func scalarLength(s []byte, in context) int {
	switch {
	case len(s) == 0:
		return 0
	case isQuote(s[0]):
		return quotedLength(s)
	case startsPlainScalar(s, in):
		return plainLength(s, in)
	default:
		return 0
	}
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func startsPlainScalar(s []byte, in context) bool {
	first := s[0]
	if first == '-' { // as in a command's flag
		return in == blockContext && len(s) > 1 && s[1] != ' ' && s[1] != '.' && !bytes.HasPrefix(s, []byte("---"))
	}
	isDigit := '0' <= first && first <= '9'
	return isLetter(first) || isDigit || first == '/' || first == '_' || first == '$'
}

func plainLength(s []byte, in context) int {
	for i, c := range s {
		if !mayEndPlain[c] {
			continue
		}
		startsValue := startsWithMark(s[i:], ':')
		startsComment := c == '#' && s[i-1] == ' '
		isPunctuation := in == flowContext && c != '#'
		if startsValue || startsComment || isPunctuation {
			return text.TrimmedEnd(s, i)
		}
	}
	return text.TrimmedEnd(s, len(s))
}

var mayEndPlain = [256]bool{':': true, '#': true, ',': true, '?': true, '[': true, ']': true, '{': true, '}': true}

func quotedLength(s []byte) int {
	quote := s[0]
	for i := 1; i < len(s); i++ {
		switch {
		case s[i] != quote && s[i] != '\\':
		case quote == '\'' && bytes.HasPrefix(s[i:], []byte("''")):
			i++
		case s[i] == quote:
			return i + 1
		case quote == '"' && s[i] == '\\':
			i++
			isCommonEscape := i < len(s) && strings.IndexByte(`\"nt`, s[i]) >= 0
			if !isCommonEscape {
				return 0
			}
		}
	}
	return 0
}
