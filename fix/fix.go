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

	"github.com/prioritylint/prioritylint/lint"
)

// Options say which fixes are made.
type Options struct {
	Unsafe bool // also make the fixes that are marked unsafe
}

// A Result is what came of fixing one file.
type Result struct {
	// Result is the check of the fixed text, so its Findings are those that are
	// left. Its Fixed is nil if nothing changed, and its Payloads show each
	// payload from its first form to its last.
	lint.Result

	Original []byte
	Repaired []lint.Finding // the findings that were fixed, as they were found
}

// File makes all the fixes that it can to a file, in memory. It applies one for
// each object, checks again, and repeats until nothing changes.
func File(l *lint.Linter, f lint.File, o Options) Result {
	return resume(l, f, o, Result{Original: f.Data})
}

// resume goes on from where an earlier result for the file left off.
func resume(l *lint.Linter, f lint.File, o Options, r Result) Result {
	accept := func(finding lint.Finding) bool { return o.Unsafe || !finding.Fix.Unsafe }
	seed, seen := maphash.MakeSeed(), map[uint64]bool{}
	for range maxRounds {
		fixed, payloads := r.Fixed, r.Payloads
		if fixed != nil {
			f.Data = fixed
		}
		r.Result = l.Apply(f, accept)
		if r.Fixed == nil {
			r.Fixed, r.Payloads = fixed, payloads
			return r
		}
		r.Payloads = chain(payloads, r.Payloads)
		for _, finding := range r.Findings {
			if finding.Fix != nil && len(finding.Fix.Edits) > 0 {
				finding.Fix.Edits = nil // their positions do not outlive the round
				r.Repaired = append(r.Repaired, finding)
			}
		}
		hash := maphash.Bytes(seed, r.Fixed)
		if seen[hash] {
			break
		}
		seen[hash] = true
	}
	f.Data = r.Original
	r = Result{Result: l.Lint(f), Original: r.Original}
	r.Err = fmt.Errorf("%s: the fixes do not come to an end, so none was made", f.Path)
	return r
}

// maxRounds is far more than the built-in rules need, which is one round for each
// fault in the worst object.
const maxRounds = 100

// chain adds one round's changes to payloads onto those of the rounds before it.
func chain(earlier, later []lint.Payload) []lint.Payload {
	next := 0
	for _, p := range later {
		i := next
		for i < len(earlier) && !bytes.Equal(earlier[i].After, p.Before) {
			i++
		}
		if i == len(earlier) {
			earlier = append(earlier, p)
		} else {
			earlier[i].After, next = p.After, i+1
		}
	}
	return earlier
}
