package deploy

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/summary"
)

// A rootSet is some appliers that no other applies, and what is applied along with them.
type rootSet struct {
	root     string
	appliers []*summary.Applier
}

// withoutUnlisted leaves out the appliers beside a kustomization that lists only others, but for one that applies that.
func (f *fleet) withoutUnlisted(t tree, all []*summary.Applier) []*summary.Applier {
	listsSome := map[string]bool{}
	for _, applier := range all {
		for _, dir := range t.above(t.index().users[applier.At.Path]) {
			listsSome[dir] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(a *summary.Applier) bool {
		dir := path.Dir(a.At.Path)
		appliesIt := slices.ContainsFunc(f.paths[a], func(m *manifests) bool { return m.build == dir })
		return listsSome[dir] && len(t.index().users[a.At.Path]) == 0 && !appliesIt
	})
}

// rootsAmong returns the appliers that no other one applies, by the directory or the build that they lie in.
func (v *View) rootsAmong(f *fleet, all []*summary.Applier) (roots []rootSet) {
	t := v.tree()
	all = f.withoutUnlisted(t, all)
	reachedBy := map[string][]*summary.Applier{}
	for _, applier := range all {
		for _, m := range f.paths[applier] {
			for _, file := range m.files {
				reachedBy[file] = append(reachedBy[file], applier)
			}
		}
	}
	byRoot := map[string][]*summary.Applier{}
	for _, applier := range all {
		file := applier.At.Path
		places := []string{path.Dir(file)}
		switch named := v.given.Clusters.Nearest(filepath.Dir(filepath.FromSlash(file))); {
		case len(f.paths[applier]) == 0:
			continue
		case named != "":
			places = []string{filepath.ToSlash(named)}
		case slices.Contains(reachedBy[file], applier):
			places = []string{t.at(applier.Paths[0].Path)} // it applies itself, as Flux's bootstrap does
		case len(reachedBy[file]) > 0:
			continue
		case len(t.index().users[file]) > 0:
			places = t.outermost(t.index().users[file])
		}
		for _, place := range places {
			byRoot[place] = append(byRoot[place], applier)
		}
	}
	for _, root := range slices.Sorted(maps.Keys(byRoot)) {
		// One cluster cannot have the same object twice, so such a directory has a file for each cluster.
		files := map[[4]string]string{}
		isSeveral := slices.ContainsFunc(byRoot[root], func(a *summary.Applier) bool {
			id := [4]string{a.Kind, a.Namespace, a.Name, a.Destination}
			files[id] = cmp.Or(files[id], a.At.Path)
			return files[id] != a.At.Path
		})
		if !isSeveral {
			roots = append(roots, rootSet{root, byRoot[root]})
			continue
		}
		for _, applier := range byRoot[root] {
			roots = append(roots, rootSet{applier.At.Path, []*summary.Applier{applier}})
		}
	}
	return roots
}

// grow adds what some root appliers lead to, at any remove, to the clusters of their root.
func (f *fleet) grow(t tree, root rootSet, byFile map[string][]*summary.Applier) {
	type step struct {
		applier     *summary.Applier
		destination string
		patched     *summary.Applier // as the manifests that it is among leave it
	}
	add := func(destination string, m *manifests) {
		key := clusterKey{root.root, destination}
		if f.byKey[key] == nil {
			f.byKey[key] = &cluster{key: key}
		}
		c := f.byKey[key]
		c.sources = append(c.sources, m)
		paths := append(slices.Clip(m.files), m.chart)
		if m.Overlay != nil {
			paths = append(paths, m.applier)
		}
		for _, path := range paths {
			f.byPath[path] = append(f.byPath[path], application{c, m})
		}
	}
	var beside *manifests
	if own := t.manifestsAt(root.root, summary.AppliedPath{}, false); len(own) > 0 {
		beside = own[0]
	}
	var pending []step
	isBootstrap := false
	for _, applier := range root.appliers {
		pending = append(pending, step{applier, applier.Destination, cmp.Or(beside, &manifests{}).patched(applier)})
		isBootstrap = isBootstrap || t.at(applier.Paths[0].Path) == root.root
	}
	// What lies beside a root of Flux is applied with it.
	if beside != nil && !isBootstrap && root.appliers[0].Kind == summary.FluxKustomization {
		add("", beside)
	}
	seen := map[step]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		at := pending[0]
		visit := step{applier: at.applier, destination: at.destination}
		if seen[visit] || at.patched == nil {
			continue
		}
		seen[visit] = true
		paths := f.paths[at.applier]
		if at.patched != at.applier {
			paths = f.follow(t, at.patched)
		}
		if c := f.byKey[clusterKey{root.root, at.destination}]; c != nil && len(paths) < len(at.applier.Paths) {
			c.isPartial = c.isPartial || at.applier.Kind != summary.HelmRelease
			if at.applier.Kind == summary.ApplicationSet || len(paths) < len(f.paths[at.applier]) {
				c.unfollowed = append(c.unfollowed, at.applier.Name)
			}
		}
		for _, m := range paths {
			add(at.destination, m)
			for _, file := range m.files {
				_, isPatch := patchTarget(t.listers(file), file)
				for _, applier := range byFile[file] {
					if !isPatch {
						pending = append(pending, step{applier, cmp.Or(applier.Destination, at.destination), m.patched(applier)})
					}
				}
			}
		}
	}
}
