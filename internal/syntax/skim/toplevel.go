package skim

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Describes reports whether a document is surely a schema or a policy, in which what
// looks like a pod is a pattern. Those are often a repository's largest files.
func Describes(data []byte) bool {
	version, rest, found := topLevelWord(data, "apiVersion:")
	// A template may choose between two.
	return found && k8s.Describes(version) && !text.Has(rest, "\napiVersion:")
}

// IsUnrelatedObject reports whether a document is surely one object of a kind that is not
// checked, such as a ConfigMap. It may yet have others inside it.
func IsUnrelatedObject(data []byte) bool {
	kind, rest, found := topLevelWord(data, "kind:")
	isPlain := found && kind != "" && !strings.ContainsFunc(kind, func(r rune) bool { return !unicode.IsLetter(r) })
	isUnrelated := k8s.KindOf(kind).Category == k8s.Unrelated && !strings.HasSuffix(kind, "List")
	return isPlain && isUnrelated && !text.Has(rest, "\nkind:")
}

// topLevelWord returns the first word after the first line that starts with a key, and
// all that follows the key.
func topLevelWord(data []byte, key string) (word string, rest []byte, found bool) {
	rest, found = bytes.CutPrefix(data, []byte(key))
	if found {
		return string(wordAfter(rest)), rest, true
	}
	lineBreak := text.Index(data, "\n"+key)
	if lineBreak < 0 {
		return "", nil, false
	}
	rest = data[lineBreak+1+len(key):]
	return string(wordAfter(rest)), rest, true
}
