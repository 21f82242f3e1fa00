package program

import (
	"bytes"
	"regexp"
	"strings"
)

// A formatting is how a function such as Sprintf fills in a string.
type formatting struct {
	// directive matches a field, or a doubled mark that stands for one. It is nil if the string is no format.
	directive *regexp.Regexp
	marks     string // those that have to be doubled
	arguments []byte // the code of what is filled in, as far as it is known
}

var (
	verb       = pattern(`%%|%(\(\w+\)|\[\d+\])?[-+#0]?\d*(\.\d+)?[sdvqtrfxi]`)
	braceField = pattern(`\{\{|\}\}|\{[\w.\[\]]*(![rsa])?(:[^{}\s]*)?\}`)
)

// formatOf tells from its sites, and failing that from its value, whether a string is a format.
func (c *code) formatOf(sites []run, value []byte) formatting {
	verbs := formatting{directive: verb(), marks: "%"}
	for _, site := range sites {
		// It may be in a call that trims or dedents it.
		for _, value := range []run{site, c.innermostCall(site)} {
			next := value.last + 1
			open := c.tokens[value.first].parent
			switch {
			case c.is(next, ".") && c.is(next+1, "format", "format_map"):
				return formatting{directive: braceField(), marks: "{}", arguments: c.written(c.from(next))}
			case c.is(next, "%"), strings.HasSuffix(c.callee(open), "printf"), c.language == terraform && c.callee(open) == "format":
				verbs.arguments = c.argumentsAfter(value)
				return verbs
			}
		}
	}
	// A format that another file fills in has verbs, and no other "%".
	mayFormat := c.language == golang || c.language == python
	if mayFormat && bytes.IndexByte(value, '%') >= 0 && bytes.IndexByte(verb().ReplaceAll(value, nil), '%') < 0 {
		return verbs
	}
	return formatting{}
}

func (c *code) innermostCall(value run) run {
	call, _ := c.callAround(value)
	return call
}

// argumentsAfter returns the code that follows a format, in its call or after its "%".
func (c *code) argumentsAfter(format run) []byte {
	next := format.last + 1
	if c.is(next, "%") {
		return c.written(c.from(next))
	}
	open := c.tokens[format.first].parent
	return c.written(run{next, c.tokens[open].partner})
}

// escape doubles the marks in new text.
func (f formatting) escape(s string) string {
	for _, mark := range f.marks {
		s = strings.ReplaceAll(s, string(mark), string(mark)+string(mark))
	}
	return s
}
