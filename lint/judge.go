package lint

import (
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// judge runs the rules that do not mend on each rendering of an object.
func (c *check) judge(s subject) subject {
	if s.unread {
		return s
	}
	judged := make([]rendering, len(s.renderings))
	for i, r := range s.renderings {
		judged[i] = c.runRules(c.linter.judging, r, s.ignores)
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
// earlier rendering has given.
func merge(s subject) []*report {
	var merged []*report
	firstSeenIn := map[identity]int{}
	for i, rendering := range s.renderings {
		for _, r := range rendering.reports {
			if first, seen := firstSeenIn[r.identity()]; !seen || first == i {
				firstSeenIn[r.identity()] = i
				merged = append(merged, r)
			}
		}
	}
	return merged
}
