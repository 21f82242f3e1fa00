package carrier

import (
	"bytes"
	"regexp"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// Bottlerocket's settings are TOML, with each static pod in base64 at
// settings.kubernetes.static-pods.NAME.manifest. That key may be spread over a
// table header, dotted keys and inline tables.
var (
	settingsLine = regexp.MustCompile(`(?m)^\x{FEFF}?\[?"?settings"?[.\]]`)
	tomlToken    = regexp.MustCompile(`(?m)^\x{FEFF}?[ \t]*(\[.*\]|#.*)|\bmanifest"?[ \t]*=[ \t]*(?:"""|'''|"|')([^"']*)`)
)

func isBottlerocket(data []byte) bool {
	return bytes.Contains(data, []byte("static-pods")) && settingsLine.Match(data)
}

func (r *Reading) bottlerocket(t *text.Text, origin Origin) {
	var table []byte
	for _, match := range tomlToken.FindAllSubmatchIndex(t.Bytes, -1) {
		if match[2] >= 0 {
			if t.Bytes[match[2]] == '[' {
				table = t.Bytes[match[2]:match[3]]
			}
			continue
		}
		key := t.Bytes[text.LineStart(t.Bytes, match[0]):match[0]]
		payload := t.Slice(text.Span{Start: match[4], End: match[5]})
		if static := []byte("static-pods"); (bytes.Contains(table, static) || bytes.Contains(key, static)) && !bytes.ContainsAny(payload.Bytes, "${<") {
			r.unwrap(payload, wrapping{route: k8s.DeclaredStatic, base64: true}, origin)
		}
	}
}
