package program

import (
	"bytes"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

var (
	yamlStart  = pattern(`^(apiVersion|kind|metadata|spec):(\s|$)`)
	yamlKind   = pattern(`(?m)^kind: +["']?\w+["']?\s*(#.*)?$`)
	yamlAPI    = pattern(`(?m)^apiVersion: +\S`)
	jsonStart  = pattern(`^\{\s*"(apiVersion|kind)"\s*:`)
	jsonFields = pattern(`(?s)"apiVersion"\s*:.*"kind"\s*:|"kind"\s*:.*"apiVersion"\s*:`)
	// notJSON matches a comment, a key without quotes and a value that is code, as jsonnet has them.
	notJSON = pattern(`(?m)^\s*(//|#|/\*|[A-Za-z_]\w*\s*[:=+ ])|"\s*:\s*[^\s"\[{\dtfn-]|"\s*(\+|%|::)`)
)

// IsManifest reports whether a file with the name of prose or of source is, to judge
// by its start, a manifest all the same.
func IsManifest(data []byte, name string) bool {
	head := data[text.AfterBOM(data):min(len(data), text.Sample)]
	for span, line := range text.Lines(head, 0) {
		content := bytes.TrimSpace(line)
		switch {
		case len(content) == 0, content[0] == '#', string(content) == "---":
		case content[0] == '{':
			rest := head[text.SkipSpace(head, span.Start):]
			return jsonStart().Match(rest) && jsonFields().Match(rest) && !notJSON().Match(rest)
		default:
			return isYAMLManifest(head[span.Start:], name)
		}
	}
	return false
}

func isYAMLManifest(head []byte, name string) bool {
	isKey := bytes.IndexByte(head[:text.LineEnd(head, 0)], ':') > 0
	if !isKey || !yamlStart().Match(head) {
		return false
	}
	// CUE may leave out the outermost braces, and always has quotes.
	if IsSource(name) && bytes.Contains(head, []byte(`kind: "`)) {
		return false
	}
	return yamlKind().Match(head) && yamlAPI().Match(head)
}
