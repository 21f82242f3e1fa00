package text

import (
	"strings"
	"testing"
)

func TestIndexAgreesWithStrings(t *testing.T) {
	const sample = "static-pods: a-b\nrun: base64 -d; static-pod"
	for start := range len(sample) {
		for end := start; end <= len(sample); end++ {
			data := sample[start:end]
			for _, word := range []string{"static-pods", "base64 -", "a", "-d", "absent"} {
				if got, want := Index([]byte(data), word), strings.Index(data, word); got != want {
					t.Fatalf("Index(%q, %q) = %v", data, word, got)
				}
			}
		}
	}
}
