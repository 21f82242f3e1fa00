package text

import (
	"bytes"
	"errors"

	"golang.org/x/text/encoding/unicode"
)

// ErrUTF16 is the reason why text that was converted from UTF-16 is not edited.
var ErrUTF16 = errors.New("the text is UTF-16; save it as UTF-8 to have it fixed")

// FromUTF16 returns data as UTF-8 if it starts with a UTF-16 byte order mark.
// The mark is kept, so that the result is still read as YAML and not as JSON.
func FromUTF16(data []byte) ([]byte, bool) {
	if !bytes.HasPrefix(data, []byte("\xff\xfe")) && !bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return data, false
	}
	// The decoder fails only without a mark. It replaces what is malformed.
	decoded, _ := unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM).NewDecoder().Bytes(data)
	return append([]byte(BOM), decoded...), true
}

// Sample is how many leading bytes [Binary] looks at. It is git's number.
const Sample = 8000

// Binary reports whether data is not text, judging by a NUL near its start.
func Binary(data []byte) bool {
	head, _ := FromUTF16(data[:min(len(data), Sample)])
	return bytes.IndexByte(head, 0) >= 0
}
