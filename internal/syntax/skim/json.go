package skim

import (
	"bytes"
	"encoding/json"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// jsonBulk returns the bulk fields of a JSON object, each with what lies between its
// brackets as its value. It reports false if data is no such object.
func jsonBulk(data []byte) ([]bulkField, bool) {
	start := text.SkipSpace(data, 0)
	if !bytes.HasPrefix(data[start:], []byte("{")) || !json.Valid(data) {
		return nil, false
	}
	var fields []bulkField
	for at := start; ; {
		distance := bytes.IndexByte(data[at:], '"')
		if distance < 0 {
			return fields, true
		}
		quote := at + distance
		at = text.QuoteEnd(data, quote)
		key := data[quote+1 : at-1]
		colon := text.SkipSpace(data, at)
		if data[colon] != ':' || !isBulkKey(string(key)) {
			continue
		}
		bracket := text.SkipSpace(data, colon+1)
		if data[bracket] == '[' || data[bracket] == '{' {
			at = text.BracketEnd(data, bracket)
			value := text.Span{Start: bracket + 1, End: at - 1}
			fields = append(fields, bulkField{key: key, value: value, start: value.Start})
		}
	}
}
