package text

import (
	"bytes"
	"encoding/binary"
	"iter"
	"math/bits"
)

// Words finds several words in one pass, at about a tenth of the cost of looking at
// each byte for each of them. It takes a sample of four bytes every so often, and
// compares only where that is a part of some word.
type Words struct {
	words [][]byte
	// stride is the distance between samples. One sample starts within that many bytes
	// of the start of each occurrence, and lies wholly in it.
	stride     int
	candidates [1 << hashBits]uint16 // by the hash of a sample: a bit for each word
}

const (
	mostWords  = 16
	sampleSize = 4
	hashBits   = 12
)

// NewWords prepares at most sixteen words of at least four bytes each. The longer the
// shortest is, the faster they are found.
func NewWords(words ...string) *Words {
	if len(words) > mostWords {
		panic("text: too many words") // the others would never be found
	}
	w := &Words{stride: len(words[0]) - sampleSize + 1}
	for _, word := range words {
		w.words = append(w.words, []byte(word))
		w.stride = min(w.stride, len(word)-sampleSize+1)
	}
	for i, word := range w.words {
		for start := range w.stride {
			w.candidates[hashSample(word[start:])] |= 1 << i
		}
	}
	return w
}

func hashSample(data []byte) uint32 {
	const goldenRatio = 0x9E3779B1 // Knuth's multiplier
	return binary.LittleEndian.Uint32(data) * goldenRatio >> (32 - hashBits)
}

// In yields the offset of each occurrence in data, and the index of its word.
func (w *Words) In(data []byte) iter.Seq2[int, int] {
	return func(yield func(offset, word int) bool) {
		for at := w.next(data, 0); at >= 0; at = w.next(data, at+w.stride) {
			for set := w.candidates[hashSample(data[at:])]; set != 0; set &= set - 1 {
				word := bits.TrailingZeros16(set)
				for start := max(0, at-w.stride+1); start <= at; start++ {
					if bytes.HasPrefix(data[start:], w.words[word]) && !yield(start, word) {
						return
					}
				}
			}
		}
	}
}

// next returns the offset of the first sample that may be part of a word, or -1.
func (w *Words) next(data []byte, from int) int {
	for at := from; at+sampleSize <= len(data); at += w.stride {
		if w.candidates[hashSample(data[at:at+sampleSize])] != 0 {
			return at
		}
	}
	return -1
}

// AnyIn reports whether data holds one of the words.
func (w *Words) AnyIn(data []byte) bool {
	for range w.In(data) {
		return true
	}
	return false
}
