package report

import (
	"fmt"
	"strings"

	"github.com/fatih/color"
)

// A Style says how text is shown on one stream.
type Style struct {
	Color    bool
	Terminal bool
	Width    int // the columns of the terminal; 0 for a pipe, or if they are not known
}

// Paint colours text, if colour is on.
func (s Style) Paint(text string, attributes ...color.Attribute) string {
	if !s.Color || text == "" {
		return text
	}
	c := color.New(attributes...)
	c.EnableColor()
	return c.Sprint(text)
}

// Verbatim returns a file's text as it is for a pipe. For a terminal or in colour it
// is only read, so control characters and commands to a CI runner are escaped.
func (s Style) Verbatim(text string) string {
	if !s.Terminal && !s.Color {
		return text
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return escapeLogCommands(escapeControls(text, "\n\t"))
}

// Plural counts things, as in "1 file" and "2 files".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
