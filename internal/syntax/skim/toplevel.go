package skim

import (
	"bytes"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Describes reports whether a document is surely a schema or a policy, in which what
// looks like a pod is a pattern. Those are often a repository's largest files.
func Describes(data []byte) bool {
	const key = "\napiVersion:"
	rest, found := bytes.CutPrefix(data, []byte(key[1:]))
	if !found {
		line := text.Index(data, key)
		if line < 0 {
			return false
		}
		rest = data[line+len(key):]
	}
	// A template may choose between two.
	return k8s.Describes(string(wordAfter(rest))) && !text.Has(rest, key)
}
