package check

import (
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// harmfulMoves returns the moves that bring an ignored field into force, and with
// that an error which will not be fixed. Kubernetes takes the object as it is, and
// would refuse it afterwards.
func harmfulMoves(s subject, getsFixed func(*report) bool) map[identity]bool {
	harmful := map[identity]bool{}
	for _, rendering := range s.renderings {
		for _, r := range rendering.reports {
			moves := movesBehind(r.causes)
			if r.refused && len(moves) > 0 && !getsFixed(r) {
				rendering.markMoves(harmful, moves)
			}
		}
	}
	// The number was judged by the class as it is meant to be mended, which any rendering may have ruled out.
	for _, rendering := range s.renderings {
		moves := movesBehind(rendering.mendsOf(k8s.NumberKey))
		staysWrong := func(mend *report) bool { return harmful[mend.identity()] || !getsFixed(mend) }
		if len(moves) > 0 && slices.ContainsFunc(rendering.mendsOf(k8s.ClassKey), staysWrong) {
			rendering.markMoves(harmful, moves)
		}
	}
	return harmful
}

// movesBehind returns those of some reports, and of all that they require, that move a field.
func movesBehind(reports []*report) []*report {
	var all []*report
	for _, r := range reports {
		all = withRequired(all, r)
	}
	isMove := func(c Change) bool { return c.verb == move }
	return slices.DeleteFunc(all, func(r *report) bool { return !slices.ContainsFunc(r.Changes, isMove) })
}

// mendsOf returns the mending reports that make a key of the spec read as it does.
func (r rendering) mendsOf(key string) []*report {
	return (&run{reports: r.reports}).causesOf(r.object.Spec.Get(key))
}

// markMoves adds to a set each report that moves a field to where one of the given ones does.
func (r rendering) markMoves(set map[identity]bool, moves []*report) {
	destinations := map[string]bool{}
	for _, m := range moves {
		for _, c := range m.Changes {
			destinations[c.to.Name()] = true
		}
	}
	movesThere := func(c Change) bool { return c.verb == move && destinations[c.to.Name()] }
	for _, report := range r.reports {
		if slices.ContainsFunc(report.Changes, movesThere) {
			set[report.identity()] = true
		}
	}
}
