package carrier

import (
	"bytes"
	"errors"
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/template"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Bottlerocket's settings are TOML, with each static pod in base64 at
// settings.kubernetes.static-pods.NAME.manifest.
const (
	staticPodsKey = "static-pods"
	manifestKey   = "manifest"
)

var staticPodsWord = text.NewWords(staticPodsKey)

var bottlerocketWrapping = wrapping{route: k8s.DeclaredStatic, base64: true}

// settingsLine matches a header or a key that starts at the root of the settings.
var settingsLine = pattern.Lazy(`^\[?\s*["']?settings["']?\s*[.\]=]`)

// isBottlerocket reports whether data is settings with static pods. Settings in a
// string of another document are indented, and something comes before them that is no TOML.
func isBottlerocket(data []byte, origin Origin) bool {
	if !staticPodsWord.AnyIn(data) {
		return false
	}
	first := true
	for _, line := range text.Lines(data, 0) {
		content := bytes.TrimSpace(line)
		mayBeRoot := first || origin.extension() == ".toml" || text.SkipSpace(line, 0) == 0
		if mayBeRoot && text.Has(content, "settings") && settingsLine().Match(content) {
			return true
		}
		commentOrTag := len(content) == 0 || bytes.ContainsAny(content[:1], "#{%<")
		first = first && commentOrTag
	}
	return false
}

// bottlerocket reads the static pods in the settings. A line that does not parse,
// as a template's may not, is passed over.
func (r *Reading) bottlerocket(t *text.Text, origin Origin) {
	// The parser holds a node for each member of a list and each part of a key.
	if bytes.Count(t.Bytes, []byte(","))+bytes.Count(t.Bytes, []byte(".")) > source.MaxNodes {
		r.limit(t, source.ErrNodes)
		return
	}
	// A digit may stand in a key, in a string, and as a value.
	masked := template.Mask(t.Bytes, '1')
	s := settingsReader{Reading: r, origin: origin}
	const mostErrors = 1000 // each may cost a pass over the rest
	start := 0
	for errorCount := 0; start < len(masked); errorCount++ {
		s.text = t.Slice(text.Span{Start: start, End: len(masked)})
		failedAt, err := s.expressions(masked[start:])
		if err == nil {
			return
		}
		skipped := text.Span{Start: text.LineStart(masked, start+failedAt), End: len(masked)}
		if errorCount < mostErrors {
			skipped.End = text.NextLine(masked, start+failedAt)
		}
		if payload := findBase64(t.Bytes[skipped.Start:skipped.End]); payload >= 0 && s.mayBeManifest(masked, skipped) {
			r.noteDamage(t, skipped.Start+payload, "the settings are not valid TOML: "+err.Error())
		}
		start = skipped.End
	}
}

// A settingsReader goes through the expressions of a TOML document.
type settingsReader struct {
	*Reading
	origin Origin
	text   *text.Text // what the parser is given, unmasked
	table  []string   // the keys of the last header
}

// expressions reads up to the first error, and returns that with its offset.
func (s *settingsReader) expressions(masked []byte) (offset int, err error) {
	var parser unstable.Parser
	parser.Reset(masked)
	for parser.NextExpression() {
		switch expression := parser.Expression(); expression.Kind {
		case unstable.Table, unstable.ArrayTable:
			s.table = appendKeys(nil, expression)
		case unstable.KeyValue:
			s.keyValue(slices.Clone(s.table), expression)
		default:
		}
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok && len(syntax.Highlight) > 0 {
		return int(parser.Range(syntax.Highlight).Offset), syntax
	}
	return len(masked), parser.Error()
}

func (s *settingsReader) mayBeManifest(masked []byte, skipped text.Span) bool {
	return slices.Contains(s.table, staticPodsKey) || bytes.Contains(masked[skipped.Start:skipped.End], []byte(manifestKey))
}

func appendKeys(keys []string, n *unstable.Node) []string {
	for key := n.Key(); key.Next(); {
		keys = append(keys, string(key.Node().Data))
	}
	return keys
}

// keyValue reads an entry of the table that the keys lead to.
func (s *settingsReader) keyValue(table []string, entry *unstable.Node) {
	const manifestDepth = 5 // settings.kubernetes.static-pods.NAME.manifest
	keys := appendKeys(table, entry)
	value := entry.Value()
	switch {
	case len(keys) > manifestDepth:
	case value.Kind == unstable.InlineTable:
		for member := value.Children(); member.Next(); {
			if member.Node().Kind == unstable.KeyValue {
				s.keyValue(keys, member.Node())
			}
		}
	case value.Kind == unstable.String && isManifestKey(keys):
		s.unwrap(s.stringContent(value), bottlerocketWrapping, s.origin)
	}
}

// isManifestKey reports whether the keys end in static-pods.NAME.manifest.
func isManifestKey(keys []string) bool {
	name := len(keys) - 2
	return name > 0 && keys[name-1] == staticPodsKey && keys[name+1] == manifestKey
}

// stringContent returns the value of a string as a text.
func (s *settingsReader) stringContent(value *unstable.Node) *text.Text {
	span := text.Span{Start: int(value.Raw.Offset), End: int(value.Raw.Offset + value.Raw.Length)}
	written := s.text.Bytes[span.Start:span.End]
	quote := 1
	if bytes.HasPrefix(written, []byte(`"""`)) || bytes.HasPrefix(written, []byte("'''")) {
		quote = len(`"""`)
	}
	inner := s.text.Slice(text.Span{Start: span.Start + quote, End: span.End - quote})
	if bytes.IndexByte(inner.Bytes, '\\') < 0 || isFilledIn(inner) {
		return inner
	}
	// Base64 needs no escapes, so it is written back without them.
	return inner.Decoded(inner.All(), bytes.Clone(value.Data), bytes.Clone)
}
