// Package lint checks the priority of Kubernetes pods and the classes behind it.
//
// A [Linter] runs a set of [Rule]s over the bytes of a [File], or over a tree
// with [Walk]. It reads YAML and JSON as Kubernetes does, templates unrendered,
// and pods inside other files. Package rules has the built-in rules, and package
// fix applies what they propose.
package lint

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/prioritylint/prioritylint/internal/spell"
	"github.com/prioritylint/prioritylint/lint/internal/walk"
)

// A Linter checks files. It is safe for concurrent use. It remembers the classes
// that it finds on disk, so make a new one to see later changes to them.
type Linter struct {
	options  Options
	dir      string
	rules    []Rule // those that run, and those that mend although they are off
	running  map[string]Severity
	thorough bool // some rule needs to see workloads that never mention priority
	parseAll bool // take no shortcut at all; for tests

	static, notStatic, exclude, clusters walk.Globs

	inventory *index
	base      *revision
	disk      *disk
}

// New checks the options, and reads the classes and the revision that they name.
func New(o Options) (*Linter, error) {
	o.StaticClass = cmp.Or(o.StaticClass, nodeCritical)
	if err := validate(o); err != nil {
		return nil, err
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	l := &Linter{options: o, dir: dir, running: map[string]Severity{}}
	l.disk = &disk{linter: l}
	for _, r := range o.Rules {
		applies := r.Applies == nil || r.Applies(o)
		runs := applies && !slices.Contains(o.Disable, r.ID) && (len(o.Only) == 0 || slices.Contains(o.Only, r.ID))
		if runs {
			l.running[r.ID] = cmp.Or(o.Severity[r.ID], r.Severity, Warning)
			l.thorough = l.thorough || !r.PriorityOnly
		}
		if r.Run != nil && (runs || applies && r.Mends) {
			l.rules = append(l.rules, r)
		}
	}
	globs := func(patterns []string) walk.Globs {
		g, bad := walk.NewGlobs(dir, patterns)
		err = cmp.Or(err, bad)
		return g
	}
	l.static, l.notStatic = globs(walk.WithContents(o.Static)), globs(walk.WithContents(o.NotStatic))
	if l.exclude, l.clusters = globs(o.Exclude), globs(o.Clusters); err != nil {
		return nil, err
	}
	if l.inventory, err = l.readInventory(); err != nil {
		return nil, err
	}
	if o.Base != "" {
		if l.base, err = l.readRevision(o.Base); err != nil {
			return nil, fmt.Errorf("base revision %q: %w", o.Base, err)
		}
	}
	return l, nil
}

// Nearest returns the name that word is a near miss of. A near miss differs in
// case, "_" and "-", and by at most two letters that are wrong, missing, extra
// or swapped.
func Nearest(word string, names []string) (name string, ok bool) { return spell.Nearest(word, names) }

// Lint checks a file.
func (l *Linter) Lint(f File) Result { return l.Apply(f, nil) }

// Apply checks a file and carries out, in memory, one fix for each object: the
// first that accept takes. Each is proved by parsing the result again, and is
// declined if that fails. Applying until nothing changes is left to package fix.
func (l *Linter) Apply(f File, accept func(Finding) bool) Result {
	c := l.newCheck(f)
	// What is edited is parsed and proved in full.
	c.accept = accept
	if accept != nil {
		c.input.Filter = l.filter(false)
	}
	return c.run()
}

// WithOverlay returns a linter that takes the files at the given paths to have the given
// contents when it looks for classes on disk.
func (l *Linter) WithOverlay(contents map[string][]byte) *Linter {
	changed := *l
	changed.disk = &disk{linter: &changed, overlay: map[string][]byte{}}
	for path, data := range contents {
		changed.disk.overlay[walk.Abs(l.dir, path)] = data
	}
	return &changed
}
