package deploy

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/deploy/chart"
	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/snapshot"
)

// A revision is [Options.Base], as the changes that take the work tree back to it. Comparing with it is asking
// the same question of two snapshots, so no way of making a change needs code of its own.
type revision struct {
	root     string // of its work tree
	realRoot string
	undo     []files.Change
}

var errNoRepository = errors.New("the working directory is not in a git repository; run from inside one, or compare with --classes")

func (g *Given) readRevision(s *snapshot.Snapshot) (*revision, error) {
	root := s.Files.Git.Root(s.Files.Dir)
	if root == "" {
		return nil, fmt.Errorf("base revision %q: %w", g.Base, errNoRepository)
	}
	undo, err := s.Files.Git.Undo(root, g.Base, func(abs string) bool { return !snapshot.IsProse(abs) })
	if err != nil {
		return nil, fmt.Errorf("base revision %q: %w", g.Base, err)
	}
	return &revision{root, files.Real(root), undo}, nil
}

// Before returns the snapshot of the base revision, which there must be.
func (g *Given) Before(s *snapshot.Snapshot) *snapshot.Snapshot {
	if len(g.base.undo) == 0 && !s.HasUnsaved() {
		return s
	}
	return s.Before(g.base.undo)
}

// CheckBase returns an error if a file cannot be compared with the base revision.
func (g *Given) CheckBase(f File) error {
	if g.base == nil || f.Alone || files.Within(g.base.root, f.Abs) || files.Within(g.base.realRoot, f.Real) {
		return nil
	}
	return fmt.Errorf("it lies outside the repository of base revision %q; run from inside its own", g.Base)
}

// isCompared reports whether there is a base revision, and the object is deployed from its repository.
func (v *View) isCompared() bool {
	return v.given.base != nil && !v.isUnbuilt && v.given.CheckBase(v.file) == nil
}

var earlier snapshot.Index[*revision, *snapshot.Snapshot]

// before returns the view of the same scope in the base revision. If that had no such cluster or build, it is the next narrower scope.
func (v *View) before() *View {
	return v.memo.before.Get(func() *View {
		s := earlier.Get(v.query, v.given.base, func() *snapshot.Snapshot { return v.given.Before(v.query.Snapshot) })
		old := &View{given: v.given, query: s.Query(v.query.Context), file: v.file, dir: v.dir, Text: v.Text}
		old.file.Alone = false
		if c := v.applied.cluster; c != nil && v.fleet().byKey[c.key] == nil {
			// It is a chart with one file of values. If the chart has moved, only its own values can be compared.
			if old.chartOf(v.dir) != "" || path.Base(c.key.root) != chart.ValuesFile {
				old.applied.cluster = c
			}
		} else if c != nil {
			if was := old.fleet().predecessorsOf(c, v.fleet()); len(was) == 1 {
				old.applied.cluster = was[0]
			}
		}
		if t := old.tree(); v.build != nil && t.Kustomization(v.build.Dir) != nil {
			old.build = t.build(v.build.Dir)
			if old.build.Problem != nil {
				old.build = nil
			}
		} else if v.build != nil {
			old.build = &build{classes: newCatalogue()}
		}
		return old
	})
}

// asOfBase returns some classes of the base revision, with their paths as git takes them.
func (v *View) asOfBase(classes []Class) []Class {
	classes = slices.Clone(classes)
	for i := range classes {
		classes[i].Origin = FromBase
		classes[i].At.Path = v.given.Base + ":" + relative(v.given.base.root, filepath.FromSlash(classes[i].At.Path))
	}
	return classes
}

type appliedKey struct {
	reach area
	name  string
}

var appliedClasses = snapshot.Index[appliedKey, map[string][]Class]{Topics: classTopics | buildTopics}

// appliedBy returns the definitions of a name in reach, by the directory of each build, chart or plain file that applies one.
// A file that a kustomization leaves out is applied by none. So is one that a kustomization listed in an earlier view, which may be nil.
func (v *View) appliedBy(name string, earlier *View) map[string][]Class {
	reach, _ := v.reach()
	if reach.Dir == "" {
		reach = deepArea(v.given.base.root)
	}
	return appliedClasses.Get(v.query, appliedKey{reach, name}, func() map[string][]Class {
		byDir := map[string][]Class{}
		t := v.tree()
		all := v.catalogueOf(reach)
		for _, written := range slices.DeleteFunc(slices.Clone(all.names()), func(written string) bool { return !strings.Contains(name, written) }) {
			for _, class := range all.family(written).deployed() {
				file := class.At.Path
				builds := t.outermost(t.index().users[file])
				for _, dir := range builds {
					if b := t.build(dir); b.Problem == nil {
						byDir[dir] = b.classes.byName[name]
					} else if written == name {
						byDir[dir] = append(byDir[dir], class)
					}
				}
				isLeftOut := t.Kustomization(path.Dir(file)) != nil || (earlier != nil && len(earlier.tree().index().users[file]) > 0)
				if dir := filepath.ToSlash(v.scopeOf(filepath.Dir(filepath.FromSlash(file))).Dir); len(builds) == 0 && written == name && !isLeftOut {
					byDir[dir] = append(byDir[dir], class)
				}
			}
		}
		maps.DeleteFunc(byDir, func(_ string, classes []Class) bool { return len(classes) == 0 })
		return byDir
	})
}

// Previous returns what a class was before the change: its definitions in the
// inventory and in the base revision.
func (v *View) Previous(name string) []Class {
	inventory := v.given.inventory.byName[name]
	if !v.isCompared() || (v.applied.source != nil && !v.tree().isSure(v.applied.source)) {
		return inventory
	}
	old := v.before()
	previous := old.scope().family(name).all
	if v.applied.source != nil && v.applied.source.applier != "" {
		previous = old.scope().family(name).deployed() // whoever releases a chart by hand may turn on more
	}
	if len(previous) == 0 && old.applied.cluster == nil && !v.isInNewCluster() {
		// It may be one that is no longer applied where it was.
		now := v.appliedBy(name, old)
		was := old.appliedBy(name, nil)
		for _, dir := range slices.Sorted(maps.Keys(was)) {
			// A chart that is still there may release this one, with values of its own.
			mayBeParent := v.applied.source != nil && v.applied.source.applier == "" && v.chartOf(filepath.FromSlash(dir)) != ""
			if now[dir] == nil && !mayBeParent {
				previous = append(previous, was[dir]...)
			}
		}
	}
	return slices.Concat(inventory, v.asOfBase(previous))
}

// predecessorsOf returns what one of a later fleet's clusters may have been in this one. If its directory is new, it is any that has gone.
func (f *fleet) predecessorsOf(c *cluster, later *fleet) []*cluster {
	if same := f.byKey[c.key]; same != nil {
		return []*cluster{same}
	}
	return slices.DeleteFunc(slices.Collect(maps.Values(f.byKey)), func(other *cluster) bool {
		return later.byKey[other.key] != nil || other.key.destination != c.key.destination
	})
}

// isInNewCluster reports whether the change adds the file's cluster to those that there were, so that it has nothing to update.
func (v *View) isInNewCluster() bool {
	c, old := v.applied.cluster, v.before().fleet()
	return c != nil && v.fleet().byKey[c.key] != nil && len(old.byKey) > 0 && len(old.predecessorsOf(c, v.fleet())) == 0
}
