package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode/utf16"
)

// ErrUTF16 is the reason why text that was converted from UTF-16 is not edited.
var ErrUTF16 = errors.New("the text is UTF-16; save it as UTF-8 to have it fixed")

// FromUTF16 returns data as UTF-8 if it starts with a UTF-16 byte order mark.
// The mark is kept, so that the result is still read as YAML and not as JSON.
func FromUTF16(data []byte) ([]byte, bool) {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		order = binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		order = binary.BigEndian
	default:
		return data, false
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return []byte(string(utf16.Decode(units))), true
}

// Sample is how many leading bytes [Binary] looks at. It is git's number.
const Sample = 8000

// Binary reports whether data is not text, judging by a NUL near its start.
func Binary(data []byte) bool {
	head, _ := FromUTF16(data[:min(len(data), Sample)])
	return bytes.IndexByte(head, 0) >= 0
}
