package files

import (
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"sync"
)

// An ignoreList is what git has said so far about one work tree.
type ignoreList struct {
	mu    sync.Mutex
	dir   string // the directory that git was asked about, or ""
	paths Paths
}

// Ignored returns a set that has the paths under dir that git ignores. An ignored
// directory stands for all that is in it. The path dir has no links in it. Where
// git is absent or refuses the directory, nothing is ignored.
func (g *Git) Ignored(dir string) Paths {
	root := g.Root(dir)
	if root == "" {
		return nil
	}
	list := g.ignoreLists.Get(root, func() *ignoreList { return new(ignoreList) })
	list.mu.Lock()
	defer list.mu.Unlock()
	switch {
	case list.dir == "":
		// Most runs stay in one directory, which may be a small part of the work tree.
		list.dir = dir
	case Within(list.dir, dir):
		return list.paths
	default:
		list.dir = root
	}
	paths, err := listFiles(list.dir, "", "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil && !errors.Is(err, exec.ErrNotFound) {
		g.noteRefusal(root, err)
		list.dir = root // there is no use in asking again
	}
	list.paths = paths
	return paths
}

// refusals has the cause for each work tree whose ignore rules git would not tell.
type refusals struct {
	mu     sync.Mutex
	byRoot map[string]string
}

func (g *Git) noteRefusal(root string, err error) {
	g.refusals.mu.Lock()
	defer g.refusals.mu.Unlock()
	if g.refusals.byRoot == nil {
		g.refusals.byRoot = map[string]string{}
	}
	g.refusals.byRoot[root], _, _ = strings.Cut(strings.TrimPrefix(err.Error(), "fatal: "), "\n")
}

// Refusals returns an error for each work tree whose ignore rules git would not tell.
func (g *Git) Refusals() []error {
	g.refusals.mu.Lock()
	defer g.refusals.mu.Unlock()
	var errs []error
	for _, root := range slices.Sorted(maps.Keys(g.refusals.byRoot)) {
		errs = append(errs, fmt.Errorf("%s: git's ignore rules were not applied: %s", root, g.refusals.byRoot[root]))
	}
	return errs
}
