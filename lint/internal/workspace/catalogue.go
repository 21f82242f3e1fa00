package workspace

import (
	"regexp"
	"slices"

	"github.com/prioritylint/prioritylint/lint/internal/facts"
	"github.com/prioritylint/prioritylint/lint/internal/once"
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
	facts.Class
	Origin Origin
}

// A catalogue holds the definitions of some files. Once it is filled it does not change.
type catalogue struct {
	byName   map[string][]Class
	byFile   map[string][]Class
	patterns []*regexp.Regexp
	quotas   map[string][]facts.Quota // by namespace

	// The families are worked out once for all files of a scope.
	families once.Map[string, family]
}

func newCatalogue() *catalogue {
	return &catalogue{byName: map[string][]Class{}, byFile: map[string][]Class{}, quotas: map[string][]facts.Quota{}}
}

// add takes in one file's definitions.
func (c *catalogue) add(d facts.Definitions, origin Origin) {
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
	read := func(f File) facts.Definitions {
		if w.inInventory(f.Abs) {
			return facts.Definitions{}
		}
		return w.definitionsIn(f)
	}
	return w.catalogues.Get(a, func() *catalogue {
		c := newCatalogue()
		for definitions := range readArea(w, a, read) {
			c.add(definitions, FromFiles)
		}
		return c
	})
}

// family returns the definitions of a name.
func (c *catalogue) family(name string) family {
	if len(c.byName[name]) == 0 {
		return family{}
	}
	return c.families.Get(name, func() family { return newFamily(c.byName[name]) })
}

// mayName reports whether a class of that name may exist, although none is known.
func (c *catalogue) mayName(name string) bool {
	return slices.ContainsFunc(c.patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(name) })
}

// covers reports whether a quota in a namespace may cover a class.
func (c *catalogue) covers(namespace, class string) bool {
	selects := func(q facts.Quota) bool { return q.Selects(class) }
	return slices.ContainsFunc(c.quotas[namespace], selects) || slices.ContainsFunc(c.quotas[""], selects)
}
