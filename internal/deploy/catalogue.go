package deploy

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/prioritylint/prioritylint/internal/deploy/kustomize"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/once"
	"github.com/prioritylint/prioritylint/internal/summary"
)

// An Origin is where a definition was read.
type Origin int

// The origins.
const (
	FromFiles     Origin = iota + 1 // its path is absolute
	FromInventory                   // its path is as the user gave it
	FromBase                        // its path is as git takes it: REV:path
)

// A Class is a definition and its origin.
type Class struct {
	summary.Class
	Origin Origin
}

// A catalogue holds the definitions of some files. Once it is filled it does not change.
type catalogue struct {
	byName   map[string][]Class
	byFile   map[string][]Class
	patterns []*regexp.Regexp
	quotas   map[string][]summary.Quota // by namespace

	// The families are worked out once for all files of a scope.
	families     once.Map[string, family]
	misspellings once.Map[string, []string]
	sortNames    sync.Once
	sortedNames  []string
}

func newCatalogue() *catalogue {
	return &catalogue{byName: map[string][]Class{}, byFile: map[string][]Class{}, quotas: map[string][]summary.Quota{}}
}

// add takes in one file's definitions.
func (c *catalogue) add(d summary.Definitions, origin Origin) {
	for _, definition := range d.Classes {
		class := Class{definition, origin}
		c.byName[class.Name] = append(c.byName[class.Name], class)
		c.byFile[class.At.Path] = append(c.byFile[class.At.Path], class)
	}
	c.patterns = append(c.patterns, d.Patterns...)
	for _, quota := range d.Quotas {
		c.quotas[quota.Namespace] = append(c.quotas[quota.Namespace], quota)
	}
}

// catalogueOf returns the definitions in an area. A file that cannot be read is
// passed over, and so is one that holds what the cluster has now.
func (w *Workspace) catalogueOf(a area) *catalogue {
	read := func(f File) summary.Definitions {
		if w.inInventory(f.Abs) {
			return summary.Definitions{}
		}
		definitions := w.definitionsIn(f)
		if len(definitions.Classes) > 0 {
			if _, isPatch := w.treeOf(filepath.Dir(f.Abs), a.dir).patchTarget(filepath.ToSlash(f.Abs)); isPatch {
				return definitions.AsPatch()
			}
		}
		return definitions
	}
	return w.catalogues.Get(a, func() *catalogue {
		c := newCatalogue()
		for definitions := range readArea(w, a, read) {
			c.add(definitions, FromFiles)
		}
		return c
	})
}

// catalogueOfBuild returns the definitions that a build makes.
func (w *Workspace) catalogueOfBuild(build *kustomize.Build) *catalogue {
	return w.builtCatalogues.Get(build, func() *catalogue {
		c := newCatalogue()
		c.add(build.Definitions(), FromFiles)
		return c
	})
}

// names returns the names of the classes, in order. The slice is shared.
func (c *catalogue) names() []string {
	c.sortNames.Do(func() { c.sortedNames = slices.Sorted(maps.Keys(c.byName)) })
	return c.sortedNames
}

// family returns the definitions of a name.
func (c *catalogue) family(name string) family {
	if len(c.byName[name]) == 0 {
		return family{}
	}
	return c.families.Get(name, func() family { return newFamily(c.byName[name]) })
}

// misspelledAs returns the names that a name may be a misspelling of.
func (c *catalogue) misspelledAs(name string) []string {
	if len(c.byName) == 0 {
		return nil
	}
	return c.misspellings.Get(name, func() []string {
		return slices.DeleteFunc(slices.Clone(c.names()), func(class string) bool { return !k8s.Misspells(name, class) })
	})
}

// mayName reports whether a class of that name may exist, although none is known.
func (c *catalogue) mayName(name string) bool {
	return slices.ContainsFunc(c.patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(name) })
}

// covers reports whether a quota in a namespace may cover a class.
func (c *catalogue) covers(namespace, class string) bool {
	selects := func(q summary.Quota) bool { return q.Selects(class) }
	return slices.ContainsFunc(c.quotas[namespace], selects) || slices.ContainsFunc(c.quotas[""], selects)
}
