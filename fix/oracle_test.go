package fix_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/prioritylint/prioritylint/internal/spell"
)

// owned are the keys that a fix may touch, along with their near misses.
var owned = []string{
	"priorityClassName", "priorityClass", "priority", "preemptionPolicy", "preemptPolicy",
	"schedulePriority", "schedulingPriority", "priorityClassSource",
}

// meaning returns each value that Kubernetes reads in a document, by its path, but
// for the owned fields. It is nil if the document does not parse.
func meaning(document []byte) map[string]string {
	data, err := yaml.YAMLToJSON(document)
	if err != nil {
		return nil
	}
	values := map[string]string{}
	flatten(values, "", data)
	return values
}

func flatten(values map[string]string, path string, data json.RawMessage) {
	var mapping map[string]json.RawMessage
	var list []json.RawMessage
	switch {
	case json.Unmarshal(data, &mapping) == nil: // null too, which a mapping may become
		for _, key := range slices.Sorted(maps.Keys(mapping)) {
			if _, near := spell.Nearest(key, owned); !near {
				flatten(values, path+"."+key, mapping[key])
			}
		}
	case json.Unmarshal(data, &list) == nil:
		for i, item := range list {
			flatten(values, fmt.Sprintf("%s[%d]", path, i), item)
		}
	default:
		values[path] = string(data)
	}
}

// patch applies a unified diff as strictly as git does. It returns "" unless the
// hunks' places, lengths and context all fit.
func patch(text, diff string) string {
	old := slices.Collect(strings.Lines(text))
	done := 0
	var out strings.Builder
	for _, hunk := range strings.Split(diff, "\n@@ ")[1:] {
		header, body, _ := strings.Cut(strings.TrimSuffix(hunk, "\n")+"\n", "\n")
		var sides [2][]string // the old lines and the new
		for lines := slices.Collect(strings.Lines(body)); len(lines) > 0; lines = lines[1:] {
			line := lines[0]
			if len(lines) > 1 && lines[1][0] == '\\' {
				line = strings.TrimSuffix(line, "\n")
				lines = lines[1:]
			}
			for side, other := range "+-" {
				if rune(line[0]) != other {
					sides[side] = append(sides[side], line[1:])
				}
			}
		}
		start := 0
		oldLength := 1
		newStart := 0
		newLength := 1
		ranges := strings.Fields(header)
		_, _ = fmt.Sscanf(ranges[0], "-%d,%d", &start, &oldLength) // a length of 1 is left out
		_, _ = fmt.Sscanf(ranges[1], "+%d,%d", &newStart, &newLength)
		start = max(0, start-1)
		if start < done || start+oldLength > len(old) || newLength != len(sides[1]) || !slices.Equal(old[start:start+oldLength], sides[0]) {
			return ""
		}
		out.WriteString(strings.Join(old[done:start], "") + strings.Join(sides[1], ""))
		done = start + oldLength
	}
	return out.String() + strings.Join(old[done:], "")
}
