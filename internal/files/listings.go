package files

import (
	"io/fs"
	"os"
	"sync"
)

// listings keeps the directories that were listed first. A repository is walked for its
// files, and may be again for its classes and for its kustomizations.
type listings struct {
	mu      sync.Mutex
	byDir   map[string][]fs.DirEntry
	entries int
}

// mostListed bounds the entries that are kept, which take some 100 bytes each.
const mostListed = 20_000

func (l *listings) clear() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.byDir = nil
	l.entries = 0
}

func (l *listings) get(dir string) ([]fs.DirEntry, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	children, ok := l.byDir[dir]
	return children, ok
}

// put keeps a listing, if there is room for it.
func (l *listings) put(dir string, children []fs.DirEntry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.entries+len(children) > mostListed {
		return
	}
	if l.byDir == nil {
		l.byDir = map[string][]fs.DirEntry{}
	}
	l.byDir[dir] = children
	l.entries += len(children)
}

// ReadDir is [os.ReadDir] for an absolute path. The slice is shared.
func (c *Cache) ReadDir(abs string) ([]fs.DirEntry, error) {
	if children, ok := c.listings.get(abs); ok {
		return children, nil
	}
	children, err := os.ReadDir(abs)
	if err == nil {
		c.listings.put(abs, children)
	}
	return children, err
}
