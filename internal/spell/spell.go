// Package spell tells which name a mistyped word was meant to be.
package spell

import (
	"math/bits"
	"slices"
)

// Slips is how many letters may be wrong, missing, extra or swapped.
const Slips = 2

// Nearest returns the name that word is closest to, if one is within [Slips].
// Case, "_" and "-" do not count. Of equally close names the first wins.
func Nearest(word string, names []string) (string, bool) {
	if slices.Contains(names, word) {
		return word, true
	}
	var wordBuffer, nameBuffer [32]byte
	w := fold(wordBuffer[:0], word)
	best, fewest := "", Slips+1
	for _, name := range names {
		if d := distance(w, fold(nameBuffer[:0], name), fewest-1); d < fewest {
			best, fewest = name, d
		}
	}
	return best, fewest <= Slips
}

// A Target is a name that is prepared for being looked for among many words.
type Target struct {
	folded  []byte
	letters uint32
}

// NewTarget prepares a name.
func NewTarget(name string) Target {
	folded := fold(nil, name)
	return Target{folded, letters(folded)}
}

// Find returns the index of the first target that word is within [Slips] of, or -1.
func Find(word []byte, targets []Target) int {
	var buffer [64]byte
	w := fold(buffer[:0], word)
	set := letters(w)
	// One slip changes at most two members of the set, which rules out most words.
	return slices.IndexFunc(targets, func(t Target) bool {
		return bits.OnesCount32(set^t.letters) <= 2*Slips && distance(w, t.folded, Slips) <= Slips
	})
}

func letters(s []byte) (set uint32) {
	for _, c := range s {
		set |= 1 << (c % 32)
	}
	return set
}

func fold[S string | []byte](out []byte, s S) []byte {
	for i := range len(s) {
		switch c := s[i]; {
		case 'A' <= c && c <= 'Z':
			out = append(out, c+'a'-'A')
		case c != '_' && c != '-':
			out = append(out, c)
		}
	}
	return out
}

// distance counts the slips between a and b, in which a swap of neighbours is one
// slip. It gives up with limit+1 if there are more than limit.
func distance(a, b []byte, limit int) int {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch gap := max(len(a)-len(b), len(b)-len(a)); {
	case gap > limit:
		return limit + 1
	case len(a) == 0 || len(b) == 0:
		return gap
	case limit == 0:
		return 1
	}
	rest := min(distance(a[1:], b[1:], limit-1), distance(a[1:], b, limit-1), distance(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, distance(a[2:], b[2:], limit-1))
	}
	return 1 + rest
}
