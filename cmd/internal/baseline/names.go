package baseline

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// unnamedStream is the path of standard input that stands in for no file.
const unnamedStream = "-"

// names turns the paths of a run into those of entries, which count from the
// baseline's directory. It is safe for concurrent use.
type names struct {
	workingDir string // absolute, with its links resolved
	dir        string // the baseline's, likewise

	mutex    sync.Mutex
	resolved map[string]string // the answers of resolve
}

func newNames(baselinePath string) (*names, error) {
	workingDir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	n := &names{resolved: map[string]string{}}
	n.workingDir = n.resolve(workingDir)
	n.dir = n.resolve(filepath.Dir(baselinePath))
	return n, nil
}

// resolve makes a path absolute, and resolves its links if it exists.
func (n *names) resolve(path string) string {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if known, ok := n.resolved[path]; ok {
		return known
	}
	abs := path
	if !filepath.IsAbs(path) {
		abs = filepath.Join(n.workingDir, path)
	}
	if target, err := filepath.EvalSymlinks(abs); err == nil {
		abs = target
	}
	n.resolved[path] = abs
	return abs
}

// of returns the path that entries have for a file. A link to a file keeps its own
// name, since that is what a repository holds.
func (n *names) of(path string) string {
	if path == unnamedStream {
		return path
	}
	name := filepath.Join(n.resolve(filepath.Dir(path)), filepath.Base(path))
	// On Windows, no relative path leads to another drive.
	if relative, err := filepath.Rel(n.dir, name); err == nil {
		name = relative
	}
	return storable(filepath.ToSlash(name))
}

// gone reports whether the file of an entry lay under one of a run's paths, and does
// not exist. If so, it returns the path that the run would have given it.
func (n *names) gone(name string, roots []string) (path string, gone bool) {
	file := filepath.FromSlash(name)
	if !filepath.IsAbs(file) {
		file = filepath.Join(n.dir, file)
	}
	if _, err := os.Lstat(file); name == unnamedStream || !os.IsNotExist(err) {
		return "", false
	}
	for _, root := range roots {
		if relative, err := filepath.Rel(n.resolve(root), file); err == nil && filepath.IsLocal(relative) {
			return filepath.Join(root, relative), true
		}
	}
	return "", false
}

// storable returns text as it comes back from JSON, which holds nothing but UTF-8.
func storable(text string) string { return strings.ToValidUTF8(text, "\ufffd") }
