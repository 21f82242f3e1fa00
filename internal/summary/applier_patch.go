package summary

import (
	"cmp"
	"slices"

	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// An ApplierPatch is what a kustomize patch does to an [Applier].
type ApplierPatch struct {
	Path   string // or ""
	Values Value  // for a HelmRelease
	Force  bool
	// Redirects is set if it may change what is applied, or where, in any other way.
	Redirects bool
}

func applierPatchOf(spec source.Node) ApplierPatch {
	path := cmp.Or(spec.Get("path"), spec.Get("source", "path"))
	p := ApplierPatch{Path: path.Value(), Force: isForced(spec), Redirects: path.Templated()}
	if values := spec.Get("values"); values.IsMapping() {
		p.Values = valueOf(values)
	}
	for _, key := range []string{"sources", "sourceRef", "destination", "kubeConfig", "chart"} {
		p.Redirects = p.Redirects || spec.Get(key).Exists()
	}
	for _, e := range spec.Get("source").Written() {
		p.Redirects = p.Redirects || (e.Name() != "path" && e.Name() != "targetRevision")
	}
	return p
}

// Patched returns an applier as a patch leaves it. That is a itself if nothing that is followed changes.
func (a *Applier) Patched(p ApplierPatch) *Applier {
	if len(a.Paths) == 0 || (p.Path == "" && !p.Values.Exists && !p.Force && !p.Redirects) {
		return a
	}
	patched := *a
	patched.Force = a.Force || p.Force
	patched.Paths = slices.Clone(a.Paths)
	patched.Paths[0].Path = cmp.Or(p.Path, a.Paths[0].Path)
	if p.Values.Exists {
		patched.Paths[0].Values = append(slices.Clip(a.Paths[0].Values), p.Values)
	}
	if p.Redirects {
		for i := range patched.Paths {
			patched.Paths[i].OutOfView = "a patch changes its source or its destination"
		}
	}
	return &patched
}
