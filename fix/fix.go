// Package fix applies the fixes that a linter's rules propose.
//
// A fix changes only its own bytes. Each is proved by parsing the result again,
// and is declined, with the reason, if that does not give the original plus the
// intended change.
package fix

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/prioritylint/prioritylint/lint"
)

// Options say which fixes are made.
type Options struct {
	Unsafe bool // also make the fixes that are marked unsafe
	// Baseline, if set, picks the findings whose fixes are not made. They stay among those that are left.
	Baseline Baseline
}

// A Baseline knows the findings that a user has put off.
type Baseline interface {
	// Excused returns those in one file. It is called for each round of fixes, and from several goroutines.
	Excused(result lint.Result) []lint.Finding
}

// accepts returns the test of which fixes are made in a file as it now is.
func (o Options) accepts(l *lint.Linter, f lint.File) func(lint.Finding) bool {
	// The choice needs all the findings at once, so it takes a check of its own.
	excused := sync.OnceValue(func() map[findingKey]bool {
		keys := map[findingKey]bool{}
		for _, finding := range o.Baseline.Excused(l.Apply(f, nil)) {
			keys[keyOf(finding)] = true
		}
		return keys
	})
	return func(finding lint.Finding) bool {
		if finding.Fix.Unsafe && !o.Unsafe {
			return false
		}
		return o.Baseline == nil || !excused()[keyOf(finding)]
	}
}

// A findingKey is the same for a finding in every check of one text.
type findingKey struct {
	at      lint.Location
	object  lint.Ref
	rule    string
	message string
}

func keyOf(f lint.Finding) findingKey {
	return findingKey{at: f.Location, object: f.Object, rule: f.Rule, message: f.Message}
}

// A Result is what came of fixing one file.
type Result struct {
	// Result is the check of the fixed text, so its Findings are those that are
	// left. Its Fixed is nil if nothing changed, and its Payloads show each
	// payload from its first form to its last.
	lint.Result

	Original []byte         // from [Walk], it may be nil if nothing changed
	Repaired []lint.Finding // the findings that were fixed, as they were found
}

// File makes all the fixes that it can to a file, in memory. It applies one for
// each object, checks again, and repeats until nothing changes.
func File(l *lint.Linter, f lint.File, o Options) Result {
	j := &job{file: f, result: Result{Original: f.Data}}
	for j.round(l, o); j.changed; {
		j.round(l, o)
	}
	return j.result
}

// A job is one file on its way through the rounds.
type job struct {
	file    lint.File // with its present text
	result  Result
	changed bool     // in the last round
	seen    []uint64 // the hashes of its texts so far
	gaveUp  bool
	// promised has the errors whose fixes were safe before any was made.
	promised map[promise]bool
}

// A promise is a rule's fix to an object.
type promise struct {
	rule   string
	object lint.Ref
}

var seed = maphash.MakeSeed()

// round makes one fix for each object.
func (j *job) round(l *lint.Linter, o Options) {
	j.changed = false
	if j.gaveUp {
		return
	}
	round := l.Apply(j.file, o.accepts(l, j.file))
	j.result.add(round)
	if round.Fixed == nil {
		if caution := j.brokenPromise(round); caution != "" && !o.Unsafe {
			j.takeBack(l, caution)
		}
		return
	}
	if len(j.seen) == 0 {
		j.promised = promisesIn(round)
	}
	j.changed = true
	j.file.Data = round.Fixed
	hash := maphash.Bytes(seed, round.Fixed)
	j.gaveUp = slices.Contains(j.seen, hash) || len(j.seen)+1 == maxRounds
	j.seen = append(j.seen, hash)
	if j.gaveUp {
		j.giveUp(l)
		j.result.Err = fmt.Errorf("%s: the fixes do not come to an end, so none was made", j.file.Path)
	}
}

// giveUp leaves the file as it was.
func (j *job) giveUp(l *lint.Linter) {
	j.changed = true
	j.gaveUp = true
	j.file.Data = j.result.Original
	j.result = Result{Result: l.Lint(j.file), Original: j.file.Data}
}

func promisesIn(round lint.Result) map[promise]bool {
	promised := map[promise]bool{}
	for _, f := range round.Findings {
		if f.Severity == lint.Error && f.Fix != nil {
			key := promise{f.Rule, f.Object}
			isSafe, seen := promised[key]
			promised[key] = !f.Fix.Unsafe && (isSafe || !seen)
		}
	}
	return promised
}

// brokenPromise returns the reason why a promised fix is no longer safe, or "". One fix may lay a placeholder
// bare, and another bring a field into force that is left wrong.
func (j *job) brokenPromise(last lint.Result) string {
	for _, f := range last.Findings {
		if j.promised[promise{f.Rule, f.Object}] && f.Fix != nil && f.Fix.Caution != "" {
			return f.Fix.Caution
		}
	}
	return ""
}

// takeBack gives up, and has the findings say why.
func (j *job) takeBack(l *lint.Linter, caution string) {
	j.giveUp(l)
	for _, f := range j.result.Findings {
		if f.Fix != nil && !f.Fix.Unsafe {
			f.Fix.Unsafe = true
			f.Fix.Caution = "once the first fixes are made, " + caution
		}
	}
}

// add takes in one round of fixes.
func (r *Result) add(round lint.Result) {
	for _, finding := range round.Findings {
		if wasMade := finding.Fix != nil && len(finding.Fix.Edits) > 0; wasMade {
			finding.Fix.Edits = nil // their positions do not outlive the round
			r.Repaired = append(r.Repaired, finding)
		}
	}
	if round.Fixed == nil {
		round.Fixed = r.Fixed
	}
	round.Payloads = chain(r.Payloads, round.Payloads)
	round.Rollouts = slices.Concat(r.Rollouts, round.Rollouts)
	slices.Sort(round.Rollouts)
	round.Rollouts = slices.Compact(round.Rollouts)
	r.Result = round
}

// maxRounds is far more than the built-in rules need, which is one round for each
// fault in the worst object.
const maxRounds = 100

// chain adds one round's changes to payloads onto those of the rounds before it.
func chain(earlier, later []lint.Payload) []lint.Payload {
	var added []lint.Payload
	rest := earlier // those after the last that was changed again
	for _, p := range later {
		i := slices.IndexFunc(rest, func(e lint.Payload) bool { return bytes.Equal(e.After, p.Before) })
		if i < 0 {
			added = append(added, p)
			continue
		}
		rest[i].After = p.After
		rest = rest[i+1:]
	}
	return append(earlier, added...)
}
