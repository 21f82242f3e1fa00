package deploy

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Removed returns the base revision's definition of a class that has left the file's scope. If that scope never
// had the class, it has to have left the repository.
func (v *View) Removed(name string) (Class, bool) {
	if _, builtIn := k8s.BuiltIn(name, v.given.Profiles); builtIn || !v.isCompared() {
		return Class{}, false
	}
	if len(v.scope().family(name).deployed()) > 0 || v.scope().mayName(name) || v.hasMovedWithApplication(name) {
		return Class{}, false
	}
	old := v.before()
	gone := old.scope().family(name).deployed()
	now := v.appliedBy(name, old)
	was := old.appliedBy(name, nil)
	reach, _ := v.reach()
	if len(gone) == 0 && len(now) == 0 && len(was) > 0 {
		gone = was[slices.Min(slices.Collect(maps.Keys(was)))]
	}
	if len(gone) == 0 || v.isRetired() || (len(now) > 0 && v.mayHaveLeftView()) {
		return Class{}, false
	}
	// It has only moved if something applies it that did not. What a cluster gets is known, but for the charts that are released by hand.
	isCluster := old.applied.cluster != nil || reach.cluster
	for dir := range now {
		if was[dir] == nil && (!isCluster || v.chartOf(filepath.FromSlash(dir)) != "") {
			return Class{}, false
		}
	}
	if reach.Dir != "" {
		mayBeTemplated := v.catalogueOf(reach).mayTemplate(name) && (len(now) == 0 || !old.catalogueOf(reach).mayTemplate(name))
		if mayBeTemplated || v.mayBeOutsideCheckout(name, reach) {
			return Class{}, false
		}
	}
	return v.asOfBase(gone)[0], !v.isInTerraform(name) && !v.isInValues(name)
}

// isRetired reports whether a cluster or a kustomization applied the file before the change, and none does now.
func (v *View) isRetired() bool {
	old := v.before()
	key := v.path()
	if dir := v.chartOf(v.dir); dir != "" {
		key = filepath.ToSlash(v.outermostChart(dir))
	}
	hasLeftClusters := len(old.fleet().byPath[key]) > 0 && len(v.fleet().byPath[key]) == 0
	hasLeftBuild := len(v.listers()) == 0 && len(old.listers()) > 0 && v.tree().Kustomization(path.Dir(v.path())) != nil
	return v.applied.cluster == nil && (hasLeftClusters || hasLeftBuild)
}

// hasMovedWithApplication reports whether the Application that gave a class to the file's cluster now lies in another directory, and still has it.
func (v *View) hasMovedWithApplication(name string) bool {
	old := v.before()
	if v.applied.cluster == nil || old.applied.cluster == nil {
		return false
	}
	for _, file := range old.scope().family(name).all {
		for _, was := range old.fleet().byPath[file.At.Path] {
			isMoved := func(now application) bool {
				isSame := now.source.application != "" && now.source.application == was.source.application
				isNewThere := !slices.ContainsFunc(old.fleet().byPath[file.At.Path], func(other application) bool { return other.cluster.key == now.cluster.key })
				return isSame && isNewThere && now.cluster.key.destination == was.cluster.key.destination
			}
			if was.cluster == old.applied.cluster && slices.ContainsFunc(v.fleet().byPath[file.At.Path], isMoved) {
				return true
			}
		}
	}
	return false
}

// mayHaveLeftView reports whether the file's cluster has a new applier that is not followed, and so may apply a class.
func (v *View) mayHaveLeftView() bool {
	now, was := v.applied.cluster, v.before().applied.cluster
	return now != nil && was != nil && slices.ContainsFunc(now.unfollowed, func(name string) bool { return !slices.Contains(was.unfollowed, name) })
}

// isInValues reports whether a release gives a whole class to its chart, as one that writes any object takes it.
func (v *View) isInValues(name string) bool {
	return slices.ContainsFunc(v.tree().appliers(), func(a *summary.Applier) bool {
		var words []string
		for _, applied := range a.Paths {
			for _, values := range applied.Values {
				words = append(words, strings.Fields(strings.Join(values.Words(), " "))...)
			}
		}
		isHere := func(other application) bool { return other.cluster == v.applied.cluster }
		return slices.Contains(words, k8s.PriorityClass) && slices.Contains(words, name) &&
			(v.applied.cluster == nil || slices.ContainsFunc(v.fleet().byPath[a.At.Path], isHere))
	})
}

var terraformed = snapshot.Index[place, bool]{Topics: summary.Text}

// isInTerraform reports whether a Terraform file in the repository seems to create a class.
func (v *View) isInTerraform(name string) bool {
	return terraformed.Get(v.query, place{v.given.base.root, name}, func() bool {
		wants := func(abs string, isDir bool) bool {
			return isDir || filepath.Ext(abs) == ".tf" || filepath.Ext(abs) == ".tofu"
		}
		endsName := func(r rune) bool { return strings.ContainsRune(" \t\r\n\"=:,{}[]", r) }
		for e := range v.query.Files.Entries(files.Walk{Paths: []string{v.given.base.root}, Wants: wants}) {
			f, _ := v.query.Read(e.Abs) // what cannot be read creates nothing
			createsClass := text.Has(f.Data, "kubernetes_priority_class") || text.Has(f.Data, "scheduling.k8s.io")
			if e.Skipped == "" && createsClass && slices.Contains(strings.FieldsFunc(string(f.Data), endsName), name) {
				return true
			}
		}
		return false
	})
}

// Misplaced returns the definition of a class that the file's cluster names for the first time, and that only other clusters get.
func (v *View) Misplaced(name string) (Class, bool) {
	c := v.applied.cluster
	if _, known := v.Resolve(name); known || c == nil || c.isPartial || !v.isCompared() || v.scope().mayName(name) {
		return Class{}, false
	}
	old := v.before()
	namedIt := func(m *manifests) bool { return len(old.usesIn(m, name)) > 0 }
	if was := old.applied.cluster; was == nil || old.scope().family(name).exists() || slices.ContainsFunc(was.sources, namedIt) {
		return Class{}, false
	}
	var elsewhere []Class
	for _, class := range v.catalogueOf(deepArea(v.given.base.root)).byName[name] {
		if len(v.fleet().byPath[class.At.Path]) == 0 {
			return Class{}, false // it may be applied by hand
		}
		elsewhere = append(elsewhere, class)
	}
	if len(elsewhere) == 0 || v.isInTerraform(name) {
		return Class{}, false
	}
	return v.shown(elsewhere[0]), true
}
