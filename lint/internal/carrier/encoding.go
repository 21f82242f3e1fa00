package carrier

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

var dataURL = regexp.MustCompile(`^data:[\w/+.;=-]*,`)

var errPayloadSize = &source.LimitError{Limit: "10 MiB a decoded payload"}

// decode undoes a payload's encodings. Each layer remembers how it was written,
// and writes an edited payload in the same way. If the payload is too large, its
// start is returned with the error.
func decode(t *text.Text, w wrapping) (_ *text.Text, err error) {
	if w.url {
		header := dataURL.Find(t.Bytes)
		w.base64 = bytes.HasSuffix(header, []byte(";base64,"))
		t = percentDecode(t, len(header))
	}
	if w.base64 {
		if t, err = base64Decode(t); err != nil {
			return nil, err
		}
	}
	if w.gzip || bytes.HasPrefix(t.Bytes, []byte("\x1f\x8b")) {
		if t, err = gunzip(t); err != nil {
			return nil, err
		}
	}
	if len(t.Bytes) > source.MaxDocument {
		return t, errPayloadSize
	}
	if converted, utf16 := text.FromUTF16(t.Bytes); utf16 {
		t = t.Decoded(t.All(), converted, bytes.Clone)
		t.Frozen = text.ErrUTF16
	}
	return t, nil
}

// percentDecode decodes the data of a URL, which starts at offset. New text
// leaves unescaped what the URL itself does, and uses the same case of digits.
func percentDecode(t *text.Text, offset int) *text.Text {
	b, format := t.Derive(text.Span{Start: offset, End: len(t.Bytes)}), "%%%02X"
	var bare [256]bool
	if bytes.HasSuffix(t.Bytes[:offset], []byte(";base64,")) && bytes.IndexByte(t.Bytes, '%') < 0 {
		bare['+'], bare['/'], bare['='] = true, true, true
	}
	for i := offset; i < len(t.Bytes); i++ {
		var value [1]byte
		if digits := t.Bytes[i+1 : min(i+3, len(t.Bytes))]; t.Bytes[i] == '%' && len(digits) == 2 {
			if _, err := hex.Decode(value[:], digits); err == nil {
				if bytes.ContainsAny(digits, "abcdef") {
					format = "%%%02x"
				}
				b.Put(text.Span{Start: i, End: i + 3}, string(value[:]))
				i += 2
				continue
			}
		}
		bare[t.Bytes[i]] = true
		b.Copy(text.Span{Start: i, End: i + 1})
	}
	decoded := b.Text()
	decoded.Obscure = true
	decoded.Escape = func(s string) string {
		var out strings.Builder
		for _, c := range []byte(s) {
			if bare[c] && c != '%' || 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || strings.IndexByte("-_.~", c) >= 0 {
				out.WriteByte(c)
			} else {
				fmt.Fprintf(&out, format, c)
			}
		}
		return out.String()
	}
	return decoded
}

// base64Decode keeps the alphabet, the padding and the width of the lines.
func base64Decode(t *text.Text) (*text.Text, error) {
	span := text.Span{Start: text.SkipSpace(t.Bytes, 0)}
	span.End = max(span.Start, len(bytes.TrimRight(t.Bytes, " \t\r\n")))
	// Folding hides a scalar's line breaks, so it is read as written if it can be.
	if t.Frozen == nil && bytes.IndexByte(t.Bytes[span.Start:span.End], ' ') >= 0 {
		if outer := t.Outward(span); !bytes.ContainsAny(t.Parent.Bytes[outer.Start:outer.End], `\%`) {
			t, span = t.Parent, outer
		}
	}
	written := t.Bytes[span.Start:span.End]
	lines := bytes.Fields(written)
	joined := bytes.Join(lines, nil)
	encoding := base64.StdEncoding
	if bytes.ContainsAny(joined, "-_") {
		encoding = base64.URLEncoding
	}
	if len(joined)%4 != 0 {
		encoding = encoding.WithPadding(base64.NoPadding)
	}
	data, err := encoding.AppendDecode(nil, joined)
	if err != nil {
		return nil, err
	}
	return t.Decoded(span, data, func(edited []byte) []byte {
		encoded := encoding.AppendEncode(nil, edited)
		if len(lines) < 2 {
			return encoded
		}
		width := len(lines[0])
		return bytes.Join(slices.Collect(slices.Chunk(encoded, width)), written[width:text.SkipSpace(written, width)])
	}), nil
}

// gunzip keeps the header, and the level of compression that it records.
func gunzip(t *text.Text) (*text.Text, error) {
	reader, err := gzip.NewReader(bytes.NewReader(t.Bytes))
	if err != nil {
		return nil, fmt.Errorf("not gzip: %w", err)
	}
	header := reader.Header
	data, err := io.ReadAll(io.LimitReader(reader, source.MaxDocument+1))
	if err != nil {
		return nil, fmt.Errorf("broken gzip: %w", err)
	}
	level := gzip.DefaultCompression
	switch extraFlags := t.Bytes[8]; extraFlags {
	case 2:
		level = gzip.BestCompression
	case 4:
		level = gzip.BestSpeed
	}
	return t.Decoded(t.All(), data, func(edited []byte) []byte {
		// Nothing here can fail but by writing a bad result, which the proof would catch.
		var out bytes.Buffer
		writer, _ := gzip.NewWriterLevel(&out, level)
		writer.Header = header
		_, _ = writer.Write(edited)
		_ = writer.Close()
		return out.Bytes()
	}), nil
}
