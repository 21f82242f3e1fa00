package deploy

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
)

var users = snapshot.Index[area, map[string][]summary.Use]{Topics: summary.Uses}

// usersIn returns the objects in an area by the class that they name.
func (v *View) usersIn(a area) map[string][]summary.Use {
	return users.Get(v.query, a, func() map[string][]summary.Use {
		byClass := map[string][]summary.Use{}
		for _, use := range snapshot.Search[summary.Use](v.query, a.Area, nil) {
			if !use.Variable {
				byClass[use.Class] = append(byClass[use.Class], use)
			}
		}
		return byClass
	})
}

// Users are the objects that name a class.
type Users struct {
	First []summary.Use // a few
	Total int
}

func (v *View) few(uses []summary.Use) Users {
	users := Users{slices.Clone(uses[:min(len(uses), Few)]), len(uses)}
	for i, use := range users.First {
		users.First[i].At = v.named(use.At)
	}
	return users
}

// Users returns the objects in reach that name a class.
func (v *View) Users(class string) Users {
	if v.file.Alone {
		return v.few(slices.DeleteFunc(own[summary.Use](v), func(use summary.Use) bool { return use.Class != class || use.Variable }))
	}
	reach, _ := v.reach()
	return v.few(v.usersIn(reach)[class])
}

type usersKey struct {
	cluster      clusterKey
	build, class string
	area         area
}

// scopeUsers are the uses of a class in one scope, in order.
type scopeUsers struct {
	uses []summary.Use
	// first is the index of the first that the run checks, or -1.
	first int
}

var usersInScope = snapshot.Index[usersKey, scopeUsers]{Topics: summary.Uses | fleetTopics | buildTopics}

// OtherUsers returns the other objects in the file's scope that name a class. It reports false if the run checks
// one of them before the object at a line of the file, so that this other one stands for them all.
func (v *View) OtherUsers(class string, line int) (others Users, isFirst bool) {
	key := usersKey{class: class}
	var sources []*manifests
	switch {
	case v.file.Alone:
		return Users{}, true
	case v.applied.cluster != nil:
		key.cluster = v.applied.cluster.key
		sources = v.applied.cluster.sources
	case v.build != nil:
		key.build = v.build.Dir
	default:
		key.area = v.scopeOf(v.dir)
	}
	all := usersInScope.Get(v.query, key, func() scopeUsers {
		var uses []summary.Use
		if key.build != "" {
			sources = v.tree().manifestsAt(key.build, summary.AppliedPath{}, true)
		} else if key.area.Dir != "" {
			uses = v.withoutOmitted(v.usersIn(key.area)[class], nil)
		}
		for _, m := range sources {
			uses = append(uses, v.usesIn(m, class)...)
		}
		// What a kustomization lists is judged in its builds.
		uses = slices.DeleteFunc(uses, func(use summary.Use) bool {
			return key.area.Dir != "" && !key.area.cluster && use.IsLayer && len(v.tree().listers(use.At.Path)) > 0
		})
		slices.SortFunc(uses, compareUses)
		uses = slices.CompactFunc(uses, func(a, b summary.Use) bool { return compareUses(a, b) == 0 })
		return scopeUsers{uses, slices.IndexFunc(uses, func(use summary.Use) bool { return v.query.Checks(filepath.FromSlash(use.At.Path)) })}
	})
	own := summary.Use{At: locate.Location{Path: v.path(), Line: line}}
	i, isAmong := slices.BinarySearchFunc(all.uses, own, compareUses)
	switch {
	case !isAmong:
		return Users{}, true
	case 0 <= all.first && all.first < i, i > 0 && all.uses[i-1].At.Path == v.path():
		return Users{}, false
	default:
		return v.few(slices.Concat(all.uses[:i], all.uses[i+1:])), true
	}
}

// withoutOmitted returns the uses but for those that a chart does not write with some values.
func (v *View) withoutOmitted(uses []summary.Use, given []summary.Value) []summary.Use {
	return slices.DeleteFunc(slices.Clone(uses), func(use summary.Use) bool {
		parts, _ := v.partsFor(filepath.FromSlash(use.At.Path), given)
		return v.omits(parts, use.At)
	})
}

func compareUses(a, b summary.Use) int {
	return cmp.Or(cmp.Compare(a.At.Path, b.At.Path), cmp.Compare(a.At.Line, b.At.Line))
}
