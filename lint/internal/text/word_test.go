package text

import (
	"strings"
	"testing"
)

func TestHasAgreesWithContains(t *testing.T) {
	const sample = "static-pods: a-b\nrun: base64 -d; static-pod"
	for start := range len(sample) {
		for end := start; end <= len(sample); end++ {
			data := sample[start:end]
			for _, word := range []string{"static-pods", "base64 -", "a", "-d", "absent"} {
				if got, want := Has([]byte(data), word), strings.Contains(data, word); got != want {
					t.Fatalf("Has(%q, %q) = %v", data, word, got)
				}
			}
		}
	}
}
