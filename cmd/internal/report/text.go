package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fatih/color"

	"github.com/prioritylint/prioritylint/lint"
)

var severityColors = map[lint.Severity]color.Attribute{lint.Error: color.FgRed, lint.Warning: color.FgYellow, lint.Note: color.FgCyan}

func writeText(w io.Writer, r *Report) error {
	for i, f := range r.Findings {
		text := r.Style.Finding(f)
		if i > 0 {
			text = "\n" + text
		}
		if _, err := io.WriteString(w, text); err != nil {
			return err
		}
	}
	return nil
}

// Headline returns the first line of a finding.
func (s Style) Headline(f lint.Finding) string {
	return fmt.Sprintf("%s %s %s %s\n",
		s.Paint(fmt.Sprintf("%s:%d:%d:", Clean(f.Path), f.Line, f.Column), color.Bold),
		s.Paint(string(f.Severity)+":", severityColors[f.Severity], color.Bold),
		Clean(f.Message),
		s.Paint("["+f.Rule+"]", color.Faint))
}

// Finding returns a finding with its source line, a caret and the fix on offer.
func (s Style) Finding(f lint.Finding) string {
	number := strconv.Itoa(f.Line)
	gutter := strings.Repeat(" ", len(number)+2)
	line := []rune(strings.ReplaceAll(f.Excerpt, "\t", " "))
	start := min(max(0, f.Column-f.ExcerptColumn), len(line))
	end := min(start+max(0, f.EndColumn-f.Column), len(line))
	lead := "| "
	if f.ExcerptColumn > 1 {
		lead = "| ..."
	}
	width := func(runes []rune) int { return utf8.RuneCountInString(Clean(lead + string(runes))) }
	carets := strings.Repeat("^", max(1, width(line[:end])-width(line[:start])))

	text := s.Headline(f) +
		fmt.Sprintf("  %s %s\n", number, Clean(lead+string(line))) +
		fmt.Sprintf("%s |%s%s\n", gutter, strings.Repeat(" ", width(line[:start])-1), s.Paint(carets, severityColors[f.Severity]))
	switch {
	case f.Fix != nil && f.Fix.Unsafe:
		text += fmt.Sprintf("%s = %s %s\n", gutter, s.Paint("fix, with --unsafe:", color.FgGreen), Clean(f.Fix.Title))
	case f.Fix != nil:
		text += fmt.Sprintf("%s = %s %s\n", gutter, s.Paint("fix:", color.FgGreen), Clean(f.Fix.Title))
	case f.Declined != "":
		text += fmt.Sprintf("%s = no fix: %s\n", gutter, Clean(f.Declined))
	}
	return text
}

// Tally counts the findings by severity, as in "1 error, 2 warnings".
func (r *Report) Tally() string {
	var parts []string
	for _, severity := range []lint.Severity{lint.Error, lint.Warning, lint.Note} {
		if n := r.Count(severity); n > 0 {
			parts = append(parts, Plural(n, string(severity)))
		}
	}
	if len(parts) == 0 {
		return "no findings"
	}
	return strings.Join(parts, ", ")
}
