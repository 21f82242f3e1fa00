package report

import (
	"strings"

	"github.com/fatih/color"
)

// headerLines is the number of lines of a unified diff that name its file.
const headerLines = 2

// Patch colours one file's unified diff. For a pipe it changes no byte.
func (s Style) Patch(diff string) string {
	diff = s.Verbatim(diff)
	if !s.Color {
		return diff
	}
	var out strings.Builder
	for i, line := range splitLines(diff) {
		switch {
		case i < headerLines:
			line = s.Paint(line, color.Bold)
		case strings.HasPrefix(line, "@@"):
			line = s.Paint(line, color.FgCyan)
		default:
			line = s.paintChange("", line)
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}

// Hunks shows a diff for reading only: without its header, and set off so that
// no tool takes it for part of a patch.
func (s Style) Hunks(diff string) string {
	const gutter = "  | "
	var out strings.Builder
	for _, line := range splitLines(diff)[headerLines:] {
		line = strings.TrimSuffix(line, "\r")
		line = strings.ReplaceAll(line, "\t", "    ")
		out.WriteString(s.paintChange(gutter, Clean(gutter+line)) + "\n")
	}
	return out.String()
}

// paintChange colours a line of a diff if the mark after its gutter adds or removes it.
func (s Style) paintChange(gutter, line string) string {
	switch {
	case strings.HasPrefix(line, gutter+"+"):
		return s.Paint(line, color.FgGreen)
	case strings.HasPrefix(line, gutter+"-"):
		return s.Paint(line, color.FgRed)
	default:
		return line
	}
}

func splitLines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }
