// Package spell tells which name a mistyped word was meant to be.
package spell

import (
	"math/bits"
	"slices"
)

// Slips is how many letters may be wrong, missing, extra or swapped.
const Slips = 2

// usualLength is the length up to which a word is folded without an allocation.
const usualLength = 48

// Nearest returns the name that word is closest to, if one is within [Slips].
// Case, "_" and "-" do not count. Of equally close names the first wins.
func Nearest(word string, names []string) (string, bool) {
	if slices.Contains(names, word) {
		return word, true
	}
	var wordBuffer, nameBuffer [usualLength]byte
	folded := fold(wordBuffer[:0], word)
	nearest := ""
	fewest := Slips + 1
	for _, name := range names {
		slips := distance(folded, fold(nameBuffer[:0], name), fewest-1)
		if slips < fewest {
			nearest = name
			fewest = slips
		}
	}
	return nearest, fewest <= Slips
}

// A Target is a name that is prepared for being looked for among many words.
type Target struct {
	folded  []byte
	letters uint32
}

// Targets prepares some names.
func Targets(names []string) []Target {
	targets := make([]Target, len(names))
	for i, name := range names {
		targets[i].folded = fold(nil, name)
		targets[i].letters, _ = letters(name)
	}
	return targets
}

// Find returns the index of the first target that word is within [Slips] of, or -1.
func Find[S string | []byte](word S, targets []Target) int {
	set, length := letters(word)
	for i, target := range targets {
		if length < len(target.folded)-Slips || length > len(target.folded)+Slips {
			continue
		}
		// One slip adds at most one letter to the set and takes at most one away, which rules out most words.
		if bits.OnesCount32(set&^target.letters) > Slips || bits.OnesCount32(target.letters&^set) > Slips {
			continue
		}
		var buffer [usualLength]byte
		if distance(fold(buffer[:0], word), target.folded, Slips) <= Slips {
			return i
		}
	}
	return -1
}

// letters returns the set of a word's letters, in either case, and its length once it is folded.
func letters[S string | []byte](word S) (set uint32, length int) {
	for i := range len(word) {
		if bit := letterBits[word[i]]; bit != 0 {
			set |= bit
			length++
		}
	}
	return set, length
}

// letterBits has a bit for each letter, which other bytes share, and none for "_" and "-".
var letterBits = func() (table [256]uint32) {
	const setSize = 32
	for c := range table {
		table[c] = 1 << (c % setSize)
	}
	table['_'] = 0
	table['-'] = 0
	return table
}()

// fold appends word to out, in lower case and without "_" and "-".
func fold[S string | []byte](out []byte, word S) []byte {
	for i := range len(word) {
		switch c := word[i]; {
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
		a = a[1:]
		b = b[1:]
	}
	lengthDifference := max(len(a)-len(b), len(b)-len(a))
	switch {
	case lengthDifference > limit:
		return limit + 1
	case len(a) == 0 || len(b) == 0:
		return lengthDifference
	case limit == 0:
		return 1
	}
	wrong := distance(a[1:], b[1:], limit-1)
	extra := distance(a[1:], b, limit-1)
	missing := distance(a, b[1:], limit-1)
	rest := min(wrong, extra, missing)
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	if swapped {
		rest = min(rest, distance(a[2:], b[2:], limit-1))
	}
	return 1 + rest
}

// OneSlip reports whether two words differ by one letter that is wrong, missing, extra or swapped.
func OneSlip(a, b string) bool { return distance([]byte(a), []byte(b), 1) == 1 }
