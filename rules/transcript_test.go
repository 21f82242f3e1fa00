package rules_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/prioritylint/prioritylint/lint"
)

// transcript returns the sections in which a fixture records an outcome.
func (s scenario) transcript(o outcome) []txtar.File {
	sections := []txtar.File{{Name: findingsSection, Data: []byte(describe(o.Results))}}
	safe, unsafe := s.describeRepair(o.Safe), s.describeRepair(o.Unsafe)
	if safe != "" {
		sections = append(sections, txtar.File{Name: safeSection, Data: []byte(safe)})
	}
	if unsafe != safe {
		sections = append(sections, txtar.File{Name: unsafeSection, Data: []byte(unsafe)})
	}
	return sections
}

// describe writes out errors and findings in full.
func describe(results []lint.Result) string {
	var b strings.Builder
	for _, r := range results {
		if r.Err != nil {
			fmt.Fprintf(&b, "error: %v\n", r.Err)
		}
		for _, f := range r.Findings {
			fmt.Fprintf(&b, "%v:%d-%d: %s: %s [%s]\n", f.Location, f.Column, f.EndColumn, f.Severity, f.Message, f.Rule)
			for _, at := range f.Related {
				fmt.Fprintf(&b, "    related: %v\n", at)
			}
			switch {
			case f.Fix != nil && f.Fix.Caution != "":
				fmt.Fprintf(&b, "    unsafe fix: %s (%s)\n", f.Fix.Title, f.Fix.Caution)
			case f.Fix != nil && f.Fix.Unsafe:
				fmt.Fprintf(&b, "    unsafe fix: %s\n", f.Fix.Title)
			case f.Fix != nil:
				fmt.Fprintf(&b, "    fix: %s\n", f.Fix.Title)
			case f.Declined != "":
				fmt.Fprintf(&b, "    declined: %s\n", f.Declined)
			}
		}
	}
	return b.String()
}

// describeRepair writes out the changes as diffs, and what is left in brief. It
// returns "" if nothing was changed, declined or failed.
func (s scenario) describeRepair(r repair) string {
	var b strings.Builder
	for _, path := range slices.Sorted(maps.Keys(r.Changed)) {
		before := s.files[path]
		diff, _ := udiff.ToUnified("", "", before, udiff.Lines(before, r.Changed[path]), 1) // its own edits are valid
		_, hunks, _ := strings.Cut(diff, "+++ \n")
		b.WriteString(path + "\n" + hunks)
	}
	eventful := len(r.Changed) > 0
	for _, result := range r.Left {
		if result.Err != nil {
			eventful = true
			fmt.Fprintf(&b, "error: %v\n", result.Err)
		}
		for _, f := range result.Findings {
			fmt.Fprintf(&b, "left: %v: %s\n", f.Location, f.Rule)
			if f.Declined != "" {
				eventful = true
				fmt.Fprintf(&b, "    declined: %s\n", f.Declined)
			}
		}
	}
	if !eventful {
		return ""
	}
	return b.String()
}
