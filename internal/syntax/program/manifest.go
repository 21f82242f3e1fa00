package program

import (
	"bytes"
	"encoding/json"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

var (
	yamlStart = pattern.Lazy(`^(apiVersion|kind|metadata|spec):(\s|$)`)
	yamlKind  = pattern.Lazy(`(?m)^kind: +["']?\w+["']?\s*(#.*)?$`)
	yamlAPI   = pattern.Lazy(`(?m)^apiVersion: +\S`)
	jsonStart = pattern.Lazy(`^\{\s*"(apiVersion|kind|metadata)"\s*:`)
)

// IsManifest reports whether a file whose name says otherwise is a manifest all the same.
// Unless it is named as source, its start is enough to tell.
func IsManifest(data []byte, name string) bool {
	head := data[:min(len(data), text.Sample)]
	for span, line := range text.Lines(head, 0) {
		content := bytes.TrimSpace(line)
		switch {
		case len(content) == 0, content[0] == '#', string(content) == "---":
		case content[0] == '{':
			if !jsonStart().Match(head[text.SkipSpace(head, span.Start):]) {
				return false
			}
			// Jsonnet, for one, may start as JSON does.
			return !IsSource(name) || json.Valid(data)
		default:
			return isYAMLManifest(head[span.Start:], name)
		}
	}
	return false
}

func isYAMLManifest(head []byte, name string) bool {
	hasKey := bytes.IndexByte(head[:text.LineEnd(head, 0)], ':') > 0 // which spares most files the pattern
	if !hasKey || !yamlStart().Match(head) {
		return false
	}
	// CUE may leave out the outermost braces, and always has quotes.
	if IsSource(name) && bytes.Contains(head, []byte(`kind: "`)) {
		return false
	}
	return yamlKind().Match(head) && yamlAPI().Match(head)
}
