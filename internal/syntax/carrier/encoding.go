package carrier

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime/quotedprintable"
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

var errPayloadSize = &source.LimitError{Limit: "10 MiB a decoded payload"}

// decode undoes a payload's encodings. Each layer remembers how it was written,
// and writes an edited payload in the same way. If the payload is too large, its
// start is returned with the error. With any other error the text is nil.
func decode(t *text.Text, w wrapping) (_ *text.Text, err error) {
	if w.url {
		header := dataURL().Find(t.Bytes)
		w.base64 = bytes.HasSuffix(header, []byte(base64URL))
		t = percentDecode(t, len(header))
	}
	switch {
	case w.base64:
		t, err = base64Decode(t, w)
	case w.quotedPrintable:
		t, err = quotedPrintableDecode(t)
	}
	if err != nil {
		return nil, err
	}
	if w.gzip || isGzip(t.Bytes) {
		t, err = gunzip(t)
		if err != nil {
			return nil, err
		}
	}
	if len(t.Bytes) > source.MaxDocument {
		return t, errPayloadSize
	}
	return t.Decode(), nil
}

// base64Decode keeps the alphabet, the padding and the width of the lines.
func base64Decode(t *text.Text, w wrapping) (*text.Text, error) {
	at := base64Range(t)
	written := at.Text.Bytes[at.Start:at.End]
	lines := bytes.Fields(written)
	joined := bytes.Join(lines, nil)

	const quantum = 4 // the characters that padding fills up to
	encoding := base64.StdEncoding
	if bytes.ContainsAny(joined, "-_") {
		encoding = base64.URLEncoding
	}
	if len(joined)%quantum != 0 {
		encoding = encoding.WithPadding(base64.NoPadding)
	}
	data, err := encoding.AppendDecode(nil, joined)
	if err != nil {
		return nil, err
	}
	if w.unpadded {
		encoding = encoding.WithPadding(base64.NoPadding)
	}
	return at.Text.Decoded(at.Span, data, func(edited []byte) []byte {
		encoded := encoding.AppendEncode(nil, edited)
		if len(lines) <= 1 {
			return encoded
		}
		width := len(lines[0])
		lineBreak := written[width:text.SkipSpace(written, width)]
		return bytes.Join(slices.Collect(slices.Chunk(encoded, width)), lineBreak)
	}), nil
}

// findBase64 returns the offset of the first run of base64 that is longer than
// words and paths tend to be, or -1.
func findBase64(data []byte) int {
	const shortest = 60 // encoders end their lines at 60, 64 or 76 characters
	start := 0
	for i, c := range data {
		letter := ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z')
		digit := '0' <= c && c <= '9'
		switch {
		case !letter && !digit && c != '+' && c != '/':
			start = i + 1
		case i+1-start == shortest:
			return start
		}
	}
	return -1
}

// base64Range returns t without the white space around it. Folding hides a
// scalar's line breaks, so the range is that in t's parent if it reads the same there.
func base64Range(t *text.Text) text.Range {
	start := text.SkipSpace(t.Bytes, 0)
	end := max(start, len(bytes.TrimRight(t.Bytes, " \t\r\n")))
	own := text.Range{Text: t, Span: text.Span{Start: start, End: end}}
	folded := bytes.IndexByte(t.Bytes[start:end], ' ') >= 0
	if !folded || t.Frozen != nil {
		return own
	}
	outer := own.Outward()
	if bytes.ContainsAny(outer.Text.Bytes[outer.Start:outer.End], `\%`) {
		return own
	}
	// The edit then passes t by, so the parent's span has to stand in for it.
	standIn := outer.Text.Slice(outer.Span)
	if t.Accept != nil {
		standIn.Accept = func(edited []byte) error {
			return t.Accept(slices.Concat(t.Bytes[:start], bytes.Join(bytes.Fields(edited), []byte(" ")), t.Bytes[end:]))
		}
	}
	return text.Range{Text: standIn, Span: standIn.All()}
}

var errQuotedPrintable = errors.New("the part is quoted-printable, and encoding it again would change other lines")

func quotedPrintableDecode(t *text.Text) (*text.Text, error) {
	data, err := io.ReadAll(quotedprintable.NewReader(bytes.NewReader(t.Bytes)))
	if err != nil {
		return nil, err
	}
	decoded := t.Decoded(t.All(), data, bytes.Clone)
	decoded.Frozen = errQuotedPrintable
	return decoded, nil
}

func isGzip(data []byte) bool { return bytes.HasPrefix(data, []byte("\x1f\x8b")) }

// inflate returns at most limit bytes of what gzip has compressed. With an
// error, it returns what came before.
func inflate(compressed []byte, limit int64) ([]byte, gzip.Header, error) {
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, gzip.Header{}, fmt.Errorf("not gzip: %w", err)
	}
	header := reader.Header
	data, err := io.ReadAll(io.LimitReader(reader, limit))
	if err != nil {
		return data, header, fmt.Errorf("broken gzip: %w", err)
	}
	return data, header, nil
}

// gunzip keeps the header, and the level of compression that it records.
func gunzip(t *text.Text) (*text.Text, error) {
	data, header, err := inflate(t.Bytes, source.MaxDocument+1)
	if err != nil {
		return nil, err
	}
	return t.Decoded(t.All(), data, func(edited []byte) []byte {
		// Nothing here can fail but by writing a bad result, which the proof would catch.
		var out bytes.Buffer
		writer, _ := gzip.NewWriterLevel(&out, gzipLevel(t.Bytes))
		writer.Header = header
		_, _ = writer.Write(edited)
		_ = writer.Close()
		return out.Bytes()
	}), nil
}

// gzipLevel returns the level of compression that a sound header records.
func gzipLevel(compressed []byte) int {
	// The offset and the values of XFL, in RFC 1952.
	const extraFlags, slowest, fastest = 8, 2, 4
	switch compressed[extraFlags] {
	case slowest:
		return gzip.BestCompression
	case fastest:
		return gzip.BestSpeed
	default:
		return gzip.DefaultCompression
	}
}
