// Package lint checks the priority of Kubernetes pods and the classes behind it.
//
// A [Linter] runs a set of [Rule]s over the bytes of a [File], or over a tree
// with [Walk]. It reads YAML and JSON as Kubernetes does, templates unrendered,
// and pods inside other files. Package rules has the built-in rules, and package
// fix applies what they propose.
package check

import (
	"cmp"
	"slices"

	"github.com/prioritylint/prioritylint/internal/deploy"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
)

// A Linter checks files. It is safe for concurrent use. It remembers what it learns
// of a file's neighbours, such as their classes, so make a new one to see later changes to them.
type Linter struct {
	options   Options
	workspace *deploy.Workspace
	overrides *overrides

	severities map[string]Severity // of the rules that are on, by ID
	mending    []Rule
	judging    []Rule
	shortcuts  *skim.Shortcuts // nil if some rule may be about any key
	documents  carrier.Filter  // chooses the documents that are parsed
}

// New checks the options, and reads the classes and the revision that they name.
func New(o Options) (*Linter, error) {
	o.StaticClass = cmp.Or(o.StaticClass, k8s.NodeCritical)
	if err := o.validate(); err != nil {
		return nil, err
	}
	l := withRules(o)
	files, err := o.workspaceOptions()
	if err != nil {
		return nil, err
	}
	l.overrides, err = newOverrides(o, files.Dir)
	if err != nil {
		return nil, err
	}
	if len(l.mending) > 0 {
		// A slip in a class is reported once, and not again at each pod that names it.
		files.Spelling = summary.AsMeant
	}
	l.workspace, err = deploy.New(files)
	if err != nil {
		return nil, err
	}
	return l, nil
}

// withRules returns a linter that has the rules which the options turn on, and no workspace yet.
func withRules(o Options) *Linter {
	l := &Linter{options: o, severities: map[string]Severity{}}
	for _, rule := range o.Rules {
		if o.turnsOn(rule) {
			l.add(rule)
		}
	}
	l.shortcuts = shortcutsFor(slices.Concat(l.mending, l.judging))
	l.documents = skim.EveryWorkload
	if l.shortcuts != nil {
		l.documents = l.shortcuts.Documents
	}
	return l
}

func (l *Linter) add(rule Rule) {
	l.severities[rule.ID] = cmp.Or(l.options.Severity[rule.ID], rule.Severity, Warning)
	switch {
	case rule.Run == nil:
	case rule.Mends:
		l.mending = append(l.mending, rule)
	default:
		l.judging = append(l.judging, rule)
	}
}

// shortcutsFor returns what may be left unparsed for some rules, or nil if nothing may.
func shortcutsFor(rules []Rule) *skim.Shortcuts {
	var keys []string
	for _, rule := range rules {
		if len(rule.Keys) == 0 {
			return nil
		}
		keys = append(keys, rule.Keys...)
	}
	return new(skim.NewShortcuts(keys))
}

func (l *Linter) isOn(rule string) bool {
	_, on := l.severities[rule]
	return on
}

// Lint checks a file. Each fix has the proved edits that make it alone, unless
// [Options.OmitEdits] is set.
func (l *Linter) Lint(f File) Result {
	if l.options.OmitEdits {
		return l.check(f, nil)
	}
	return l.check(f, func(p prover, objects [][]*offer) proofs { return p.proveRewrites(objects, p.proveEach(objects)) })
}

// Apply checks a file and carries out, in memory, one fix for each object: the
// first that accept takes. Each is proved by parsing the result again, and is
// declined if that fails. Only the fixes that were carried out have edits.
// Applying until nothing changes is left to package fix.
func (l *Linter) Apply(f File, accept func(Finding) bool) Result {
	if accept == nil {
		return l.check(f, nil)
	}
	return l.check(f, func(p prover, objects [][]*offer) proofs {
		return p.applyRewrite(objects, accept, p.applyFirst(objects, accept))
	})
}

// Warnings returns what has gone wrong so far without keeping any file from being
// checked, such as git refusing to tell what it ignores.
func (l *Linter) Warnings() []error { return l.workspace.Warnings() }

// WithOverlay returns a linter that takes the files at the given paths to have the given
// contents when it looks at the neighbours of a file.
func (l *Linter) WithOverlay(contents map[string][]byte) *Linter {
	changed := *l
	changed.workspace = l.workspace.WithOverlay(contents)
	return &changed
}
