package check

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/once"
)

// An Override changes some of the [Options] for the files that it matches. What it
// does not name stays as it was.
type Override struct {
	Paths   []string // globs of files, or of directories above them
	Disable []string // the IDs of rules that do not run there
	// Severity replaces the severity of a rule, and takes back an earlier Disable of it.
	Severity    map[string]Severity
	StaticClass string
}

// with returns the options as an override leaves them.
func (o Options) with(override Override) Options {
	isGraded := func(id string) bool {
		_, graded := override.Severity[id]
		return graded
	}
	o.Disable = slices.DeleteFunc(slices.Clone(o.Disable), isGraded)
	o.Disable = append(o.Disable, override.Disable...)

	severity := map[string]Severity{}
	maps.Copy(severity, o.Severity)
	maps.Copy(severity, override.Severity)
	o.Severity = severity

	o.StaticClass = cmp.Or(override.StaticClass, o.StaticClass)
	return o
}

// overrides tell which of [Options.Overrides] match a file.
type overrides struct {
	globs []files.Globs // those of each override
	// ruleSets has one for each list of overrides that a file has matched.
	ruleSets once.Map[string, *ruleSet]
}

// newOverrides checks the overrides, whose globs are relative to the absolute directory dir.
func newOverrides(o Options, dir string) (*overrides, error) {
	all := &overrides{}
	for i, override := range o.Overrides {
		globs, err := files.NewGlobs(dir, override.Paths)
		if len(override.Paths) == 0 {
			err = errors.New(`it needs "paths"`)
		}
		if err := cmp.Or(err, o.with(override).validate()); err != nil {
			return nil, fmt.Errorf("entry %d of \"overrides\": %w", i+1, err)
		}
		all.globs = append(all.globs, globs)
	}
	return all, nil
}

// rulesFor returns the rules of the file at an absolute path.
func (l *Linter) rulesFor(abs string) *ruleSet {
	var matching []int
	for i, globs := range l.overrides.globs {
		if globs.Covers(abs) {
			matching = append(matching, i)
		}
	}
	if len(matching) == 0 {
		return l.ruleSet
	}
	return l.overrides.ruleSets.Get(fmt.Sprint(matching), func() *ruleSet {
		options := l.options
		for _, i := range matching {
			options = options.with(l.options.Overrides[i])
		}
		return newRuleSet(options)
	})
}

// Runs reports whether the rule of an ID is run in full on the file at a path. Only
// then does a lack of findings show that the file is free of its fault.
func Runs(l *Linter, rule, path string) bool {
	return l.rulesFor(files.Abs(l.snapshot.Files.Dir, path)).runsInFull(rule)
}

func (s *ruleSet) runsInFull(id string) bool {
	i := slices.IndexFunc(s.options.Rules, func(rule Rule) bool { return rule.ID == id })
	return s.isOn(id) && s.options.Rules[i].appliesUnder(s.options)
}
