package skim

import (
	"bytes"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// Describes reports whether a document is surely a schema or a policy, in which what
// looks like a pod is a pattern. Those are often a repository's largest files.
func Describes(data []byte) bool {
	const key = "apiVersion:"
	rest, found := bytes.CutPrefix(data[text.AfterBOM(data):], []byte(key))
	if !found {
		_, rest, found = bytes.Cut(data, []byte("\n"+key))
	}
	// A template may choose between two.
	return found && k8s.Describes(string(wordAfter(rest))) && !text.Has(rest, "\n"+key)
}
