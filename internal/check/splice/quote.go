package splice

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// usualQuote returns the quotation mark that the surroundings of a target give to
// a string, or "".
func usualQuote(to Target) string {
	if to.Entry.Exists() && to.Entry.Value.Quote() != "" {
		return to.Entry.Value.Quote()
	}
	wasPlainString := to.Entry.Value.Scalar().Type == source.String
	if model := to.model(); !wasPlainString && model.Exists() && model.Key.Quote() == `"` {
		return `"`
	}
	return ""
}

// spelled returns a scalar as it is to be written, with a string in the wanted quotation marks.
func spelled(scalar source.Scalar, wanted string) string {
	switch scalar.Type {
	case source.String:
		return quoted(scalar.Text, wanted)
	case source.Null:
		return "null"
	default:
		return scalar.Text
	}
}

var (
	plainWord = pattern.Lazy(`^[\w/][\w./-]*$`)
	// tagStart matches the start of a template's tag, in any dialect.
	tagStart = pattern.Lazy(`^(\{[{%#A-Za-z_]|\$[{(\w]|%\{|<%|__[A-Za-z]|#@)`)
)

// quoted returns s as a scalar, in the wanted quotation marks if they can hold it,
// and otherwise in double ones. Those are written so that JSON and YAML agree.
func quoted(s, wanted string) string {
	var escaped strings.Builder
	needsEscapes := false
	for i, r := range s {
		switch {
		case r == '"' || r == '\\':
			escaped.WriteString(`\` + string(r))
		case isHidden(r) || tagStart().MatchString(s[i:]):
			escaped.WriteString(escape(r))
			needsEscapes = true
		default:
			escaped.WriteRune(r)
		}
	}
	switch {
	case needsEscapes:
	case wanted == "'":
		return "'" + strings.ReplaceAll(s, "'", "''") + "'"
	case wanted == "" && plainWord().MatchString(s) && source.Plain(s).Type == source.String:
		return s
	}
	return `"` + escaped.String() + `"`
}

// isHidden reports whether r does not show, or may be taken for a line break.
// Nothing above U+FFFF counts, since YAML and JSON escape that differently.
func isHidden(r rune) bool { return r <= 0xFFFF && !unicode.IsPrint(r) }

func escape(r rune) string {
	switch r {
	case '\n':
		return `\n`
	case '\r':
		return `\r`
	case '\t':
		return `\t`
	default:
		return fmt.Sprintf(`\u%04x`, r)
	}
}

func checkUTF8(texts ...string) error {
	for _, s := range texts {
		if !utf8.ValidString(s) {
			return errNotUTF8
		}
	}
	return nil
}
