package carrier

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/textproto"
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// longestHeader bounds the search for the header of a MIME archive, in which
// cloud-init takes several parts.
const longestHeader = 4096

func isMultipart(data []byte) bool { return archiveBoundary(data) != "" }

// archiveBoundary returns the boundary of the MIME archive in data, or "" if it is none.
func archiveBoundary(data []byte) string {
	head := data[:min(len(data), longestHeader)]
	if !bytes.Contains(head, []byte("ultipart/")) && !bytes.Contains(head, []byte("ULTIPART/")) {
		return ""
	}
	if bytes.HasPrefix(head, []byte("From ")) { // a mailbox's line, which Python may write first
		head = head[text.NextLine(head, 0):]
	}
	// What follows the header may be cut off or malformed, and its type is all that matters.
	header, _ := textproto.NewReader(bufio.NewReader(bytes.NewReader(head))).ReadMIMEHeader()
	return boundaryOf(header)
}

func boundaryOf(header textproto.MIMEHeader) string {
	mediaType, parameters, err := mime.ParseMediaType(header.Get("Content-Type"))
	if err != nil || !strings.HasPrefix(mediaType, "multipart/") {
		return ""
	}
	return parameters["boundary"]
}

func (r *Reading) multipart(t *text.Text, origin Origin) {
	r.parts(t, archiveBoundary(t.Bytes), origin)
}

// parts reads the parts that a boundary sets apart in t.
func (r *Reading) parts(t *text.Text, boundary string, origin Origin) {
	archive := multipart.NewReader(bytes.NewReader(t.Bytes), boundary)
	for done := 0; ; {
		part, err := archive.NextRawPart()
		if err != nil {
			r.restOfArchive(t.Slice(text.Span{Start: done, End: len(t.Bytes)}), err)
			return
		}
		// The only error is that the archive ends early, which cloud-init forgives.
		body, _ := io.ReadAll(part)
		span := locatePart(t.Bytes, done, boundary, body)
		r.part(t.Slice(span), part.Header, origin)
		done = span.End
	}
}

// locatePart returns where the body of the first part after offset lies, which
// package multipart does not tell. It includes the line break before the next boundary.
func locatePart(data []byte, offset int, boundary string, body []byte) text.Span {
	delimiter := offset + max(0, bytes.Index(data[offset:], []byte("--"+boundary)))
	start := len(data)
	for span, line := range text.Lines(data, delimiter) {
		if len(line) == 0 { // the end of the part's header
			start = text.NextLine(data, span.End)
			break
		}
	}
	start += max(0, bytes.Index(data[start:], body))
	end := min(start+len(body), len(data))
	if len(body) > 0 {
		end = text.NextLine(data, end)
	}
	return text.Span{Start: start, End: end}
}

func (r *Reading) part(t *text.Text, header textproto.MIMEHeader, origin Origin) {
	if boundary := boundaryOf(header); boundary != "" {
		inner := origin.inner(wrapping{})
		if inner.depth > maxEmbedding {
			r.limit(t, errEmbedding)
			return
		}
		r.parts(t, boundary, inner)
		return
	}
	encoding := strings.ToLower(header.Get("Content-Transfer-Encoding"))
	r.unwrap(t, wrapping{base64: encoding == "base64", quotedPrintable: encoding == "quoted-printable"}, origin)
}

// restOfArchive notes text that was not reached, since the archive is malformed.
func (r *Reading) restOfArchive(rest *text.Text, err error) {
	ended := errors.Is(err, io.EOF) && rest.Within.Start > 0
	encoded := bytes.Contains(rest.Bytes, []byte("base64"))
	if !ended && (encoded || mayHoldPod(rest.Bytes)) {
		r.noteDamage(rest, 0, "the MIME archive is malformed: "+err.Error())
	}
}
