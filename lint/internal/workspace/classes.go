package workspace

import (
	"maps"
	"slices"

	"github.com/prioritylint/prioritylint/lint/internal/facts"
)

// own returns the file's own definitions.
func (v *View) own() *catalogue {
	return v.memo.own.Get(func() *catalogue {
		own := newCatalogue()
		own.add(v.workspace.definitionsIn(v.file), FromFiles)
		return own
	})
}

// scope returns the definitions in the file's scope, with those of its copy on disk.
func (v *View) scope() *catalogue {
	return v.memo.scope.Get(func() *catalogue {
		if v.alone {
			return newCatalogue()
		}
		return v.workspace.catalogueOf(v.workspace.scopeOf(v.dir))
	})
}

// edited reports whether the scope holds other classes for the file than it has.
// Unless it does, the file shares the scope's answers with its neighbours.
func (v *View) edited() bool {
	return v.memo.edited.Get(func() bool { return !slices.Equal(v.own().byFile[v.Path()], v.scope().byFile[v.Path()]) })
}

// family returns the definitions of a name in the file's scope.
func (v *View) family(name string) family {
	if !v.edited() {
		return v.scope().family(name)
	}
	f, known := v.memo.families[name]
	if !known {
		others := slices.DeleteFunc(slices.Clone(v.scope().byName[name]), v.isOwn)
		f = newFamily(append(others, v.own().byName[name]...))
		if v.memo.families == nil {
			v.memo.families = map[string]family{}
		}
		v.memo.families[name] = f
	}
	return f
}

func (v *View) isOwn(class Class) bool { return class.At.Path == v.Path() }

// known returns the scope's definitions of a name, or else the inventory's.
func (v *View) known(name string) family {
	if f := v.family(name); f.exists() {
		return f
	}
	return v.workspace.inventory.family(name)
}

// Definitions returns the definitions of a name in the file's scope, in order of
// their paths. The slice is shared.
func (v *View) Definitions(name string) []Class { return v.family(name).all }

// Resolve returns the class that a name stands for, and reports whether one is known.
func (v *View) Resolve(name string) (Class, bool) {
	f := v.known(name)
	return f.agreed, f.exists()
}

// Conflicts returns the first few unconditional definitions in the file's scope
// that have the name of a class, and differ from it.
func (v *View) Conflicts(class facts.Class) []Class {
	return firstFew(v.family(class.Name).certain, Few, func(other Class) bool { return other.Differs(class) })
}

// Names returns the names of the classes in the file's scope and in the inventory, in order.
func (v *View) Names() []string {
	var names []string
	for _, c := range v.catalogues() {
		names = slices.AppendSeq(names, maps.Keys(c.byName))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (v *View) catalogues() []*catalogue {
	return []*catalogue{v.own(), v.scope(), v.workspace.inventory}
}

// Defaults returns the global defaults in the file's scope and in the inventory.
func (v *View) Defaults() *Defaults { return v.memo.defaults.Get(v.findDefaults) }

func (v *View) findDefaults() *Defaults {
	find := func() *Defaults {
		var candidates []Class
		for _, name := range v.Names() {
			for _, class := range v.known(name).all {
				if class.MayBeDefault {
					candidates = append(candidates, class)
				}
			}
		}
		return newDefaults(candidates)
	}
	if v.alone || v.edited() {
		return find()
	}
	return v.workspace.defaults.Get(v.workspace.scopeOf(v.dir), find)
}

// Defined reports whether a file in the scope or anywhere in reach defines a
// class, or may do so.
func (v *View) Defined(name string) bool {
	if v.family(name).exists() || v.own().mayName(name) || v.scope().mayName(name) {
		return true
	}
	if v.alone {
		if _, inRepository := v.workspace.repositoryOf(v.dir); !inRepository {
			return false
		}
	}
	reach := v.workspace.reachOf(v.dir)
	definitions := v.workspace.catalogueOf(reach).byName[name]
	return slices.ContainsFunc(definitions, func(class Class) bool { return !v.isOwn(class) }) ||
		v.workspace.mayBeOutsideCheckout(name, reach)
}

// Covered reports whether a quota in a namespace may cover a class.
func (v *View) Covered(namespace, class string) bool {
	return slices.ContainsFunc(v.catalogues(), func(c *catalogue) bool { return c.covers(namespace, class) })
}
