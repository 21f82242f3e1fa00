package skim

import (
	"bytes"
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Shortcuts decide what need not be parsed, given what the rules are about.
type Shortcuts struct {
	keys [][]byte // those that Scan does not look for by itself
}

// NewShortcuts returns the shortcuts for rules that are about the given keys.
func NewShortcuts(keys []string) Shortcuts {
	var s Shortcuts
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		if !slices.Contains(scannedKeys, key) {
			s.keys = append(s.keys, []byte(key))
		}
	}
	return s
}

const (
	// telling are the signs of an object that is checked whatever else it has.
	telling = Pod | Class | Policy | Kubelet | ClassName | Pointer | Payload | OpenKind
	// podSpec are those of one that is checked if it has a priority field.
	podSpec = Workload | Containers
)

// EveryWorkload is the filter for a rule that may be about anything. It passes
// over only what holds no object at all.
func EveryWorkload(data []byte) (worth bool, unneeded []text.Span) {
	return Scan(data).Any(^(Host | Disguise)), nil
}

// Having returns a filter that passes over the documents that have none of some signs,
// and over the bulk of the others.
func Having(wanted Signs) func(data []byte) (worth bool, unneeded []text.Span) {
	return func(data []byte) (bool, []text.Span) {
		found := locateSigns(data)
		if !found.signs.Any(wanted) {
			return false, nil
		}
		return true, Shortcuts{}.bulk(data, found, Pod|OpenKind|Payload)
	}
}

// Documents is a filter that passes over whole documents.
func (s Shortcuts) Documents(data []byte) (worth bool, unneeded []text.Span) {
	return s.matters(data, Scan(data)), nil
}

// DocumentsAndBulk is a filter that also passes over the bulk of the others.
func (s Shortcuts) DocumentsAndBulk(data []byte) (worth bool, unneeded []text.Span) {
	return s.withBulk(data, Pod|OpenKind|Payload)
}

// ItemsAndBulk is like [Shortcuts.DocumentsAndBulk], for the items of a List. A Pod that is
// an item is not static, so nothing is kept for the sake of telling.
func (s Shortcuts) ItemsAndBulk(data []byte) (worth bool, unneeded []text.Span) {
	return s.withBulk(data, Payload)
}

func (s Shortcuts) withBulk(data []byte, ofStaticPod Signs) (worth bool, unneeded []text.Span) {
	found := locateSigns(data)
	if !s.matters(data, found.signs) {
		return false, nil
	}
	return true, s.bulk(data, found, ofStaticPod)
}

// matters reports whether a document could give a finding. A workload that has none of
// the keys can give only one, invalid-syntax, and no template can give that.
func (s Shortcuts) matters(data []byte, signs Signs) bool {
	switch {
	case signs.Any(telling):
		return true
	case signs.Any(Mention) && bytes.Contains(data, []byte("prioritylint")):
		return true // an ignore that silences nothing is a finding
	case !signs.Any(podSpec):
		return false
	case signs.Any(ClassKey|NumberKey|Disguise) || s.mentionedIn(data):
		return true
	default:
		return signs.Any(Workload) && !hasAction(data) && !WellFormed(data)
	}
}

// hasAction reports whether data surely has a tag of a Go or Jinja template.
func hasAction(data []byte) bool {
	_, rest, _ := bytes.Cut(data, []byte("{{"))
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	return bytes.Contains(line, []byte("}}")) && !bytes.Contains(line, []byte("/*"))
}

func (s Shortcuts) mentionedIn(data []byte) bool {
	return slices.ContainsFunc(s.keys, func(key []byte) bool { return bytes.Contains(data, key) })
}
