package skim

import (
	"bytes"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// PodKindAt reports whether the word Pod at an offset is the value of a key "kind",
// and returns the offset of that key.
func PodKindAt(data []byte, at int) (key int, ok bool) {
	end := at + len(k8s.Pod)
	if end < len(data) && isLetter(data[end]) {
		return 0, false
	}
	before := trimPadding(data[:at])
	for _, operator := range []string{":", "=", "=>", ":="} {
		if rest, found := bytes.CutSuffix(before, []byte(operator)); found {
			rest = trimPadding(rest)
			key = len(rest) - len("kind")
			if key >= 0 && bytes.EqualFold(rest[key:], []byte("kind")) {
				return key, true
			}
		}
	}
	return 0, false
}

func trimPadding(data []byte) []byte {
	for len(data) > 0 && isPadding(data[len(data)-1]) {
		data = data[:len(data)-1]
	}
	return data
}
