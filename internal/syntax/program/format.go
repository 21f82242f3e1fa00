package program

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
)

// A formatting is how a function such as Sprintf fills in a string.
type formatting struct {
	// directive matches a field, or a doubled mark that stands for one. It is nil if the string is no format.
	directive *regexp.Regexp
	marks     string // those that have to be doubled
	arguments []byte // the code of what is filled in, as far as it is known
}

var (
	verb       = pattern.Lazy(`%%|%(\(\w+\)|\[\d+\])?[-+#0]?\d*(\.\d+)?[sdvqtrfxi]`)
	braceField = pattern.Lazy(`\{\{|\}\}|\{[\w.\[\]]*(![rsa])?(:[^{}\s]*)?\}`)
)

// formatOf tells from its sites, and failing that from its value, whether a string is a format.
func (c *code) formatOf(sites []run, value []byte) formatting {
	for _, site := range sites {
		if format, ok := c.formatAt(site); ok {
			return format
		}
		// It may be in a call that trims or dedents it.
		if call, isInCall := c.callAround(site); isInCall {
			if format, ok := c.formatAt(call); ok {
				return format
			}
		}
	}
	// A format that another file fills in has verbs, and no other "%".
	mayFormat := c.language == golang || c.language == python
	if mayFormat && hasPercent(value) && !hasPercent(verb().ReplaceAll(value, nil)) {
		return withVerbs(nil)
	}
	return formatting{}
}

// formatAt reports whether the code around a value fills it in, and how.
func (c *code) formatAt(value run) (formatting, bool) {
	next := value.last + 1
	open := c.tokens[value.first].parent
	callee := c.callee(open)
	switch {
	case c.is(next, ".") && c.is(next+1, "format", "format_map"):
		return formatting{directive: braceField(), marks: "{}", arguments: c.written(c.from(next))}, true
	case c.is(next, "%"):
		return withVerbs(c.written(c.from(next))), true
	case strings.HasSuffix(callee, "printf"), c.language == terraform && callee == "format":
		return withVerbs(c.written(run{next, c.tokens[open].partner})), true
	default:
		return formatting{}, false
	}
}

// withVerbs returns the formatting of Sprintf and its kin.
func withVerbs(arguments []byte) formatting {
	return formatting{directive: verb(), marks: "%", arguments: arguments}
}

func hasPercent(data []byte) bool { return bytes.IndexByte(data, '%') >= 0 }

// escape doubles the marks in new text.
func (f formatting) escape(s string) string {
	for _, mark := range f.marks {
		s = strings.ReplaceAll(s, string(mark), string(mark)+string(mark))
	}
	return s
}
