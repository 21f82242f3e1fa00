package deploy

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
)

// holders returns the directories of the kustomizations that list the file, wherever they lie.
func (v *View) holders() []string {
	if v.file.Alone {
		return nil
	}
	return distinct(append(dirsOf(v.listers()), v.tree().index().users[v.path()]...))
}

// BuildOutOfView names a kustomization that holds the file and whose build is out of view, or returns "".
func (v *View) BuildOutOfView() string {
	if len(v.listers()) == 0 {
		return ""
	}
	t := v.tree()
	if dir := t.firstOutOfView(t.outermost(dirsOf(v.listers()))); dir != "" {
		return v.Name(t.KustomizationFile(dir))
	}
	return ""
}

// firstOutOfView returns the first of some directories whose build has a problem, or "". A component is no build.
func (t tree) firstOutOfView(dirs []string) string {
	for _, dir := range dirs {
		if !t.Kustomization(dir).IsComponent && t.build(dir).Problem != nil {
			return dir
		}
	}
	return ""
}

// An Edit is what a fix does to the fields of an object, as JSON pointers.
type Edit struct {
	Removed, Written []string
	// Judged is set if the rules saw the object in the builds that hold it.
	Judged bool
}

// BuildInTheWay says why some build that holds the file may not make the same objects after an edit,
// but for the intended fields. It returns "" if there is no such build.
func (v *View) BuildInTheWay(edit Edit) string {
	holders := v.holders()
	if len(holders) == 0 {
		return ""
	}
	t := v.tree()
	outermost := t.outermost(holders)
	if len(outermost) == 0 {
		return fmt.Sprintf("the builds around %s hold each other", v.Name(t.KustomizationFile(holders[0])))
	}
	if dir := t.firstOutOfView(outermost); dir != "" {
		return fmt.Sprintf("the build of %s holds it and is out of view: %v", v.Name(t.KustomizationFile(dir)), t.build(dir).Problem)
	}
	isJudged := edit.Judged && len(holders) == len(v.listers())
	for _, dir := range t.above(holders) {
		for _, patch := range t.patchesOf(dir) {
			if obstacle := v.patchInTheWay(patch, edit, isJudged); obstacle != "" {
				return obstacle
			}
		}
	}
	return ""
}

// KubeadmPatchInTheWay is like [View.BuildInTheWay], for the patches that kubeadm applies together with the edited one.
func (v *View) KubeadmPatchInTheWay(patches []summary.Patch, edit Edit) string {
	for _, patch := range patches {
		if obstacle := v.patchInTheWay(patch.JSON, edit, true); obstacle != "" {
			return obstacle
		}
	}
	return ""
}

func (v *View) patchInTheWay(patch summary.Layer, edit Edit, isJudged bool) string {
	if patch.At.Path == v.path() || patch.At.Path == v.Text.Name {
		// The edit may be to this very patch, which then changes along with it, but for what it reads.
		patch.Needs = patch.Reads
		isJudged = true
	}
	if reason := objection(patch, edit, isJudged); reason != "" {
		return fmt.Sprintf("the patch at %v %s", v.named(patch.At), reason)
	}
	return ""
}

var appliedPatches = snapshot.Index[place, []summary.Layer]{Topics: buildTopics}

// patchesOf returns those patches of a kustomization, and of its components, that could be in the way of an edit.
func (t tree) patchesOf(dir string) []summary.Layer {
	return appliedPatches.Get(t.query, place{t.root, dir}, func() []summary.Layer {
		var all []summary.Layer
		dirs := []string{dir}
		for i := 0; i < len(dirs); i++ {
			k := t.Kustomization(dirs[i])
			if k == nil {
				continue
			}
			for _, name := range k.Components {
				if component := path.Join(dirs[i], name); !slices.Contains(dirs, component) {
					dirs = append(dirs, component)
				}
			}
			for _, entry := range slices.Concat(k.Patches, k.LatePatches) {
				layers := entry.Inline
				if entry.Path != "" {
					layers, _ = t.Layers(path.Join(dirs[i], entry.Path)) // that is a problem of the build
				}
				for _, layer := range layers {
					if len(layer.Needs) > 0 || layer.SetsPriority {
						all = append(all, layer)
					}
				}
			}
		}
		return all
	})
}

// objection says what a patch does that an edit would upset, or returns "". The patch may be aimed at another
// object, but one that is not followed could be this one.
func objection(p summary.Layer, edit Edit, isJudged bool) string {
	touches := func(pointers, fields []string) bool {
		return slices.ContainsFunc(pointers, func(pointer string) bool {
			return slices.ContainsFunc(fields, func(field string) bool { return strings.HasPrefix(pointer+"/", field+"/") })
		})
	}
	switch {
	case touches(p.Needs, edit.Removed):
		return "needs a key that the change takes away"
	case touches(p.Reads, edit.Written):
		return "reads a field that the change writes"
	case p.SetsPriority && !isJudged:
		return "may set its priority"
	default:
		return ""
	}
}
