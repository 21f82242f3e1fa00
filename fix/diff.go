package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Diff returns a unified diff that "git apply" takes, or "" if nothing differs.
func Diff(path string, before, after []byte) string {
	path, old := strings.TrimPrefix(path, "/"), string(before)
	// It fails only for edits that overlap or lie outside the text.
	diff, _ := udiff.ToUnified(label("a/"+path), label("b/"+path), old, lineEdits(old, string(after)), udiff.DefaultContextLines)
	return diff
}

// lineEdits finds the lines that differ. udiff's own search gives up after a
// hundred changes and shows all between them as changed too. Fixes are small and
// far apart, so it is enough to look for the nearest lines that agree again.
func lineEdits(before, after string) (edits []udiff.Edit) {
	old, now := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	for offset := 0; len(old) > 0 || len(now) > 0; {
		if len(old) > 0 && len(now) > 0 && old[0] == now[0] {
			offset, old, now = offset+len(old[0]), old[1:], now[1:]
			continue
		}
		removed, added := resync(old, now)
		end := offset + len(strings.Join(old[:removed], ""))
		edits = append(edits, udiff.Edit{Start: offset, End: end, New: strings.Join(now[:added], "")})
		offset, old, now = end, old[removed:], now[added:]
	}
	return edits
}

// resync returns the fewest lines to skip on each side for the next ones to agree.
func resync(old, now []string) (removed, added int) {
	const horizon = 64
	for distance := 1; distance <= horizon; distance++ {
		for removed = max(0, distance-len(now)); removed <= min(distance, len(old)); removed++ {
			added = distance - removed
			if removed == len(old) && added == len(now) || removed < len(old) && added < len(now) && old[removed] == now[added] {
				return removed, added
			}
		}
	}
	return min(horizon/2, len(old)), min(horizon/2, len(now))
}

// label writes a path as git does in a patch's header.
func label(path string) string {
	var quoted strings.Builder
	for _, c := range []byte(path) {
		switch {
		case c == '"' || c == '\\':
			quoted.WriteString(`\` + string(c))
		case c < ' ' || c == 0x7F:
			fmt.Fprintf(&quoted, `\%03o`, c)
		default:
			quoted.WriteByte(c)
		}
	}
	switch {
	case quoted.Len() > len(path):
		return `"` + quoted.String() + `"`
	case strings.Contains(path, " "):
		return path + "\t"
	default:
		return path
	}
}
