package carrier

import (
	"bytes"
	"regexp"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// cloud-init takes several parts in one MIME archive. Package mime/multipart would
// read them, but not say where they are.
var (
	multipartHeader = regexp.MustCompile(`(?i)^(?:[\w-]+:.*\n)*content-type: *multipart/\w+;\s*boundary="?([^"\r\n]+)`)
	base64Header    = regexp.MustCompile(`(?i)^content-transfer-encoding: *base64`)
)

// boundary returns the line that separates the parts of a MIME archive, or nil.
func boundary(data []byte) []byte {
	head := data[text.AfterBOM(data):min(len(data), 512)]
	if !bytes.Contains(head, []byte("multipart/")) {
		return nil
	}
	if match := multipartHeader.FindSubmatch(head); match != nil {
		return append([]byte("--"), match[1]...)
	}
	return nil
}

func (r *Reading) multipart(t *text.Text, origin Origin) {
	separator := boundary(t.Bytes)
	var w wrapping
	inHeader, start := false, -1
	finish := func(end int) {
		if start >= 0 {
			r.unwrap(t.Slice(text.Span{Start: start, End: end}), w, origin)
		}
	}
	for s, line := range text.Lines(t.Bytes, 0) {
		switch {
		case bytes.HasPrefix(line, separator):
			finish(s.Start)
			inHeader, start, w = true, -1, wrapping{}
		case inHeader && len(line) == 0:
			inHeader, start = false, text.NextLine(t.Bytes, s.End)
		case inHeader:
			w.base64 = w.base64 || base64Header.Match(line)
		}
	}
	finish(len(t.Bytes))
}
