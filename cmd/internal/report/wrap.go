package report

import (
	"strings"
	"unicode/utf8"

	"github.com/prioritylint/prioritylint/internal/pattern"
)

// colourCode matches what [Style.Paint] adds to text.
var colourCode = pattern.Lazy("\x1b\\[[0-9;]*m")

func columnsOf(text string) int {
	return utf8.RuneCountInString(colourCode().ReplaceAllString(text, ""))
}

// Wrap returns a lead, a space and some clean text as one line. On a terminal, the
// text is broken at word ends to fit, and its further lines are indented. Neither
// the lead nor a word is ever broken, so paths and names can be copied.
func (s Style) Wrap(lead, text string, indent int) string {
	if s.Width == 0 {
		return lead + " " + text + "\n"
	}
	var out strings.Builder
	out.WriteString(lead)
	column := columnsOf(lead)
	for word := range strings.SplitSeq(text, " ") {
		gap := " "
		column += len(gap)
		if word != "" && column+columnsOf(word) > s.Width {
			gap = "\n" + strings.Repeat(" ", indent)
			column = indent
			word = escapeWorkflowCommand(word)
		}
		out.WriteString(gap + word)
		column += columnsOf(word)
	}
	return out.String() + "\n"
}

// Prose wraps each line of some clean text, as [Style.Wrap] does.
func (s Style) Prose(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		first, rest, hasWords := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if hasWords {
			line = s.Wrap(first, rest, 0)
		}
		out.WriteString(line)
	}
	return out.String()
}
