package text

import (
	"bytes"
	"errors"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// BOM is the UTF-8 byte order mark.
const BOM = "\uFEFF"

// A Mark is the byte order mark that a file or a payload starts with, or "". To
// Kubernetes, text after one is YAML even if it looks like JSON.
type Mark string

var errUTF16 = errors.New("the text is UTF-16; save it as UTF-8 to have it fixed")

// Frozen returns the reason why text with this mark is not edited, or nil.
func (m Mark) Frozen() error {
	if m == "" || m == BOM {
		return nil
	}
	return errUTF16
}

// MarkOf returns the mark that raw starts with.
func MarkOf(raw []byte) Mark {
	for _, mark := range [...]Mark{BOM, "\xff\xfe", "\xfe\xff"} {
		if bytes.HasPrefix(raw, []byte(mark)) {
			return mark
		}
	}
	return ""
}

// Decode returns the bytes of a file or a payload as UTF-8 without a mark, which is all
// that the readers see.
func Decode(raw []byte) ([]byte, Mark) {
	mark := MarkOf(raw)
	if mark == "" {
		return raw, ""
	}
	data, _, _ := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), raw) // it replaces what is malformed
	return data, mark
}

// Decode is like the function [Decode], for a payload.
func (t *Text) Decode() *Text {
	data, mark := Decode(t.Bytes)
	if mark == "" {
		return t
	}
	decoded := t.Slice(Span{len(mark), len(t.Bytes)})
	if mark.Frozen() != nil {
		decoded = t.Decoded(t.All(), data, bytes.Clone)
	}
	decoded.Mark = mark
	decoded.Frozen = mark.Frozen()
	return decoded
}

// Sample is how many leading bytes [Binary] looks at. It is git's number.
const Sample = 8000

// Binary reports whether raw is not text, judging by a NUL near its start.
func Binary(raw []byte) bool {
	head, _ := Decode(raw[:min(len(raw), Sample)])
	return bytes.IndexByte(head, 0) >= 0
}
