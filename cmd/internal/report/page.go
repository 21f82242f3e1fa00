package report

import (
	"strings"

	"github.com/fatih/color"
)

// Page colours the headings and the diffs in a page of Markdown.
func (s Style) Page(markdown string) string {
	var out strings.Builder
	fence := "" // the line that opened the block of code at hand
	for _, line := range splitLines(markdown) {
		isFence := strings.HasPrefix(line, "```")
		switch {
		case isFence && fence == "":
			fence = line
		case isFence:
			fence = ""
		case fence == "" && strings.HasPrefix(line, "#"):
			line = s.Paint(line, color.Bold)
		case strings.HasPrefix(fence, "```diff"):
			line = s.paintChange("", line)
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}
