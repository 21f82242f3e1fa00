package text

import (
	"bytes"
	"iter"
	"strings"
)

// commonBytes are the bytes that fill manifests, the most frequent first.
const commonBytes = " etainsorcl\ndpmuhf:gy.bv-/kw"

// Has reports whether data holds a word. [bytes.Contains] stops at each occurrence
// of the word's first byte. This stops at its rarest one, which in YAML is several
// times faster.
func Has(data []byte, word string) bool {
	anchor := rarestByte(word)
	for at := anchor; at < len(data); at++ {
		distance := bytes.IndexByte(data[at:], word[anchor])
		if distance < 0 {
			return false
		}
		at += distance
		if bytes.HasPrefix(data[at-anchor:], []byte(word)) {
			return true
		}
	}
	return false
}

func rarestByte(word string) int {
	rarest := 0
	lowestRank := -1
	for i := range len(word) {
		rank := strings.IndexByte(commonBytes, word[i])
		if rank < 0 {
			return i
		}
		if rank > lowestRank {
			rarest = i
			lowestRank = rank
		}
	}
	return rarest
}

// Offsets yields the offset of each occurrence of a byte in data.
func Offsets(data []byte, c byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at++ {
			distance := bytes.IndexByte(data[at:], c)
			if distance < 0 {
				return
			}
			at += distance
			if !yield(at) {
				return
			}
		}
	}
}
