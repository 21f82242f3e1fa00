package kustomize

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
)

// transform makes the changes of the kustomization in a file, in kustomize's order.
func (j *job) transform(file string, k *summary.Kustomization, resources []*resource) ([]*resource, error) {
	resources, err := j.patch(file, k.Patches, resources)
	if err != nil {
		return nil, err
	}
	for _, r := range resources {
		for i := range r.definitions.Classes {
			r.definitions.Classes[i].Timing.Recreated = r.definitions.Classes[i].Timing.Recreated || k.Recreates
		}
		if k.Namespace != "" && r.kind != k8s.PriorityClass {
			r.namespaces = append(r.namespaces, k.Namespace)
		}
		if k.Prefix != "" {
			r.names = append(r.names, k.Prefix+r.name())
		}
		if k.Suffix != "" {
			r.names = append(r.names, r.name()+k.Suffix)
		}
	}
	return j.patch(file, k.LatePatches, resources)
}

func (j *job) patch(file string, entries []summary.PatchEntry, resources []*resource) ([]*resource, error) {
	for _, entry := range entries {
		p := patch{path: file, selector: entry.Target}
		layers := entry.Inline
		var err error
		if entry.Path != "" {
			p.path = path.Join(path.Dir(file), entry.Path)
			p.isFile = true
			layers, err = j.source.Layers(p.path)
		}
		for i := 0; i < len(layers) && err == nil; i++ {
			p.Layer = layers[i]
			resources, err = j.applyPatch(p, resources)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", cmp.Or(entry.Path, "a patch"), err)
		}
	}
	return resources, nil
}

// A patch is one document, and what it is aimed at.
type patch struct {
	summary.Layer
	path     string
	isFile   bool
	selector *summary.Selector
}

func (j *job) applyPatch(p patch, resources []*resource) ([]*resource, error) {
	isTarget, err := p.matcher()
	if err := cmp.Or(p.Err, err); err != nil {
		return nil, err
	}
	targets := slices.DeleteFunc(slices.Clone(resources), func(r *resource) bool { return !isTarget(r) })
	if len(targets) > 0 && p.selector != nil {
		j.matched.Store(p.selector, true)
	}
	renames := p.IsJSON && p.Name != ""
	byLabels := p.selector != nil && p.selector.ByLabels
	switch {
	case p.selector == nil && k8s.IsFollowedInBuilds(p.Kind) && len(targets) != 1:
		return nil, fmt.Errorf("%d resources are the %s %q", len(targets), p.Kind, p.Name)
	case byLabels && len(targets) > 0 && (p.Deletes || renames):
		return nil, errors.New("labels choose what it deletes or renames")
	case p.Deletes:
		return slices.DeleteFunc(resources, isTarget), nil
	}
	for _, r := range targets {
		settings := p.Settings(r.kind)
		// A file is checked as a patch to the kinds that it reaches, and an inline one as its own kind or its target's. A JSON patch
		// is checked only if it has a priority in it.
		hasKind := p.isFile || p.Kind == r.kind || p.selector.Kind == r.kind
		isJudged := !byLabels && hasKind && (!p.IsJSON || p.SetsPriority)
		r.unjudged = r.unjudged || (!isJudged && slices.ContainsFunc(k8s.PodKeys.Names, settings.Has))
		if byLabels {
			settings = unknown(settings)
			r.layers = append(r.layers, layer{settings: settings})
		} else {
			r.layers = append(r.layers, layer{LayerID{p.path, p.Position}, settings})
			r.evidence = r.evidence.Patched(p.Evidence)
		}
		for i, class := range r.definitions.Classes {
			r.definitions.Classes[i] = class.Patched(settings, p.ValueAt)
			r.definitions.Classes[i].Timing.Recreated = class.Timing.Recreated || p.Recreates
		}
		if renames {
			r.names = append(r.names, p.Name)
		}
	}
	return resources, nil
}

// unknown returns the settings of a patch that may or may not be applied.
func unknown(settings object.Settings) object.Settings {
	doubtful := object.Settings{}
	for key := range settings {
		doubtful[key] = object.Unknown
	}
	return doubtful
}

// matcher returns the test for the patch's targets.
func (p patch) matcher() (func(*resource) bool, error) {
	if p.selector == nil {
		return p.names, nil
	}
	kind, kindErr := anchored(p.selector.Kind)
	name, nameErr := anchored(p.selector.Name)
	namespace, namespaceErr := anchored(p.selector.Namespace)
	group, groupErr := anchored(p.selector.Group)
	version, versionErr := anchored(p.selector.Version)
	// A selector knows a resource by what it was called at first, and by what it is called now.
	return func(r *resource) bool {
		hasName := name(r.names[0]) || name(r.name())
		inNamespace := namespace(effective(r.namespaces[0])) || namespace(effective(r.namespace()))
		return group(r.group) && version(r.version) && kind(r.kind) && hasName && inNamespace
	}, cmp.Or(groupErr, versionErr, kindErr, nameErr, namespaceErr)
}

// names reports whether a strategic patch names a resource, by any name that it has had.
func (p patch) names(r *resource) bool {
	inNamespace := r.kind == k8s.PriorityClass || slices.ContainsFunc(r.namespaces, func(namespace string) bool {
		return effective(namespace) == effective(p.Namespace)
	})
	group, _ := splitVersion(p.APIVersion)
	return r.kind == p.Kind && (r.group == group || p.APIVersion == "" || r.version == "") && slices.Contains(r.names, p.Name) && inNamespace
}

func effective(namespace string) string { return cmp.Or(namespace, "default") }

// anchored returns the test of whether a pattern matches all of a string. The empty
// pattern matches any.
func anchored(pattern string) (func(string) bool, error) {
	if regexp.QuoteMeta(pattern) == pattern {
		return func(s string) bool { return pattern == "" || s == pattern }, nil
	}
	compiled, err := regexp.Compile("^(?:" + pattern + ")$")
	if err != nil {
		return nil, err
	}
	return compiled.MatchString, nil
}
