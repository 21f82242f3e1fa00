package text

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWordsFindsEachOccurrenceOnce(t *testing.T) {
	const sample = "static-pods: priority\nrun: base64 -d; aaaaaaaa static-pod riorit"
	for _, words := range [][]string{{"static-pods"}, {"riorit", "base64 -", "aaaaaa", "absent"}, {"run:", "static-pod"}} {
		prepared := NewWords(words...)
		for start := range len(sample) {
			for end := start; end <= len(sample); end++ {
				data := sample[start:end]
				var got, want [][2]int
				for offset, word := range prepared.In([]byte(data)) {
					got = append(got, [2]int{offset, word})
				}
				slices.SortFunc(got, func(a, b [2]int) int { return a[0] - b[0] })
				for offset := range len(data) {
					if i := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(data[offset:], word) }); i >= 0 {
						want = append(want, [2]int{offset, i})
					}
				}
				if !slices.Equal(want, got) {
					t.Fatalf("%q in %q (-want +got):\n%s", words, data, cmp.Diff(want, got))
				}
			}
		}
	}
}
