package text

import (
	"bytes"
	"iter"
	"strings"
)

// commonBytes are the bytes that fill manifests, the most frequent first.
const commonBytes = " etainsorcl\ndpmuhf:gy.bv-/kw"

// Has reports whether data holds a word.
func Has(data []byte, word string) bool { return Index(data, word) >= 0 }

// Index returns the offset of the first occurrence of a word, or -1.
func Index(data []byte, word string) int {
	for start := range Occurrences(data, word) {
		return start
	}
	return -1
}

// Occurrences yields the offset of each occurrence of a word. [bytes.Index] stops at each occurrence
// of the word's first byte. This stops at its rarest one, which in YAML is several times faster.
func Occurrences(data []byte, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		anchor := rarestByte(word)
		for start := range Offsets(data[min(anchor, len(data)):], word[anchor]) {
			if bytes.HasPrefix(data[start:], []byte(word)) && !yield(start) {
				return
			}
		}
	}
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
