package deploy

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/deploy/chart"
	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
)

// A manifests is what one path of an applier gives to a cluster: a build, a chart, or plain files.
type manifests struct {
	summary.AppliedPath
	dir, applier string // the path as an absolute one, and the file that gives it
	application  string // its name, if the applier is Argo CD's
	build, chart string // the directory, if it is one of those
	// plain are the files if it is neither, and components the directories of those that the applier adds.
	plain, components []string
	// files are the plain ones, and all that the build and the components list at any remove.
	files []string
	// patches has those of the build, by the kind and the name of their target. The name may be "", for any.
	patches    map[[2]string][]summary.Layer
	valueFiles []string
	isForced   bool
}

// manifestsAt returns what Flux or Argo CD makes of a directory.
func (t tree) manifestsAt(dir string, applied summary.AppliedPath, isTop bool) []*manifests {
	m := &manifests{AppliedPath: applied, patches: map[[2]string][]summary.Layer{}}
	all := []*manifests{m}
	seen := map[string]bool{}
	children, _ := t.query.Files.ReadDir(filepath.FromSlash(dir)) // what cannot be listed has none
	switch {
	case t.Kustomization(dir) != nil:
		m.build = dir
		t.list(dir, m, seen)
	case slices.ContainsFunc(children, func(child files.Child) bool { return child.Name == chart.MetadataFile }):
		if !isTop {
			return nil
		}
		m.chart = dir
		return all
	default:
		for _, child := range children {
			switch name := path.Join(dir, child.Name); {
			case child.Name[0] == '.':
			case child.Type.IsDir() && applied.Recurse:
				all = append(all, t.manifestsAt(name, applied, false)...)
			case slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name)):
				m.plain = append(m.plain, name)
			}
		}
		m.files = slices.Clone(m.plain)
	}
	if isTop {
		for _, name := range applied.Components {
			m.components = append(m.components, path.Join(dir, name))
			t.list(path.Join(dir, name), m, seen)
		}
	}
	return all
}

// list adds the files that a kustomization leads to, whether or not its build is in view.
func (t tree) list(dir string, m *manifests, seen map[string]bool) {
	k := t.kustomizationIn(dir)
	if seen[dir] || k == nil {
		return
	}
	seen[dir] = true
	m.files = append(m.files, k.file)
	for _, name := range slices.Concat(k.Resources, k.Components) {
		if below := path.Join(dir, name); t.Kustomization(below) != nil {
			t.list(below, m, seen)
		} else {
			m.files = append(m.files, below)
		}
	}
	for _, entry := range slices.Concat(k.Patches, k.LatePatches) {
		layers := entry.Inline
		if entry.Path != "" {
			m.files = append(m.files, path.Join(dir, entry.Path))
			layers, _ = t.Layers(path.Join(dir, entry.Path)) // that is a problem of the build
		}
		for _, layer := range layers {
			target := summary.Selector{Kind: layer.Kind, Name: layer.Name}
			if entry.Target != nil {
				target = *entry.Target
			}
			if strings.ContainsAny(target.Name, "*|.(") || target.ByLabels {
				// It is not known which it changes.
				layer.Applier = summary.ApplierPatch{Force: layer.Applier.Force, Redirects: layer.Applier.Redirects || layer.Applier.Path != "" || layer.Applier.Values.Exists}
				target.Name = ""
			}
			m.patches[[2]string{target.Kind, target.Name}] = append(m.patches[[2]string{target.Kind, target.Name}], layer)
		}
	}
}

func (m *manifests) patchesTo(kind, name string) []summary.Layer {
	return slices.Concat(m.patches[[2]string{kind, ""}], m.patches[[2]string{kind, name}])
}

// patched returns one of the appliers among some manifests as their patches leave it, or nil if those delete it.
func (m *manifests) patched(a *summary.Applier) *summary.Applier {
	for _, layer := range m.patchesTo(a.Kind, a.Name) {
		if layer.Deletes {
			return nil
		}
		a = a.Patched(layer.Applier)
	}
	return a
}

var variable = pattern.Lazy(`\$\{(\w+)(?::?[-=]([^}]*))?\}`)

// substitute is an [object.Filler] for Flux's variables.
func (m *manifests) substitute(written string) (rendered, from string, ok bool) {
	ok = true
	rendered = variable().ReplaceAllStringFunc(written, func(tag string) string {
		match := variable().FindStringSubmatch(tag)
		if from = "${" + match[1] + "}"; tag == written {
			from = object.JudgedAtSource
		}
		value := cmp.Or(m.Variables[match[1]].Text, strings.Trim(match[2], `"`))
		ok = ok && value != ""
		return value
	})
	return rendered, from, ok && from != "" && !strings.ContainsAny(rendered, "${")
}

var overlays = snapshot.Index[*manifests, *build]{Topics: fleetTopics | buildTopics}

// built returns the build that some manifests come to, or nil if they are none or that is out of view.
func (t tree) built(m *manifests) *build {
	var b *build
	switch {
	case m.Changes || m.chart != "":
	case m.Overlay != nil || len(m.components) > 0:
		b = overlays.Get(t.query, m, func() *build {
			locations := m.plain
			if m.build != "" {
				locations = []string{m.build}
			}
			built := t.builder().Overlay(t.query.Context, t, cmp.Or(m.Overlay, &summary.Kustomization{}), m.applier, locations, m.components)
			built.Dir = cmp.Or(m.build, m.dir)
			return newBuild(built)
		})
	case m.build != "":
		b = t.build(m.build)
	}
	if b == nil || b.Problem != nil {
		return nil
	}
	return b
}

// definitionsOf returns the classes and the quotas among some manifests.
func (v *View) definitionsOf(m *manifests) (all []summary.Definitions) {
	t := v.tree()
	switch {
	case m.chart != "":
		all = v.releaseOf(filepath.FromSlash(m.chart), v.valuesGiven(m))
	case t.built(m) != nil:
		all = []summary.Definitions{t.built(m).Definitions(m.substitute)}
	default:
		for _, file := range m.files {
			found, _ := factsIn[summary.Definitions](t, file) // what cannot be read is reported by its own check
			for _, definitions := range found {
				all = append(all, t.unlessPatch(file, definitions).Filled(m.substitute, nil))
			}
		}
	}
	if len(all) > 0 && !t.isSure(m) {
		for i := range all {
			all[i] = all[i].Unsure()
		}
	}
	return all
}

// isSure reports whether all is followed that some manifests do to their classes.
func (t tree) isSure(m *manifests) bool {
	return !m.Changes && (m.chart != "" || t.built(m) != nil || (m.Overlay == nil && !t.mayChangeClasses(m.files)))
}

// mayChangeClasses reports whether a kustomization among the files of a build that is out of view may patch or rename a class.
func (t tree) mayChangeClasses(listed []string) bool {
	return slices.ContainsFunc(listed, func(file string) bool {
		k := t.kustomizationIn(path.Dir(file))
		if k == nil || k.file != file {
			return false
		}
		return k.Prefix+k.Suffix != "" || slices.ContainsFunc(slices.Concat(k.Patches, k.LatePatches), func(entry summary.PatchEntry) bool {
			layers := entry.Inline
			if entry.Path != "" {
				layers, _ = t.Layers(path.Join(path.Dir(file), entry.Path)) // that is a problem of the build
			}
			mayHit := entry.Target == nil || entry.Target.Kind == "" || strings.Contains(entry.Target.Kind, k8s.PriorityClass)
			return mayHit && slices.ContainsFunc(layers, func(l summary.Layer) bool { return l.Sets(k8s.PriorityClass) || l.Kind == k8s.PriorityClass })
		})
	})
}

// usesIn returns the objects among some manifests that name a class.
func (v *View) usesIn(m *manifests, class string) (uses []summary.Use) {
	t := v.tree()
	if m.chart != "" {
		uses = v.withoutOmitted(v.usersIn(deepArea(filepath.FromSlash(m.chart)))[class], v.valuesGiven(m))
	}
	for _, file := range m.files {
		found, _ := factsIn[summary.Use](t, file) // what cannot be read is reported by its own check
		for _, use := range found {
			if use.Class == class && !use.Variable && (!use.IsLayer || t.built(m) == nil || t.built(m).Keeps(use)) {
				uses = append(uses, use)
			}
		}
	}
	return slices.DeleteFunc(uses, func(use summary.Use) bool { return v.isOverridden(m, use) || v.isOthersValues(m, use.At.Path) })
}
