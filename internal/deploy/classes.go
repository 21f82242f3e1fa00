package deploy

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/summary"
)

// own returns the file's own definitions.
func (v *View) own() *catalogue {
	return v.memo.own.Get(func() *catalogue {
		if v.build != nil {
			return v.scope() // it was built from the file's own text
		}
		definitions := v.workspace.definitionsIn(v.file)
		if len(definitions.Classes) > 0 {
			if _, isPatch := v.kustomizePatch(); isPatch {
				definitions = definitions.AsPatch()
			}
		}
		own := newCatalogue()
		own.add(definitions, FromFiles)
		return own
	})
}

// scope returns the definitions in the file's scope, with those of its copy on disk.
func (v *View) scope() *catalogue {
	return v.memo.scope.Get(func() *catalogue {
		switch {
		case v.alone:
			return newCatalogue()
		case v.build != nil:
			return v.workspace.catalogueOfBuild(v.build)
		default:
			return v.workspace.catalogueOf(v.workspace.scopeOf(v.dir))
		}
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
func (v *View) Conflicts(class summary.Class) []Class {
	return firstFew(v.family(class.Name).certain, Few, func(other Class) bool { return other.Differs(class) })
}

// Names returns the names of the classes in the file's scope and in the inventory, in order.
func (v *View) Names() []string {
	var names []string
	for _, c := range v.catalogues() {
		names = append(names, c.names()...)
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
	return v.workspace.defaults.Get(v.scope(), find)
}

// Defined reports whether a file in the scope or anywhere in reach defines a
// class, or may do so.
func (v *View) Defined(name string) bool {
	if v.family(name).exists() || v.own().mayName(name) || v.scope().mayName(name) {
		return true
	}
	reach, searched := v.reach()
	if !searched {
		return false
	}
	all := v.workspace.catalogueOf(reach)
	return slices.ContainsFunc(all.byName[name], func(class Class) bool { return !v.isOwn(class) }) ||
		v.mayBeBuiltName(name, all) ||
		v.workspace.mayBeOutsideCheckout(name, reach)
}

// reach returns the area that is searched for a class, and reports whether any is. A
// stream without a name stands alone.
func (v *View) reach() (area, bool) {
	switch {
	case v.file.Path == "-":
		return area{}, false
	case v.alone:
		return v.workspace.repositoryOf(v.dir)
	default:
		return v.workspace.reachOf(v.dir), true
	}
}

// Meant returns the class in the scope or in reach that a name is a misspelling of,
// if it is that of just one.
func (v *View) Meant(name string) (Class, bool) {
	catalogues := v.catalogues()
	if reach, searched := v.reach(); searched {
		all := v.workspace.catalogueOf(reach)
		if all.mayName(name) {
			return Class{}, false
		}
		catalogues = append(catalogues, all)
	}
	var meant Class
	for _, c := range catalogues {
		for _, other := range c.misspelledAs(name) {
			if meant.Name != "" && meant.Name != other {
				return Class{}, false
			}
			meant = cmp.Or(meant, c.byName[other][0])
		}
	}
	return meant, meant.Name != ""
}

// CreatedLate returns a class that the file's own chart, or the file itself, creates
// only once the hooks that come before an install have run.
func (v *View) CreatedLate(name string) (Class, bool) {
	definitions := v.Definitions(name)
	chart := v.workspace.chartOf(v.dir)
	isLate := func(class Class) bool {
		inChart := chart != "" && files.Within(filepath.Join(chart, "templates"), filepath.FromSlash(class.At.Path))
		return !class.Early && (inChart || v.isOwn(class))
	}
	if len(definitions) == 0 || v.workspace.inventory.family(name).exists() || slices.ContainsFunc(definitions, func(c Class) bool { return !isLate(c) }) {
		return Class{}, false
	}
	return definitions[0], true
}

// Covered reports whether a quota in a namespace may cover a class.
func (v *View) Covered(namespace, class string) bool {
	return slices.ContainsFunc(v.catalogues(), func(c *catalogue) bool { return c.covers(namespace, class) })
}
