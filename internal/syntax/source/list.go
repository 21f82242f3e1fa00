package source

import (
	"bytes"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// large is the size above which a List is read item by item.
const large = 1 << 20

var (
	yamlListKind = pattern.Lazy(`(?m)^kind: *["']?(\w*List)\b`)
	jsonListKind = pattern.Lazy(`"kind"\s*:\s*"(\w*List)"`)
)

// SplitList returns the kind and the items of a large List, as kubectl prints
// it, and nothing for any other document. A YAML item includes its dash.
func SplitList(data []byte) (kind string, items []text.Span) {
	if len(data) <= large {
		return "", nil
	}
	// An alias may refer to another item, so such a List is read whole if it can be.
	if len(data) <= MaxDocument && mayHaveAnchors(data) {
		return "", nil
	}
	start := text.SkipSpace(data, 0)
	listKind := yamlListKind
	if bytes.HasPrefix(data[start:], []byte("{")) {
		listKind = jsonListKind
		items = jsonItems(data, start)
	} else {
		items = yamlItems(data)
	}
	if len(items) == 0 {
		return "", nil
	}
	before := data[:items[0].Start]
	after := data[items[len(items)-1].End:]
	for _, outside := range [][]byte{before, after} {
		if match := listKind().FindSubmatch(outside); match != nil {
			return string(match[1]), items
		}
	}
	return "", nil
}

func mayHaveAnchors(data []byte) bool {
	return bytes.Contains(data, []byte(": &")) || bytes.Contains(data, []byte("- &"))
}

// yamlItems returns the members of the block list under the top-level key "items".
func yamlItems(data []byte) (items []text.Span) {
	inside := false
	column := 0 // of the dashes, once there is an item
	for span, line := range text.Lines(data, 0) {
		if !inside {
			inside = bytes.HasPrefix(line, []byte("items:"))
			continue
		}
		indent := text.Indent(line)
		started := len(items) > 0
		continuesItem := started && indent > column
		if continuesItem || text.Blank(line) || line[indent] == '#' {
			continue
		}
		if started {
			items[len(items)-1].End = span.Start
		}
		startsItem := line[indent] == '-' && indent >= column
		if !startsItem {
			break
		}
		column = indent
		items = append(items, text.Span{Start: span.Start, End: len(data)})
	}
	return items
}

// jsonItems returns the objects in the array "items" of the object at start. It
// returns nothing if the array holds anything else.
func jsonItems(data []byte, start int) (items []text.Span) {
	p := jsonParser{data: data, at: start + 1}
	if !p.enterItems() {
		return nil
	}
	for p.skip() && data[p.at] == '{' {
		item := text.Span{Start: p.at, End: text.BracketEnd(data, p.at)}
		items = append(items, item)
		p.at = item.End
	}
	if !p.take(']') {
		return nil
	}
	return items
}

// enterItems moves into the array "items" of the object at hand, and reports
// whether there is one.
func (p *jsonParser) enterItems() bool {
	for p.skip() {
		switch p.data[p.at] {
		case '"':
			key := p.data[p.at:text.QuoteEnd(p.data, p.at)]
			p.at += len(key)
			if string(key) == `"items"` && p.take(':') && p.take('[') {
				return true
			}
		case '{', '[':
			p.at = text.BracketEnd(p.data, p.at)
		default:
			p.at++
		}
	}
	return false
}
