package template

import "slices"

// A decision is the way that one choice goes.
type decision struct {
	choice *choice
	branch *branch // nil if none is taken
}

// These bound the ways in which the conditionals of a document are combined.
const (
	mostCombinations = 64
	mostChoices      = 16
	mostBranches     = 16 // of one choice
)

// combinations returns the ways to decide the conditionals that hold some of a
// document's mentions of priority. Those that skip a single one come first, since
// the others may be too many to list.
func combinations(document *branch) (all [][]decision) {
	choices := decisiveChoices(document)
	choices = choices[:min(len(choices), mostChoices)]
	for _, c := range choices {
		skipping := []decision{{choice: c}}
		if _, fits := decide(document, skipping); fits {
			all = append(all, skipping)
		}
	}
	partial := [][]decision{nil}
	for _, c := range choices {
		var extended [][]decision
		for _, decisions := range partial {
			extended = append(extended, extend(document, decisions, c)...)
			if len(extended) >= mostCombinations {
				break
			}
		}
		partial = extended
	}
	return append(all, partial...)
}

// extend returns the decisions with each way that a further choice can go.
func extend(document *branch, decisions []decision, c *choice) (extended [][]decision) {
	branches := slices.Clip(c.branches[:min(len(c.branches), mostBranches)])
	for _, b := range append(branches, nil) {
		longer := append(slices.Clip(decisions), decision{c, b})
		if _, fits := decide(document, longer); fits {
			extended = append(extended, longer)
		}
	}
	if len(extended) == 0 {
		return [][]decision{decisions} // the choice lies in a branch that is not taken
	}
	return extended
}

// decide returns the selection that makes some decisions, and reports whether their
// conditions allow that.
func decide(document *branch, decisions []decision) (s *selection, fits bool) {
	s = newSelection(document)
	for _, d := range decisions {
		if d.branch != nil {
			fits = s.take(d.branch)
		} else {
			fits = d.choice.maySkip() && s.take(d.choice.branches[0].parent) && s.skip(d.choice)
		}
		if !fits {
			return s, false
		}
	}
	return s, true
}

// maySkip reports whether the choice is a conditional with no else.
func (c *choice) maySkip() bool { return c.branches[len(c.branches)-1].condition.subject != "" }

// decisiveChoices returns, in order, the choices with mentions of priority in them. It
// leaves out one that has them all in one branch, since that decides nothing between them.
func decisiveChoices(document *branch) (choices []*choice) {
	mentions := map[*branch]int{} // the branches at or under each that mention priority
	for _, b := range slices.Backward(document.members) {
		if b.priority {
			mentions[b]++
		}
		mentions[b.parent] += mentions[b]
	}
	listed := map[*choice]bool{}
	for _, b := range document.members[1:] {
		if 0 < mentions[b] && mentions[b] < mentions[document] && !listed[b.choice] {
			listed[b.choice] = true
			choices = append(choices, b.choice)
		}
	}
	return choices
}
