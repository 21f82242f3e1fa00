package k8s

import (
	"bytes"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// An Addition is what more text for the same file does to the pod that is there.
type Addition int

// The additions, from the least to the most.
const (
	AddsNothing  Addition = iota
	AddsText              // it writes no priority, or is not in view
	AddsPriority          // it writes a priority key or the name of a system class
	AddsNumber            // that key is the one of the number
)

// AdditionOf returns what some text adds to a pod that it follows. It also reports whether the text starts
// a document of its own, so that nothing after it adds to that pod either.
func AdditionOf(data []byte) (addition Addition, separates bool) {
	var hasKind, hasVersion bool
	for _, line := range text.Lines(data, 0) {
		line = bytes.TrimLeft(line, "\t")
		content := bytes.TrimSpace(line)
		switch {
		case len(content) == 0 || content[0] == '#':
			continue
		case bytes.HasPrefix(line, []byte("---")):
			return addition, addition == AddsNothing
		case WritesNumber(content):
			addition = AddsNumber
		case WritesPriority(content):
			addition = max(addition, AddsPriority)
		}
		addition = max(addition, AddsText)
		hasKind = hasKind || bytes.HasPrefix(line, []byte("kind:"))
		hasVersion = hasVersion || bytes.HasPrefix(line, []byte("apiVersion:"))
		if hasKind && hasVersion {
			return AddsNothing, true
		}
	}
	return addition, false
}
