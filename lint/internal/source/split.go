package source

import (
	"bytes"
	"encoding/json"
	"regexp"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// Split returns the span of each document in a stream of YAML or JSON. It does
// not parse, so one broken document cannot hide the next. A marker at an offset
// for which inert returns true does not count.
func Split(data []byte, inert func(offset int) bool) []text.Span {
	var documents []text.Span
	start, marked := 0, false
	flush := func(end int) {
		if marked || hasContent(data[start:end]) {
			documents, start = append(documents, splitJSON(data, text.Span{Start: start, End: end})...), end
		}
	}
	for at := text.AfterBOM(data); at < len(data); at = text.NextLine(data, at) {
		if c := data[at]; c != '-' && c != '.' || !isMarker(data[at:]) || inert(at) {
			continue
		}
		if data[at] == '-' {
			// Comments and directives before a marker belong to its document.
			flush(at)
			marked = true
		} else {
			flush(text.NextLine(data, at))
			start, marked = text.NextLine(data, at), false
		}
	}
	flush(len(data))
	return documents
}

func isMarker(line []byte) bool {
	return (bytes.HasPrefix(line, []byte("---")) || bytes.HasPrefix(line, []byte("..."))) && (len(line) == 3 || text.Space(line[3]))
}

func hasContent(data []byte) bool {
	for _, line := range text.Lines(data, text.AfterBOM(data)) {
		if i := text.SkipSpace(line, 0); i < len(line) && line[i] != '#' && !bytes.HasPrefix(line, []byte("%YAML")) && !bytes.HasPrefix(line, []byte("%TAG")) {
			return true
		}
	}
	return false
}

// splitJSON splits JSON objects that follow each other, as from jq.
func splitJSON(data []byte, s text.Span) []text.Span {
	data = data[:s.End]
	var values []text.Span
	for start := s.Start; ; {
		open := text.SkipSpace(data, start)
		if open == len(data) && len(values) > 0 {
			values[len(values)-1].End = s.End
			return values
		}
		if open == len(data) || data[open] != '{' {
			return []text.Span{s}
		}
		end := valueEnd(data, open)
		if alone := len(values) == 0 && text.Blank(data[end:]); alone || !json.Valid(data[open:end]) {
			return []text.Span{s}
		}
		values, start = append(values, text.Span{Start: start, End: end}), end
	}
}

// valueEnd returns the offset after the JSON object or array at start.
func valueEnd(data []byte, start int) int {
	depth := 0
	for i := start; i < len(data); i++ {
		switch data[i] {
		case '"':
			i = quoteEnd(data, i) - 1
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(data)
}

// large is the size above which a List is read item by item.
const large = 1 << 20

var (
	listKind = regexp.MustCompile(`(?m)^kind: *["']?(\w*List)\b`)
	jsonKind = regexp.MustCompile(`"kind"\s*:\s*"(\w*List)"`)
)

// SplitList returns the kind and the items of a large List, as kubectl prints
// it, and nothing for any other document. A YAML item includes its dash.
func SplitList(data []byte) (kind string, items []text.Span) {
	// An alias may refer to another item, so such a List is read whole if it can be.
	if len(data) <= large || len(data) <= MaxDocument && (bytes.Contains(data, []byte(": &")) || bytes.Contains(data, []byte("- &"))) {
		return "", nil
	}
	pattern := listKind
	if start := text.SkipSpace(data, text.AfterBOM(data)); start < len(data) && data[start] == '{' {
		pattern, items = jsonKind, jsonItems(data, start)
	} else {
		items = yamlItems(data)
	}
	if len(items) == 0 {
		return "", nil
	}
	for _, outside := range [][]byte{data[text.AfterBOM(data):items[0].Start], data[items[len(items)-1].End:]} {
		if match := pattern.FindSubmatch(outside); match != nil {
			return string(match[1]), items
		}
	}
	return "", nil
}

func yamlItems(data []byte) (items []text.Span) {
	inside, column := false, -1
	for s, line := range text.Lines(data, text.AfterBOM(data)) {
		indent := text.Indent(line)
		switch {
		case !inside:
			inside = bytes.HasPrefix(line, []byte("items:"))
		case text.Blank(line) || line[indent] == '#' || column >= 0 && indent > column:
		case line[indent] == '-' && (column < 0 || indent == column):
			if column = indent; len(items) > 0 {
				items[len(items)-1].End = s.Start
			}
			items = append(items, text.Span{Start: s.Start, End: len(data)})
		default:
			if len(items) > 0 {
				items[len(items)-1].End = s.Start
			}
			return items
		}
	}
	return items
}

func jsonItems(data []byte, start int) (items []text.Span) {
	p, inside := jsonParser{data: data, at: start + 1}, false
	for p.skip() {
		switch c := data[p.at]; {
		case inside && c == '{':
			items = append(items, text.Span{Start: p.at, End: valueEnd(data, p.at)})
			p.at = items[len(items)-1].End
		case inside && c == ']':
			return items
		case inside:
			return nil
		case c == '"':
			end := quoteEnd(data, p.at)
			value := text.SkipSpace(data, min(text.SkipSpace(data, end)+1, len(data)))
			if inside = string(data[p.at:end]) == `"items"` && bytes.HasPrefix(data[value:], []byte("[")); inside {
				end = value + 1
			}
			p.at = end
		case c == '{' || c == '[':
			p.at = valueEnd(data, p.at)
		default:
			p.at++
		}
	}
	return nil
}
