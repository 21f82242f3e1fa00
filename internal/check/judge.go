package check

import (
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// judge runs the rules that do not mend on each rendering of an object.
func (c *check) judge(s subject) subject {
	if s.unread {
		return s
	}
	judged := make([]rendering, len(s.renderings))
	for i, r := range s.renderings {
		judged[i] = c.runRules(c.rules.judging, r, s.ignores)
	}
	s.renderings = judged
	return s
}

// An identity is the same for a report in every rendering that gives it.
type identity struct {
	rule string
	at   text.Address
}

func (r *report) identity() identity { return identity{r.rule, r.at.Address()} }

// merge returns the reports on all renderings of an object, without those that an
// earlier rendering has given. The message of one that came from builds names them.
func merge(s subject) []*report {
	var merged []*report
	firstSeenIn := map[identity]int{}
	type saying struct {
		identity
		message string
	}
	builds := map[saying][]string{}
	for i, rendering := range s.renderings {
		for _, r := range rendering.reports {
			// A value that a later layer replaces does no harm.
			onlySets := !slices.ContainsFunc(r.Changes, func(c Change) bool { return c.verb != set })
			if r.mends && onlySets && rendering.layers.Replaces(r.At.field) {
				continue
			}
			id := r.identity()
			if first, seen := firstSeenIn[id]; !seen || first == i {
				firstSeenIn[id] = i
				merged = append(merged, r)
			}
			if r.object != nil && r.object.Build != "" {
				builds[saying{id, r.Message}] = append(builds[saying{id, r.Message}], r.object.Build)
			}
		}
	}
	for i, r := range merged {
		if names := slices.Compact(slices.Clone(builds[saying{r.identity(), r.Message}])); len(names) > 0 {
			named := *r
			named.Message += inBuilds(names)
			merged[i] = &named
		}
	}
	return merged
}

func inBuilds(names []string) string {
	switch len(names) {
	case 1:
		return fmt.Sprintf(" (in the build %q)", names[0])
	case 2:
		return fmt.Sprintf(" (in the builds %q and %q)", names[0], names[1])
	default:
		return fmt.Sprintf(" (in the build %q and %d others)", names[0], len(names)-1)
	}
}
