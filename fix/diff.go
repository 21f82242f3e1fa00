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
	d := differ{
		before: slices.Collect(strings.Lines(string(before))),
		after:  slices.Collect(strings.Lines(string(after))),
	}
	changes := compare(d.before, d.after)
	if len(changes) == 0 {
		return ""
	}
	path = strings.TrimPrefix(path, "/")
	fmt.Fprintf(&d.out, "--- %s\n+++ %s\n", label("a/"+path), label("b/"+path))
	for len(changes) > 0 {
		n := hunkLength(changes)
		d.writeHunk(changes[:n])
		changes = changes[n:]
	}
	return d.out.String()
}

// A lineRange is the lines from start up to, but not including, end. They count from 0.
type lineRange struct{ start, end int }

// String writes the range as a hunk's header does.
func (r lineRange) String() string {
	switch length := r.end - r.start; length {
	case 0:
		return fmt.Sprintf("%d,0", r.start)
	case 1:
		return fmt.Sprint(r.start + 1)
	default:
		return fmt.Sprintf("%d,%d", r.start+1, length)
	}
}

// A lineChange replaces some lines of the text before by some of the text after.
type lineChange struct{ removed, added lineRange }

// hunkLength returns how many of the first changes are so close that their margins meet.
func hunkLength(changes []lineChange) int {
	for n := 1; n < len(changes); n++ {
		unchanged := changes[n].removed.start - changes[n-1].removed.end
		if unchanged > 2*margin {
			return n
		}
	}
	return len(changes)
}

// A differ writes the diff between the lines of two texts.
type differ struct {
	before, after []string
	out           strings.Builder
}

func (d *differ) writeHunk(changes []lineChange) {
	first := changes[0]
	last := changes[len(changes)-1]
	above := min(margin, first.removed.start)
	below := min(margin, len(d.before)-last.removed.end)
	before := lineRange{first.removed.start - above, last.removed.end + below}
	after := lineRange{first.added.start - above, last.added.end + below}
	fmt.Fprintf(&d.out, "@@ -%v +%v @@\n", before, after)

	done := before.start
	for _, c := range changes {
		d.writeLines(" ", d.before[done:c.removed.start])
		d.writeLines("-", d.before[c.removed.start:c.removed.end])
		d.writeLines("+", d.after[c.added.start:c.added.end])
		done = c.removed.end
	}
	d.writeLines(" ", d.before[done:before.end])
}

func (d *differ) writeLines(mark string, lines []string) {
	for _, line := range lines {
		d.out.WriteString(mark + line)
		if !strings.HasSuffix(line, "\n") {
			d.out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}

// compare finds the lines that differ, in linear time. Fixes are small and far
// apart, so it is enough to look for the nearest lines that agree again.
func compare(before, after []string) []lineChange {
	var changes []lineChange
	var i, j int
	for i < len(before) || j < len(after) {
		if startAlike(before[i:], after[j:]) {
			i++
			j++
			continue
		}
		removed, added := resync(before[i:], after[j:])
		changes = append(changes, lineChange{removed: lineRange{i, i + removed}, added: lineRange{j, j + added}})
		i += removed
		j += added
	}
	return changes
}

// startAlike reports whether two texts have the same first line, or have both ended.
func startAlike(before, after []string) bool {
	if len(before) == 0 || len(after) == 0 {
		return len(before) == len(after)
	}
	return before[0] == after[0]
}

// resync returns the fewest lines to skip on each side for the next ones to agree.
// If none agree within the horizon, it skips half of that on each side.
func resync(before, after []string) (removed, added int) {
	const horizon = 64
	for distance := 1; distance <= horizon; distance++ {
		fewest := max(0, distance-len(after))
		most := min(distance, len(before))
		for removed = fewest; removed <= most; removed++ {
			added = distance - removed
			if startAlike(before[removed:], after[added:]) {
				return removed, added
			}
		}
	}
	return min(horizon/2, len(before)), min(horizon/2, len(after))
}

// label writes a path as git does in a patch's header.
func label(path string) string {
	const deleteCharacter = 0x7F
	var quoted strings.Builder
	for _, c := range []byte(path) {
		switch {
		case c == '"' || c == '\\':
			quoted.WriteString(`\` + string(c))
		case c < ' ' || c == deleteCharacter:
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
