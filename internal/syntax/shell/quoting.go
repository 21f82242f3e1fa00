package shell

import (
	"bytes"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A quoting is one of the ways in which a script holds text.
type quoting int

const (
	verbatim quoting = iota // a here-document whose delimiter is quoted
	expanded                // any other here-document
	singleQuoted
	doubleQuoted
	unquoted
)

// joinsLines reports whether a backslash takes the line break after it away.
func (q quoting) joinsLines() bool { return q != verbatim && q != singleQuoted }

// escapes reports whether a backslash before c is taken away.
func (q quoting) escapes(c byte) bool {
	switch q {
	case expanded:
		return c == '$' || c == '`' || c == '\\'
	case doubleQuoted:
		return c == '"' || expanded.escapes(c)
	default:
		return q == unquoted
	}
}

// An escaper writes new text into a literal.
type escaper struct {
	quoting quoting
	written []byte // the literal, as it stands in the script
	margin  string // the tabs that start each of its lines
}

// special matches what a shell may act on. An expansion is matched with its name.
var special = pattern.Lazy("[$`][{(]?\\w*|[\\\\\"'\\n]")

func (e escaper) escape(s string) string { return special().ReplaceAllStringFunc(s, e.escapeOne) }

func (e escaper) escapeOne(token string) string {
	switch first := token[0]; {
	case first == '\n':
		return token + e.margin
	case first == '\'' && e.quoting == singleQuoted:
		return `'\''`
	case !e.quoting.escapes(first):
		return token
	case strings.ContainsRune("$`", rune(first)):
		return e.escapeExpansion(token)
	default:
		return `\` + token
	}
}

// escapeExpansion writes what looks like an expansion as the literal has it, since
// a field that is moved must expand if it did before, and only then.
func (e escaper) escapeExpansion(token string) string {
	escaped := bytes.Count(e.written, []byte(`\`+token))
	switch escaped {
	case bytes.Count(e.written, []byte(token)):
		return `\` + token
	case 0:
		return token
	default:
		return text.Filler // it is written both ways; no edit may hold this
	}
}
