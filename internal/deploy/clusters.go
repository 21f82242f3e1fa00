package deploy

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/deploy/chart"
	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
)

// applications returns the ways in which clusters get one of the file's objects.
func (v *View) applications(o *object.Object) []application {
	f := v.fleet()
	dir := v.chartOf(v.dir)
	if dir == "" {
		return f.byPath[v.path()]
	}
	dir = v.outermostChart(dir)
	if all := f.byPath[filepath.ToSlash(dir)]; len(all) > 0 || o.Shape != object.Class || !o.HasPlaceholders() {
		return slices.DeleteFunc(slices.Clone(all), func(a application) bool { return v.isOthersValues(a.source, v.path()) })
	}
	// With nothing that applies it, a chart is taken to be released with each file of values beside it.
	var all []application
	children, _ := v.query.Files.ReadDir(dir) // what cannot be listed has none
	for _, child := range children {
		if file := filepath.ToSlash(filepath.Join(dir, child.Name)); child.Name == chart.ValuesFile || summary.IsOtherValues(child.Name) {
			m := &manifests{chart: filepath.ToSlash(dir), valueFiles: []string{file}}
			all = append(all, application{&cluster{key: clusterKey{root: file}, sources: []*manifests{m}}, m})
		}
	}
	return all
}

// namedCluster returns the cluster of a directory that matches [Options.Clusters].
func (v *View) namedCluster(dir string) *cluster {
	key := clusterKey{root: filepath.ToSlash(dir)}
	return cmp.Or(v.fleet().byKey[key], &cluster{key: key})
}

var clusterClasses = snapshot.Index[clusterKey, *catalogue]{Topics: fleetTopics | buildTopics | classTopics}

// classesOf returns the definitions that are applied to a cluster.
func (v *View) classesOf(c *cluster) *catalogue {
	return clusterClasses.Get(v.query, c.key, func() *catalogue {
		classes := newCatalogue()
		// A user who names a cluster has said that all in its directory is applied as it is.
		named := v.scopeOf(filepath.FromSlash(c.key.root))
		isNamed := named.cluster && c.key.destination == ""
		if isNamed {
			classes.files = v.catalogueOf(named).files
			for _, definitions := range v.catalogueOf(named).sources {
				classes.add(definitions, FromFiles)
			}
		}
		for _, m := range c.sources {
			for _, definitions := range v.definitionsOf(m) {
				isInside := func(class summary.Class) bool {
					return isNamed && files.Within(named.Dir, filepath.FromSlash(class.At.Path))
				}
				definitions.Classes = slices.DeleteFunc(slices.Clone(definitions.Classes), isInside)
				classes.add(definitions, FromFiles)
			}
		}
		return classes
	})
}

// chartOfPath returns the directory of the chart that an applier's path leads to, or "" if that is out of view.
func (v *View) chartOfPath(applied summary.AppliedPath) string {
	if v.file.Alone || applied.OutOfView != "" || applied.Artifact || v.fleet().whyOutOfView(applied) != "" {
		return ""
	}
	if dir := filepath.FromSlash(v.tree().at(applied.Path)); v.chartOf(dir) == dir {
		return dir
	}
	return ""
}

// chartGivenFile returns the directory of the chart that an applier gives the file to, or "".
func (v *View) chartGivenFile() string {
	if v.file.Alone {
		return ""
	}
	return filepath.FromSlash(v.fleet().charts[v.path()])
}

// variablesForClasses returns the test of whether a variable that the file gives to Flux stands for a class. It is nil if none does.
func (v *View) variablesForClasses() func(string) bool {
	return v.memo.classVariables.Get(func() func(string) bool {
		if v.file.Alone || (v.query.Shortcuts.On() && !v.Summary.Signs.Any(skim.Variables)) {
			return nil
		}
		var names []string
		for _, applier := range own[*summary.Applier](v) {
			for _, m := range v.fleet().follow(v.tree(), applier) {
				for _, file := range m.files {
					uses, _ := factsIn[summary.Use](v.tree(), file) // what cannot be read is reported by its own check
					for _, use := range uses {
						if use.Variable && m.Variables[use.Class].Exists {
							names = append(names, use.Class)
						}
					}
				}
			}
		}
		if len(names) == 0 {
			return nil
		}
		return func(name string) bool { return slices.Contains(names, name) }
	})
}

// GivesClass reports whether the file has a variable for Flux that stands for a class.
func (v *View) GivesClass() bool { return v.variablesForClasses() != nil }

// PathsOutOfView says which of the paths that the file has Flux or Argo CD apply are not followed, and why.
func (v *View) PathsOutOfView() (remarks []string) {
	if v.file.Alone {
		return nil
	}
	for _, applier := range own[*summary.Applier](v) {
		for _, applied := range v.fleet().pathsOf(applier) {
			if why := v.fleet().whyOutOfView(applied); why != "" {
				remarks = append(remarks, fmt.Sprintf("%v: what %s %q applies is out of view: %s", v.named(applier.At), applier.Kind, applier.Name, why))
			}
		}
	}
	return remarks
}
