package deploy

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
)

// NodeOf returns the node of an object in the unit at some offset. That is the one that the user named, else that
// of its carrier, else that of the usual places around it, else the repository's.
func (v *View) NodeOf(o *object.Object, unit int) *Node {
	if v.given.node != nil {
		return v.given.node
	}
	if v.memo.node == nil || v.memo.nodeUnit != unit {
		v.memo.nodeUnit = unit
		v.memo.node = newNode(v.settingsNear(o, unit)).within(v.repositoryNode())
	}
	return v.memo.node
}

// A Judgement is what one source of a node's settings comes to among the others.
type Judgement struct {
	Node *Node
	Merged
	// Later is what the sources set that are merged onto it.
	Later k8s.Settings
}

// Judge merges one rendering of the settings o with the other sources of their node.
func (v *View) Judge(o *object.Object, unit int, rendering k8s.Settings) Judgement {
	position := summary.KubeletPosition(o)
	isOwn := func(k summary.Kubelet) bool { return k.Position == position && k.At.Path == v.path() }
	var j Judgement
	if named := v.given.node; named != nil && named.has(isOwn) {
		j.Node = named
	} else {
		near := v.settingsNear(o, unit)
		if i := slices.IndexFunc(near, isOwn); i >= 0 && near[i].Stratum == summary.Configuration {
			near = slices.DeleteFunc(near, func(k summary.Kubelet) bool { return k.Stratum == summary.Configuration && !isOwn(k) })
		}
		j.Node = newNode(near).within(v.repositoryNode())
	}
	j.Merged, j.Later = j.Node.judge(isOwn, rendering)
	return j
}

// settingsNear returns the sources in an object's unit and, unless that is their carrier, those around its file.
func (v *View) settingsNear(o *object.Object, unit int) []summary.Kubelet {
	near := slices.Clone(v.ownSettings()[unit])
	if o.IsCarried() && len(near) > 0 {
		return near
	}
	return append(near, v.settingsAround()...)
}

// ownSettings returns the sources in the view's file, by the offset of their unit.
func (v *View) ownSettings() map[int][]summary.Kubelet {
	return v.memo.settings.Get(func() map[int][]summary.Kubelet {
		byUnit := map[int][]summary.Kubelet{}
		for _, k := range own[summary.Kubelet](v) {
			byUnit[k.Unit] = append(byUnit[k.Unit], k)
		}
		return byUnit
	})
}

var (
	settingsByRoot      = snapshot.Index[string, []summary.Kubelet]{Topics: summary.Kubelets}
	settingsByDirectory = snapshot.Index[area, []summary.Kubelet]{Topics: summary.Kubelets}
	repositoryNodes     = snapshot.Index[string, *Node]{Topics: summary.Kubelets}
)

// settingsAround returns the sources that belong with the file by where it lies: those at the usual
// places of its node, and the patches or the drop-ins that are merged together with it.
func (v *View) settingsAround() []summary.Kubelet {
	if v.file.Alone {
		return nil
	}
	var around []summary.Kubelet
	if root, isOnNode := k8s.NodeRoot(v.path()); isOnNode {
		around = settingsByRoot.Get(v.query, root, func() []summary.Kubelet { return settingsUnder(v.query, root) })
	}
	from, stratum := flatArea(v.dir), summary.DropIn
	if name, isPatch := k8s.ParsePatchName(v.path()); isPatch && v.patchSource().evidence != object.NoPatch {
		from, stratum = v.patchSource().area, summary.KubeadmPatch
	} else if !k8s.IsDropIn(v.path()) || name.Target.Kind != "" {
		return around
	}
	beside := settingsByDirectory.Get(v.query, from, func() (found []summary.Kubelet) {
		for _, k := range snapshot.Search[summary.Kubelet](v.query, from.Area, nil) {
			found = append(found, k)
		}
		return found
	})
	beside = slices.DeleteFunc(slices.Clone(beside), func(k summary.Kubelet) bool { return k.Stratum != stratum || k.Carried })
	return append(beside, around...)
}

// settingsUnder reads the usual places below a node's root, which may lie outside the repository.
func settingsUnder(q *snapshot.Query, root string) (sources []summary.Kubelet) {
	read := func(file string) {
		found, err := snapshot.Facts[summary.Kubelet](q, filepath.FromSlash(file))
		switch {
		case err == nil:
			sources = append(sources, found...)
		case k8s.IsLogindDropIn(file):
			// A link to /dev/null hides the files of its name.
			sources = append(sources, summary.Kubelet{Stratum: summary.Logind, At: locate.Location{Path: file}, Path: file})
		case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR):
			sources = append(sources, summary.Unreadable(file, files.Cause(err)))
		}
	}
	for _, file := range k8s.ConfigurationFiles {
		read(root + file)
	}
	var list func(dir string, deep bool)
	list = func(dir string, deep bool) {
		children, err := q.Files.ReadDir(filepath.FromSlash(dir))
		if errors.Is(err, fs.ErrPermission) && deep {
			sources = append(sources, summary.Unreadable(dir, files.Cause(err)))
		}
		for _, child := range children {
			switch below := dir + "/" + child.Name; {
			case child.Type.IsDir() && deep:
				list(below, deep)
			case !child.Type.IsDir() && k8s.IsDropIn(below):
				read(below)
			}
		}
	}
	for _, dir := range k8s.DropInDirectories {
		list(root+dir, true)
	}
	for _, dir := range k8s.LogindDirectories {
		list(root+dir, false)
	}
	return sources
}

// repositoryNode returns all sources in the file's repository. Test data and backups have none but their own.
func (v *View) repositoryNode() *Node {
	t := v.tree()
	if v.file.Alone || t.root == "" || testDirectory(filepath.FromSlash(t.root), v.dir) != "" {
		return &Node{}
	}
	return t.node()
}

func (t tree) node() *Node {
	return repositoryNodes.Get(t.query, t.root, func() *Node {
		var sources []summary.Kubelet
		root := filepath.FromSlash(t.root)
		wants := func(abs string, isDir bool) bool {
			return (!isDir || testDirectory(root, abs) == "") && !strings.Contains(abs, k8s.KubeadmBackups)
		}
		for _, abs := range t.query.Settings(root, wants) {
			found, _ := factsIn[summary.Kubelet](t, filepath.ToSlash(abs)) // what cannot be read holds back every fix
			sources = append(sources, found...)
		}
		return newNode(sources)
	})
}

// Settings are the sources of a node's settings that one file has or lies among.
type Settings struct {
	near       []summary.Kubelet
	repository func() *Node
}

// Settings returns those of the view's file.
func (v *View) Settings() Settings {
	settings := Settings{repository: v.repositoryNode}
	if testDirectory(v.file.Base, v.dir) == "" && !v.IsBackup() {
		settings.near = slices.Concat(own[summary.Kubelet](v), v.settingsAround())
	}
	return settings
}

// NodeAmong returns the node that some files, taken together, belong to.
func (g *Given) NodeAmong(all []Settings) *Node {
	if g.node != nil {
		return g.node
	}
	var near []summary.Kubelet
	for _, settings := range all {
		near = append(near, settings.near...)
	}
	n := newNode(near)
	for _, settings := range all {
		if repository := settings.repository(); !repository.isEmpty() {
			return n.within(repository)
		}
	}
	return n
}
