package files

import (
	"os"
	"sync"
	"syscall"
)

// A Cache keeps the small files that were read last, and the listings of directories. A
// file is read for its own sake and for each question about its directory, all at about
// the same time. The zero Cache is ready to use, and it is safe for concurrent use.
type Cache struct {
	mu           sync.Mutex
	newer, older map[string][]byte // by absolute path
	size         int               // of the newer

	listings listings
}

const (
	largestCached = 128 << 10
	// generationSize is the size at which the newer files become the older.
	generationSize = 512 << 10
	// entrySize is roughly what an entry takes beside its content.
	entrySize = 200
)

// Clear forgets all files and directories.
func (c *Cache) Clear() {
	c.listings.clear()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.newer = nil
	c.older = nil
	c.size = 0
}

// get returns the content of a file, which must not be changed, or nil.
func (c *Cache) get(abs string) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	if data, ok := c.newer[abs]; ok {
		return data
	}
	return c.older[abs]
}

// put keeps the content of a file that is not above [largestCached]. It must not be changed.
func (c *Cache) put(abs string, data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.newer == nil || c.size > generationSize {
		c.older = c.newer
		c.newer = make(map[string][]byte, len(c.older))
		c.size = 0
	}
	c.newer[abs] = data
	c.size += len(data) + entrySize
}

// ReadFile returns the content of the regular file at an absolute path, or
// [ErrTooLarge] if that is above a limit. The content must not be changed.
func (c *Cache) ReadFile(abs string, limit int64) ([]byte, error) {
	if data := c.get(abs); data != nil && int64(len(data)) <= limit {
		return data, nil
	}
	f, err := os.OpenFile(abs, regularFile, 0) //nolint:gosec // The caller has kept it within bounds.
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > limit {
		return nil, ErrTooLarge
	}
	data, err := readOpened(f, info, nil)
	if err == nil && len(data) <= largestCached {
		c.put(abs, data)
	}
	return data, err
}

// regularFile has the flags for reading a file that is known to be regular. The second
// means nothing for such a file, and saves package os four system calls.
const regularFile = os.O_RDONLY | syscall.O_NONBLOCK
