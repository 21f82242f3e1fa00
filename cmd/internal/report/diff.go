package report

import (
	"strings"

	"github.com/fatih/color"
)

// Patch colours one file's unified diff. For a pipe it changes no byte.
func (s Style) Patch(diff string) string {
	if diff = s.Verbatim(diff); !s.Color {
		return diff
	}
	var out strings.Builder
	for i, line := range strings.Split(strings.TrimSuffix(diff, "\n"), "\n") {
		switch {
		case i < 2:
			line = s.Paint(line, color.Bold)
		case strings.HasPrefix(line, "@@"):
			line = s.Paint(line, color.FgCyan)
		case strings.HasPrefix(line, "+"):
			line = s.Paint(line, color.FgGreen)
		case strings.HasPrefix(line, "-"):
			line = s.Paint(line, color.FgRed)
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}

// Hunks shows a diff for reading only: without its header, and set off so that
// no tool takes it for part of a patch.
func (s Style) Hunks(diff string) string {
	var out strings.Builder
	for _, line := range strings.Split(strings.TrimSuffix(diff, "\n"), "\n")[2:] {
		switch line = Clean("  | " + strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    ")); line[len("  | ")] {
		case '+':
			line = s.Paint(line, color.FgGreen)
		case '-':
			line = s.Paint(line, color.FgRed)
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}
