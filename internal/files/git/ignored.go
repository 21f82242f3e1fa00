package git

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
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
func (c *Client) Ignored(dir string) Paths {
	root := c.Root(dir)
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
	paths, err := listFiles(list.dir, "", "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil && !errors.Is(err, exec.ErrNotFound) {
		c.noteRefusal(root, err)
		list.dir = root // there is no use in asking again
	}
	list.paths = paths
	return paths
}

func (c *Client) noteRefusal(root string, err error) {
	cause, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "fatal: "), "\n")
	c.mu.Lock()
	defer c.mu.Unlock()
	c.refusals = append(c.refusals, fmt.Errorf("%s: git's ignore rules were not applied: %s", root, cause))
}

// Refusals returns an error for each work tree whose ignore rules git would not tell.
func (c *Client) Refusals() []error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.refusals)
}

func isWithin(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
