package carrier

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// dataURL matches the header of a data URL, which ends in base64URL if the data is in base64.
var dataURL = pattern.Lazy(`^data:[\w/+.;=-]*,`)

const base64URL = ";base64,"

func isDataURL(value string) bool {
	return strings.HasPrefix(value, "data:") && dataURL().MatchString(value)
}

// unreserved are the characters that no URL needs to escape.
const unreserved = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.~"

// A urlStyle is how one URL escapes its data.
type urlStyle struct {
	bare      [256]bool // the bytes that it leaves as they are
	lowerCase bool      // of its hexadecimal digits
}

func (s *urlStyle) leaveBare(characters string) {
	for _, c := range []byte(characters) {
		s.bare[c] = true
	}
}

func (s *urlStyle) escape(data string) string {
	var out strings.Builder
	for _, c := range []byte(data) {
		switch {
		case s.bare[c] && c != '%':
			out.WriteByte(c)
		case s.lowerCase:
			fmt.Fprintf(&out, "%%%02x", c)
		default:
			fmt.Fprintf(&out, "%%%02X", c)
		}
	}
	return out.String()
}

// percentDecode decodes the data of a URL, which starts at offset. New text is
// escaped in the URL's own style.
func percentDecode(t *text.Text, offset int) *text.Text {
	var style urlStyle
	style.leaveBare(unreserved)
	if bytes.HasSuffix(t.Bytes[:offset], []byte(base64URL)) && bytes.IndexByte(t.Bytes, '%') < 0 {
		style.leaveBare("+/=")
	}
	b := t.Derive(text.Span{Start: offset, End: len(t.Bytes)})
	for at := offset; at < len(t.Bytes); {
		written := text.Span{Start: at, End: at + 1}
		if value, ok := percentEscape(t.Bytes[at:]); ok {
			written.End = at + escapeLength
			style.lowerCase = style.lowerCase || bytes.ContainsAny(t.Bytes[at:written.End], "abcdef")
			b.Put(written, value)
		} else {
			style.bare[t.Bytes[at]] = true
			b.Copy(written)
		}
		at = written.End
	}
	decoded := b.Text()
	decoded.Obscure = true
	decoded.Escape = style.escape
	return decoded
}

const escapeLength = len("%20")

// percentEscape returns the value of the escape that data starts with, if it does.
func percentEscape(data []byte) (value string, ok bool) {
	if len(data) < escapeLength || data[0] != '%' {
		return "", false
	}
	var decoded [1]byte
	_, err := hex.Decode(decoded[:], data[1:escapeLength])
	return string(decoded[:]), err == nil
}
