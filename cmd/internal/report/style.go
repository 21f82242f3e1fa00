package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fatih/color"
)

// A Style says how text is shown on one stream.
type Style struct {
	Color    bool
	Terminal bool
}

// Paint colours s, if colour is on.
func (s Style) Paint(text string, attributes ...color.Attribute) string {
	if !s.Color || text == "" {
		return text
	}
	c := color.New(attributes...)
	c.EnableColor()
	return c.Sprint(text)
}

// Clean makes one line of text from a manifest or a file's name safe to show: no
// terminal escape, line break or CI workflow command gets through.
func Clean(s string) string {
	s = strings.ReplaceAll(escapeUnsafe(s, ""), "##[", `##\u005b`)
	if strings.HasPrefix(strings.TrimSpace(s), "::") {
		s = strings.Replace(s, ":", `\u003a`, 1)
	}
	return s
}

// escapeUnsafe writes each character that controls a terminal as JSON would,
// except for those in keep.
func escapeUnsafe(s, keep string) string {
	unsafe := func(r rune) bool {
		if ' ' <= r && r <= '~' {
			return false
		}
		return (unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)) && !strings.ContainsRune(keep, r)
	}
	if utf8.ValidString(s) && !strings.ContainsFunc(s, unsafe) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if unsafe(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Verbatim returns a file's text as it is for a pipe, and without control
// characters for a terminal.
func (s Style) Verbatim(text string) string {
	if !s.Terminal && !s.Color {
		return text
	}
	return escapeUnsafe(strings.ReplaceAll(text, "\r\n", "\n"), "\n\t")
}

// Plural counts things, as in "1 file" and "2 files".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
