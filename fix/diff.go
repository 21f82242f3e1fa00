package fix

import (
	"fmt"
	"slices"
	"strings"
)

// margin is the number of unchanged lines around each change.
const margin = 3

// Diff returns a unified diff that "git apply" takes, or "" if nothing differs.
func Diff(path string, before, after []byte) string {
	old, now := slices.Collect(strings.Lines(string(before))), slices.Collect(strings.Lines(string(after)))
	changes := compare(old, now)
	if len(changes) == 0 {
		return ""
	}
	var out strings.Builder
	path = strings.TrimPrefix(path, "/")
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", label("a/"+path), label("b/"+path))
	for len(changes) > 0 {
		n := 1
		for n < len(changes) && changes[n].old.start-changes[n-1].old.end <= 2*margin {
			n++
		}
		writeHunk(&out, old, now, changes[:n])
		changes = changes[n:]
	}
	return out.String()
}

// A run is the lines from start up to, but not including, end.
type run struct{ start, end int }

// String writes the run as a hunk's header does.
func (r run) String() string {
	switch r.end - r.start {
	case 0:
		return fmt.Sprintf("%d,0", r.start)
	case 1:
		return fmt.Sprint(r.end)
	default:
		return fmt.Sprintf("%d,%d", r.start+1, r.end-r.start)
	}
}

// A change replaces a run of old lines by a run of new ones.
type change struct{ old, now run }

func writeHunk(out *strings.Builder, old, now []string, changes []change) {
	write := func(mark string, lines []string) {
		for _, line := range lines {
			if out.WriteString(mark + line); !strings.HasSuffix(line, "\n") {
				out.WriteString("\n\\ No newline at end of file\n")
			}
		}
	}
	first, last := changes[0], changes[len(changes)-1]
	above, below := min(margin, first.old.start), min(margin, len(old)-last.old.end)
	fmt.Fprintf(out, "@@ -%v +%v @@\n", run{first.old.start - above, last.old.end + below}, run{first.now.start - above, last.now.end + below})
	done := first.old.start - above
	for _, c := range changes {
		write(" ", old[done:c.old.start])
		write("-", old[c.old.start:c.old.end])
		write("+", now[c.now.start:c.now.end])
		done = c.old.end
	}
	write(" ", old[done:done+below])
}

// compare finds the lines that differ, in linear time. Fixes are small and far
// apart, so it is enough to look for the nearest lines that agree again.
func compare(old, now []string) (changes []change) {
	for i, j := 0, 0; i < len(old) || j < len(now); {
		if i < len(old) && j < len(now) && old[i] == now[j] {
			i, j = i+1, j+1
			continue
		}
		removed, added := resync(old[i:], now[j:])
		changes = append(changes, change{run{i, i + removed}, run{j, j + added}})
		i, j = i+removed, j+added
	}
	return changes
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
