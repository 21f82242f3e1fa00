package k8s

import (
	"bytes"
	"iter"
)

// MentionStems are what any name of a priority field has in it, in any language's spelling.
var MentionStems = []string{"riority", "RIORITY"}

// Mentions yields the offset of each of the [MentionStems] in data, a stem at a time.
func Mentions(data []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, stem := range MentionStems {
			for at := 0; ; at += len(stem) {
				distance := bytes.Index(data[at:], []byte(stem))
				if distance < 0 {
					break
				}
				at += distance
				if !yield(at) {
					return
				}
			}
		}
	}
}

// MentionsPriority reports whether any text speaks of priority.
func MentionsPriority(data []byte) bool {
	for range Mentions(data) {
		return true
	}
	return false
}
