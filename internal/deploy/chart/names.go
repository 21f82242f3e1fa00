package chart

import (
	"bytes"
	"iter"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// hasClassSuffix reports whether a key ends in priorityClassName, in any spelling.
func hasClassSuffix(key string) bool { return k8s.EndsInWords(key, k8s.ClassKey) }

func isSpellingOfClassKey(key string) bool {
	meant, near := k8s.PodKeys.Meant(key)
	return near && meant == k8s.ClassKey
}

// classMentions yields the offset of each of [k8s.Mentions] that "class" follows, in any spelling.
func classMentions(data []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := range k8s.Mentions(data) {
			rest := bytes.TrimLeft(data[at+len(k8s.MentionStems[0]):], "_-")
			isClass := len(rest) > 1 && bytes.EqualFold(rest[:2], []byte("cl"))
			if isClass && !yield(at) {
				return
			}
		}
	}
}

// speaksOfClass reports whether data has a word such as priorityClassName.
func speaksOfClass(data []byte) bool {
	for range classMentions(data) {
		return true
	}
	return false
}
