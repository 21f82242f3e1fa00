package files

import (
	"bytes"
	"compress/gzip"
	"io"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// IsBinary reports whether a file that starts with head is passed over for not being
// text. Compressed text is text, and a kubelet tries to read whatever is in its directory.
func (e Entry) IsBinary(head []byte) bool {
	return text.Binary(head) && e.Route() != k8s.KubeletDirectory && !isCompressedText(head)
}

func isCompressedText(head []byte) bool {
	reader, err := gzip.NewReader(bytes.NewReader(head))
	if err != nil {
		return false
	}
	sample, _ := io.ReadAll(io.LimitReader(reader, text.Sample)) // head may end early
	return !text.Binary(sample)
}
