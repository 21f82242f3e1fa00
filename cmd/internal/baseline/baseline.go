// Package baseline excuses the findings that a team has recorded, so that only new
// ones count.
package baseline

import (
	"fmt"
	"slices"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/lint"
)

// unreadRules are those whose findings say that a part of a file was not judged.
var unreadRules = []string{"invalid-syntax", "unchecked-file"}

// A Baseline is the entries of a file, and what one run has made of them.
type Baseline struct {
	path    string
	names   *names
	entries map[string][]Entry // by their path; it never changes

	excused []Entry
	visits  map[string]visit // of the files that have entries, by the path of those
}

// A visit is what came of a file's entries when it was checked.
type visit struct {
	path   string // as the run names it
	whole  bool   // all of the file was judged
	unused []Entry
}

func newBaseline(path string, entries []Entry) (*Baseline, error) {
	names, err := newNames(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	b := &Baseline{path: path, names: names, entries: map[string][]Entry{}, visits: map[string]visit{}}
	for _, entry := range entries {
		b.entries[entry.Path] = append(b.entries[entry.Path], entry)
	}
	return b, nil
}

func entryFor(name string, f lint.Finding) Entry {
	object := report.Object{
		Kind:      storable(f.Object.Kind),
		Namespace: storable(f.Object.Namespace),
		Name:      storable(f.Object.Name),
	}
	return Entry{Path: name, Rule: f.Rule, Object: object}
}

// A match is the findings and the entries of one file, paired off.
type match struct {
	excused, left []lint.Finding
	unused        []Entry
}

// match gives each entry for a file to the first finding that fits it.
func (b *Baseline) match(name string, findings []lint.Finding) match {
	spare := map[Entry]int{}
	for _, entry := range b.entries[name] {
		spare[entry]++
	}
	var m match
	for _, f := range findings {
		entry := entryFor(name, f)
		if spare[entry] == 0 {
			m.left = append(m.left, f)
			continue
		}
		spare[entry]--
		m.excused = append(m.excused, f)
	}
	for entry, count := range spare {
		m.unused = append(m.unused, slices.Repeat([]Entry{entry}, count)...)
	}
	return m
}

// Excused returns the findings in a file that the baseline excuses. It records
// nothing, and is safe for concurrent use.
func (b *Baseline) Excused(result lint.Result) []lint.Finding {
	return b.match(b.names.of(result.Path), result.Findings).excused
}

// Apply returns a file's result without the excused findings, and records which
// entries were used.
func (b *Baseline) Apply(result lint.Result) lint.Result {
	name := b.names.of(result.Path)
	if len(b.entries[name]) == 0 {
		return result
	}
	m := b.match(name, result.Findings)
	for _, f := range m.excused {
		b.excused = append(b.excused, entryFor(name, f))
	}
	newlyUnread := slices.ContainsFunc(m.left, func(f lint.Finding) bool { return slices.Contains(unreadRules, f.Rule) })
	whole := result.Err == nil && result.Skipped == "" && !newlyUnread
	b.visits[name] = visit{path: result.Path, whole: whole, unused: m.unused}
	result.Findings = m.left
	return result
}

// An Outcome sorts the entries by what a run has shown.
type Outcome struct {
	Excused []Entry // each excused a finding
	Stale   []Entry // their findings are gone; sorted
	Untried []Entry // their files were not checked in full, or their rules did not run
}

// Outcome sorts the entries, once all results of a linter for some paths have been applied.
func (b *Baseline) Outcome(linter *lint.Linter, paths []string) Outcome {
	outcome := Outcome{Excused: b.excused}
	for name := range b.entries {
		v, visited := b.visits[name]
		if !visited {
			v = b.visitAbsent(name, paths)
		}
		for _, entry := range v.unused {
			if v.whole && check.Runs(linter, entry.Rule, v.path) {
				outcome.Stale = append(outcome.Stale, entry)
			} else {
				outcome.Untried = append(outcome.Untried, entry)
			}
		}
	}
	slices.SortFunc(outcome.Stale, compareEntries)
	return outcome
}

// visitAbsent accounts for a file that the run did not come across. One that was
// removed from under the paths is known to have no findings.
func (b *Baseline) visitAbsent(name string, paths []string) visit {
	path, gone := b.names.gone(name, paths)
	return visit{path: path, whole: gone, unused: b.entries[name]}
}

// Write replaces the file by one with the new findings, and all entries but the stale.
func (b *Baseline) Write(outcome Outcome, findings []lint.Finding) error {
	entries := slices.Concat(outcome.Excused, outcome.Untried)
	for _, f := range findings {
		entries = append(entries, entryFor(b.names.of(f.Path), f))
	}
	if err := write(b.path, entries); err != nil {
		return fmt.Errorf("%s: the baseline was not written: %w", b.path, err)
	}
	return nil
}
