package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/prioritylint/prioritylint/internal/pattern"
)

// Clean makes one line of text from a manifest or a file's name safe to show: no
// terminal escape, line break or command to a CI runner gets through.
func Clean(s string) string { return escapeWorkflowCommand(escapeLogCommands(escapeControls(s, ""))) }

// escapeWorkflowCommand keeps text at the start of a line from being a command to GitHub Actions.
func escapeWorkflowCommand(s string) string {
	if strings.HasPrefix(strings.TrimSpace(s), "::") {
		return strings.Replace(s, ":", `\u003a`, 1)
	}
	return s
}

// logCommand matches what starts a command anywhere in a line of a CI log: "##[" for
// GitHub Actions and Azure Pipelines, and "##vso[" for the latter.
var logCommand = pattern.Lazy(`##((?i:vso)?)\[`)

// escapeLogCommands writes the bracket of each command to a CI runner as JSON would.
func escapeLogCommands(s string) string {
	if !strings.Contains(s, "##") {
		return s // the usual case, which spares a copy
	}
	return logCommand().ReplaceAllString(s, `##${1}\u005b`)
}

// escapeControls writes each character that controls a terminal as JSON would,
// except for those in keep.
func escapeControls(s, keep string) string {
	needsEscape := func(r rune) bool { return isControl(r) && !strings.ContainsRune(keep, r) }
	if utf8.ValidString(s) && !strings.ContainsFunc(s, needsEscape) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if needsEscape(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isControl reports whether a character moves the cursor, or reorders the text around it.
func isControl(r rune) bool {
	if ' ' <= r && r <= '~' {
		return false // the usual case, which spares the tables
	}
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
