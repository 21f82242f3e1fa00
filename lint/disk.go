package lint

import (
	"context"
	"iter"
	"os"
	"path/filepath"
	"sync"

	"github.com/prioritylint/prioritylint/lint/internal/git"
	"github.com/prioritylint/prioritylint/lint/internal/skim"
	"github.com/prioritylint/prioritylint/lint/internal/walk"
)

// A disk reads the files around those being checked, each area at most once for
// each purpose. What it keeps grows with the classes, and not with the files.
type disk struct {
	linter  *Linter
	overlay map[string][]byte // contents that replace those on disk, by absolute path

	scopes   memo[string, area]
	indexes  memo[area, *index]
	uses     memo[area, map[string]users]
	podNames memo[string, map[string][]Location]
}

// An area is a directory, with or without those under it.
type area struct {
	dir     string
	deep    bool
	cluster bool // it matches [Options.Clusters]
}

// A memo computes the value for each key once, even if asked concurrently.
type memo[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]func() V
}

func (m *memo[K, V]) get(key K, compute func() V) V {
	m.mu.Lock()
	if m.values == nil {
		m.values = map[K]func() V{}
	}
	if m.values[key] == nil {
		m.values[key] = sync.OnceValue(compute)
	}
	value := m.values[key]
	m.mu.Unlock()
	return value()
}

// scope returns the scope of the files in dir.
func (d *disk) scope(dir string) area {
	return d.scopes.get(dir, func() area {
		if cluster := d.linter.clusters.Nearest(dir); cluster != "" {
			return area{dir: cluster, deep: true, cluster: true}
		}
		for at, root := dir, git.Root(dir); ; at = filepath.Dir(at) {
			if _, err := os.Stat(filepath.Join(at, "Chart.yaml")); err == nil {
				return area{dir: at, deep: true}
			}
			if at == root || at == filepath.Dir(at) {
				return area{dir: dir}
			}
		}
	})
}

// reach returns the cluster or the repository that dir is in. Outside git, the
// working directory stands for the repository of the files under it.
func (d *disk) reach(dir string, onDisk bool) (area, bool) {
	scope := d.scope(dir)
	switch root := git.Root(dir); {
	case scope.cluster:
		return scope, true
	case root != "":
		return area{dir: root, deep: true}, true
	case walk.Within(d.linter.dir, scope.dir) && d.linter.dir != filepath.Dir(d.linter.dir):
		return area{dir: d.linter.dir, deep: true}, onDisk
	default:
		return scope, onDisk
	}
}

// read calls work for each file in an area, and yields the results in order.
// The files are named by their absolute paths.
func read[T any](d *disk, a area, work func(File) T) iter.Seq[T] {
	l := d.linter
	entries := walk.Files([]string{a.dir}, walk.Options{Dir: l.dir, Exclude: l.exclude, Flat: !a.deep, Unhidden: true})
	return walk.Map(context.Background(), entries, func(e walk.Entry, data []byte) T {
		if replaced, ok := d.overlay[e.Abs]; ok {
			data = replaced
		}
		f := fileOf(e, data)
		f.Path = e.Abs
		return work(f)
	})
}

// index returns the classes and quotas in an area. A file that cannot be read is
// passed over, and so is one that holds what the cluster has now.
func (d *disk) index(a area) *index {
	return d.indexes.get(a, func() *index {
		all := new(index)
		for ix := range read(d, a, func(f File) *index {
			if d.linter.inInventory(f.Path) {
				return new(index)
			}
			return d.linter.indexFile(f)
		}) {
			all.add(ix)
		}
		return all
	})
}

// users counts the objects that name a class, and keeps the first few.
type users struct {
	first []Use
	total int
}

func (u *users) add(use Use) {
	const kept = 5
	if u.total++; len(u.first) < kept {
		u.first = append(u.first, use)
	}
}

func (d *disk) users(a area) map[string]users {
	return d.uses.get(a, func() map[string]users {
		all := map[string]users{}
		for found := range read(d, a, d.linter.usesIn) {
			for name, uses := range found {
				u := all[name]
				for _, use := range uses {
					u.add(use)
				}
				all[name] = u
			}
		}
		return all
	})
}

// pods returns where each pod of a kubelet directory is named.
func (d *disk) pods(dir string) map[string][]Location {
	type pod struct {
		name string
		at   Location
	}
	return d.podNames.get(dir, func() map[string][]Location {
		all := map[string][]Location{}
		for p := range read(d, area{dir: dir}, func(f File) pod {
			for o := range d.linter.newCheck(f).survey(skim.Pod) {
				if o.inKubeletDirectory() {
					return pod{o.podName(), o.Root.Get("metadata", "name").Location()}
				}
			}
			return pod{}
		}) {
			all[p.name] = append(all[p.name], p.at)
		}
		return all
	})
}
