// Package spell tells which name a mistyped word was meant to be.
package spell

import "slices"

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
