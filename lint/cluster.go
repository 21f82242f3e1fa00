package lint

import (
	"cmp"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
)

// A Cluster answers questions about what surrounds a file. It knows the built-in
// classes, those in [Options.Classes], and those in the file's scope.
//
// The scope is the enclosing directory that matches [Options.Clusters], else the
// enclosing Helm chart, else the file's own directory without its subdirectories.
// Nothing is read from disk until a question needs it.
type Cluster struct {
	check *check
	blind bool // it knows only the built-in classes

	own      *index
	defaults *defaults
}

// Resolve returns the class that admission gives a pod that names name, and
// reports false if no such class is known. For "" that is the default class or,
// if there is none, a class without a name whose value is 0.
func (c *Cluster) Resolve(name string) (Class, bool) {
	if class, ok := c.check.linter.builtIn(name); ok {
		return class, true
	}
	if name == "" {
		return c.findDefaults().picked, true
	}
	definitions := c.known(name)
	if len(definitions) == 0 {
		return Class{}, false
	}
	class := definitions[0]
	class.Exact = !slices.ContainsFunc(definitions, func(other Class) bool { return !other.Exact || other.Differs(class) })
	return class, true
}

// Defaults returns the classes that are certainly global defaults: first any that
// are not [Class.Exact], then the others from the lowest up. The slice is shared,
// and must not be changed.
func (c *Cluster) Defaults() []Class { return c.findDefaults().certain }

type defaults struct {
	certain []Class
	picked  Class // of several defaults, admission picks the lowest
}

func (c *Cluster) findDefaults() *defaults {
	if c.defaults != nil {
		return c.defaults
	}
	names := slices.Concat(c.ownIndex().defaults, c.scopeIndex().defaults)
	if !c.blind {
		names = append(names, c.check.linter.inventory.defaults...)
	}
	var candidates []Class
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		candidates = append(candidates, slices.DeleteFunc(c.known(name), func(class Class) bool { return !class.mayBeDefault })...)
	}
	rank := func(class Class) int64 {
		if !class.Exact {
			return math.MinInt64
		}
		return int64(class.Value)
	}
	slices.SortStableFunc(candidates, func(a, b Class) int { return cmp.Compare(rank(a), rank(b)) })

	picked := Class{Policy: preemptLower}
	if len(candidates) > 0 {
		picked = candidates[0]
	}
	doubtful := func(class Class) bool { return !class.Default || class.Conditional }
	picked.Exact = !slices.ContainsFunc(candidates, func(other Class) bool {
		return !other.Exact || doubtful(other) || (other.Name == picked.Name || other.Value == picked.Value) && other.Differs(picked)
	})
	c.defaults = &defaults{slices.DeleteFunc(candidates, doubtful), picked}
	return c.defaults
}

// known returns the scope's definitions of a name, or else the inventory's.
func (c *Cluster) known(name string) []Class {
	if definitions := c.Definitions(name); len(definitions) > 0 || c.blind {
		return definitions
	}
	return slices.Clone(c.check.linter.inventory.classes[name])
}

// Definitions returns the definitions of a name in the file's scope, in order of
// their paths. Fragments are not among them.
func (c *Cluster) Definitions(name string) []Class {
	definitions := slices.Clone(c.ownIndex().classes[name])
	for _, class := range c.scopeIndex().classes[name] {
		if class.abs != c.check.file.entry.Abs {
			class.At.Path = c.display(class.abs)
			definitions = append(definitions, class)
		}
	}
	slices.SortStableFunc(definitions, func(a, b Class) int { return strings.Compare(a.abs, b.abs) })
	return definitions
}

// Names returns the names of all known classes, in order.
func (c *Cluster) Names() []string {
	names := []string{clusterCritical, nodeCritical}
	for _, ix := range []*index{c.ownIndex(), c.scopeIndex(), c.check.linter.inventory} {
		names = slices.AppendSeq(names, maps.Keys(ix.classes))
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// Missing reports whether a class is neither known nor defined anywhere in the
// repository. With [Options.Clusters], the search stays in the file's cluster.
func (c *Cluster) Missing(name string) bool {
	_, known := c.Resolve(name)
	return !known && !c.defined(name)
}

// defined reports whether a file in reach defines the class, or may do so.
func (c *Cluster) defined(name string) bool {
	_, builtIn := c.check.linter.builtIn(name)
	if builtIn || len(c.Definitions(name)) > 0 || c.ownIndex().mayName(name) || c.scopeIndex().mayName(name) {
		return true
	}
	reach, ok := c.reach()
	return ok && slices.ContainsFunc(c.check.linter.disk.index(reach).classes[name], func(class Class) bool {
		return class.abs != c.check.file.entry.Abs
	})
}

// Covered reports whether a ResourceQuota in a namespace may cover a class.
func (c *Cluster) Covered(namespace, class string) bool {
	return slices.ContainsFunc([]*index{c.ownIndex(), c.scopeIndex(), c.check.linter.inventory}, func(ix *index) bool {
		return slices.ContainsFunc(ix.quotas, func(q quota) bool { return q.covers(namespace, class) })
	})
}

// A Use is an object that names a class.
type Use struct {
	Ref
	At Location
}

// Users returns the first few objects in the repository that name a class, and
// how many there are. With [Options.Clusters], it stays in the file's cluster.
func (c *Cluster) Users(name string) (first []Use, total int) {
	var all users
	if reach, ok := c.reach(); ok && c.check.file.onDisk {
		all = c.check.linter.disk.users(reach)[name]
		all.first = slices.Clone(all.first)
		for i := range all.first {
			all.first[i].At.Path = c.display(all.first[i].At.Path)
		}
	} else if !c.blind {
		for _, use := range c.check.linter.usesIn(c.check.file)[name] {
			all.add(use)
		}
	}
	return all.first, all.total
}

// Rivals returns the other definitions of a pod in its kubelet directory, in the
// order in which the kubelet reads them.
func (c *Cluster) Rivals(o *Object) (rivals []Location) {
	file := c.check.file
	if c.blind || !file.onDisk || !o.inKubeletDirectory() {
		return nil
	}
	for _, at := range c.check.linter.disk.pods(filepath.Dir(file.entry.Abs))[o.podName()] {
		if at.Path != file.entry.Abs {
			at.Path = c.display(at.Path)
			rivals = append(rivals, at)
		}
	}
	return rivals
}

// ownIndex holds what the file itself defines, which may differ from its copy on disk.
func (c *Cluster) ownIndex() *index {
	if c.own == nil {
		if c.own = new(index); !c.blind {
			c.own.add(c.check.linter.indexFile(c.check.file))
		}
	}
	return c.own
}

func (c *Cluster) scopeIndex() *index {
	if c.blind || !c.check.file.onDisk {
		return new(index)
	}
	return c.check.linter.disk.index(c.scope())
}

func (c *Cluster) scope() area {
	return c.check.linter.disk.scope(filepath.Dir(c.check.file.entry.Abs))
}

// reach returns the area that is searched before a class is called missing.
func (c *Cluster) reach() (area, bool) {
	if c.blind {
		return area{}, false
	}
	return c.check.linter.disk.reach(filepath.Dir(c.check.file.entry.Abs), c.check.file.onDisk)
}

// display names another file in the way that the user named this one.
func (c *Cluster) display(abs string) string {
	if relative, err := filepath.Rel(c.check.linter.dir, abs); err == nil && !filepath.IsAbs(c.check.file.Path) {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(abs)
}
