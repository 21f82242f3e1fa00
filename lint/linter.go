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
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/spell"
	"github.com/prioritylint/prioritylint/lint/internal/walk"
)

// Options configure a [Linter]. Only Rules is required.
//
// Paths are relative to the working directory. Globs are doublestar patterns
// over such paths, unless they are absolute; one with no "/" matches a name at
// any depth.
type Options struct {
	Rules    []Rule
	Only     []string            // if not empty, the IDs of the only rules that run
	Disable  []string            // the IDs of rules that do not run
	Severity map[string]Severity // replaces the severity of a rule, by its ID

	Static    []string // globs of files whose Pods are static
	NotStatic []string // globs of files whose Pods are not; it wins over all else
	Exclude   []string // globs of files and directories that are not read
	// StaticClass is the class that a system static pod should have:
	// "system-node-critical", which is the default, or "system-cluster-critical".
	StaticClass string

	Profiles []string // "openshift" and "gke" turn on those platforms' rules
	Classes  []string // files and directories with the classes that the cluster has now
	Clusters []string // globs of directories that each describe one cluster
	Base     string   // a git revision to compare the classes with

	Verbose bool // fill in [Result.Remarks]
}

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

var profiles = []string{"openshift", "gke"}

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
	for globs, patterns := range map[*walk.Globs][]string{
		&l.static: walk.WithContents(o.Static), &l.notStatic: walk.WithContents(o.NotStatic), &l.exclude: o.Exclude, &l.clusters: o.Clusters,
	} {
		if *globs, err = walk.NewGlobs(dir, patterns); err != nil {
			return nil, err
		}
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

func validate(o Options) error {
	ids := ruleIDs(o.Rules)
	if len(slices.Compact(slices.Sorted(slices.Values(ids)))) < len(ids) || slices.Contains(ids, "") {
		return fmt.Errorf("each rule needs an ID of its own, and they have %q", ids)
	}
	named := slices.Concat(o.Only, o.Disable)
	for id, severity := range o.Severity {
		if err := oneOf("severity", string(severity), []string{string(Error), string(Warning), string(Note)}); err != nil {
			return err
		}
		named = append(named, id)
	}
	for _, id := range named {
		if err := oneOf("rule", id, ids); err != nil {
			return err
		}
	}
	for _, profile := range o.Profiles {
		if err := oneOf("profile", profile, profiles); err != nil {
			return err
		}
	}
	return oneOf("static class", o.StaticClass, []string{nodeCritical, clusterCritical})
}

func ruleIDs(rules []Rule) []string {
	ids := make([]string, len(rules))
	for i, r := range rules {
		ids[i] = r.ID
	}
	return ids
}

// oneOf returns an error that offers the nearest name, unless name is one of names.
func oneOf(what, name string, names []string) error {
	if slices.Contains(names, name) {
		return nil
	}
	if nearest, ok := Nearest(name, names); ok {
		return fmt.Errorf("unknown %s %q; did you mean %q?", what, name, nearest)
	}
	return fmt.Errorf("unknown %s %q; it must be one of %s", what, name, strings.Join(names, ", "))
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
	c.accept, c.input.Lean = accept, c.input.Lean && accept == nil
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
