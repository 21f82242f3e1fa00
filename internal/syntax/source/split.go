package source

import (
	"bytes"
	"encoding/json"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Split returns the span of each document in a stream of YAML or JSON. It does
// not parse, so one broken document cannot hide the next.
func Split(data []byte) []text.Span { return SplitAt(data, Markers(data)) }

// SplitAt is like [Split], but heeds only the given ones of the [Markers].
func SplitAt(data []byte, markers []int) []text.Span {
	var documents []text.Span
	start := 0
	marked := false // the document at hand has a "---"
	finish := func(end int) {
		if marked || hasContent(data[start:end]) {
			documents = append(documents, splitJSON(data, text.Span{Start: start, End: end})...)
			start = end
		}
	}
	for _, at := range markers {
		if data[at] == '-' {
			// Comments and directives before a marker belong to its document.
			finish(at)
			marked = true
			continue
		}
		finish(text.NextLine(data, at))
		start = text.NextLine(data, at)
		marked = false
	}
	finish(len(data))
	return documents
}

// Markers returns the offset of each line that starts or ends a document.
func Markers(data []byte) []int {
	var offsets []int
	for at := 0; at < len(data); at = text.NextLine(data, at) {
		if (data[at] == '-' || data[at] == '.') && isMarker(data[at:]) {
			offsets = append(offsets, at)
		}
	}
	return offsets
}

// isMarker reports whether a line starts with the mark of a document's start or end.
func isMarker(line []byte) bool {
	const length = len("---")
	if !bytes.HasPrefix(line, []byte("---")) && !bytes.HasPrefix(line, []byte("...")) {
		return false
	}
	return len(line) == length || text.Space(line[length])
}

// hasContent reports whether data holds more than comments and directives.
func hasContent(data []byte) bool {
	at := nextToken(data, 0)
	for bytes.HasPrefix(data[at:], []byte("%YAML")) || bytes.HasPrefix(data[at:], []byte("%TAG")) {
		_, next := lineEnd(data, at)
		at = nextToken(data, next)
	}
	return at < len(data)
}

// splitJSON splits JSON objects that follow each other, as from jq. It returns
// any other document whole.
func splitJSON(data []byte, document text.Span) []text.Span {
	data = data[:document.End]
	if !mayHaveSeveralObjects(data[document.Start:]) {
		return []text.Span{document}
	}
	var values []text.Span
	start := document.Start
	for {
		open := text.SkipSpace(data, start)
		if open == len(data) && len(values) > 0 {
			values[len(values)-1].End = document.End
			return values
		}
		if open == len(data) || data[open] != '{' {
			return []text.Span{document}
		}
		end := text.BracketEnd(data, open)
		alone := len(values) == 0 && text.Blank(data[end:])
		if alone || !json.Valid(data[open:end]) {
			return []text.Span{document}
		}
		values = append(values, text.Span{Start: start, End: end})
		start = end
	}
}

// mayHaveSeveralObjects reports whether data starts with "{", and has another right after a "}".
func mayHaveSeveralObjects(data []byte) bool {
	opensAt := func(offset int) bool { return bytes.HasPrefix(data[text.SkipSpace(data, offset):], []byte("{")) }
	if !opensAt(0) {
		return false
	}
	for brace := range text.Offsets(data, '}') {
		if opensAt(brace + 1) {
			return true
		}
	}
	return false
}
