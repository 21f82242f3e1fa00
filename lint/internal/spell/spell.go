// Package spell tells which name a mistyped word was meant to be.
package spell

import "math/bits"

// Slips is how many letters may be wrong, missing, extra or swapped.
const Slips = 2

// longest is the length of the longest Kubernetes name.
const longest = 253

// Nearest returns the name that word is closest to, if one is within [Slips].
// Case, "_" and "-" do not count. Of equally close names the first wins.
func Nearest(word string, names []string) (string, bool) {
	var wordBuffer, nameBuffer [32]byte
	w := fold(wordBuffer[:0], word)
	best, fewest := "", Slips+1
	for _, name := range names {
		if d := distance(w, fold(nameBuffer[:0], name)); d < fewest {
			best, fewest = name, d
		}
	}
	return best, fewest <= Slips
}

func fold(out []byte, s string) []byte {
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

// distance counts the slips between a and b, in which a swap of neighbours is
// one slip. Any count above Slips may be given as Slips+1.
func distance(a, b []byte) int {
	if max(len(a)-len(b), len(b)-len(a)) > Slips || len(b) > longest ||
		bits.OnesCount32(letters(a)^letters(b)) > 2*Slips {
		return Slips + 1
	}
	before, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range above {
		above[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			cost := 1
			if a[i] == b[j] {
				cost = 0
			}
			row[j+1] = min(above[j+1]+1, row[j]+1, above[j]+cost)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], before[j-1]+1)
			}
		}
		before, above, row = above, row, before
	}
	return above[len(b)]
}

// letters returns the set of letters in s. One slip changes at most two members.
func letters(s []byte) (set uint32) {
	for _, c := range s {
		set |= 1 << (c % 32)
	}
	return set
}
