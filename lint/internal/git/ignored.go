package git

import (
	"path/filepath"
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
func (c *Client) Ignored(dir string) Paths {
	root := Root(dir)
	if root == "" {
		return nil
	}
	list := c.ignoreLists.Get(root, func() *ignoreList { return new(ignoreList) })
	list.mu.Lock()
	defer list.mu.Unlock()
	switch {
	case list.dir == "":
		// Most runs stay in one directory, which may be a small part of the work tree.
		list.dir = dir
	case isWithin(list.dir, dir):
		return list.paths
	default:
		list.dir = root
	}
	list.paths, _ = listFiles(list.dir, "--others", "--ignored", "--exclude-standard", "--directory")
	return list.paths
}

func isWithin(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
