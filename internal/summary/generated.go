package summary

import (
	"bytes"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
)

// leadingComments matches all that comes before a file's first content.
var leadingComments = pattern.Lazy(`\A(?:` + strings.Join([]string{
	`\s+`,
	`---`,
	`(?:#|//).*`,
	`/\*(?s:.*?)\*/`,
	`\{#(?s:.*?)#\}`,                   // Jinja
	`\{\{-?\s*/\*(?s:.*?)\*/\s*-?\}\}`, // Go
	`<%-?\s*#(?s:.*?)%>`,               // ERB
}, "|") + `)*`)

// ForbidsEditing reports whether a comment at the start of a file has the words by
// which programs mark their output.
func ForbidsEditing(data []byte) bool {
	const longestHeader = 16 << 10
	words := []byte("DO NOT EDIT")
	head := data[:min(len(data), longestHeader)]
	return bytes.Contains(head, words) && bytes.Contains(leadingComments().Find(head), words)
}
