package skim

import (
	"bytes"
	"slices"

	"github.com/prioritylint/prioritylint/lint/internal/text"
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

// ordinary are the signs of a workload that has nothing to do with priority.
const ordinary = Workload | Containers | Host

// EveryWorkload is the filter for a rule that may be about anything. It passes
// over only what holds no object at all.
func EveryWorkload(data []byte) (worth bool, unneeded []text.Span) {
	return Scan(data).Any(^Host), nil
}

// Documents is a filter that passes over whole documents.
func (s Shortcuts) Documents(data []byte) (worth bool, unneeded []text.Span) {
	return s.matters(data, Scan(data)), nil
}

// DocumentsAndBulk is a filter that also passes over the bulk of the others.
func (s Shortcuts) DocumentsAndBulk(data []byte) (worth bool, unneeded []text.Span) {
	signs := Scan(data)
	if !s.matters(data, signs) {
		return false, nil
	}
	return true, s.bulk(data, signs)
}

// matters reports whether a document could give a finding. A workload that
// mentions none of the keys can give only one, invalid-syntax.
func (s Shortcuts) matters(data []byte, signs Signs) bool {
	switch {
	case signs.Any(^ordinary):
		return true
	case !signs.Any(Workload | Containers):
		return false
	case s.mentionedIn(data):
		return true
	default:
		return signs.Any(Workload) && !WellFormed(data)
	}
}

func (s Shortcuts) mentionedIn(data []byte) bool {
	return slices.ContainsFunc(s.keys, func(key []byte) bool { return bytes.Contains(data, key) })
}
