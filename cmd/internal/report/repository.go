package report

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/lint"
)

// findingsFromRoot returns the findings with paths that count from the root of
// their repository, which is how a forge looks a file up.
func (r *Report) findingsFromRoot() []lint.Finding {
	paths, err := newRootedPaths()
	if err != nil {
		return r.Findings // with no working directory, a path cannot be traced
	}
	findings := slices.Clone(r.Findings)
	for i := range findings {
		f := &findings[i]
		f.Path = paths.fromRoot(f.Path)
		f.Related = slices.Clone(f.Related)
		for j := range f.Related {
			f.Related[j].Path = paths.fromRoot(f.Related[j].Path)
		}
	}
	return findings
}

// rootedPaths turns the paths of findings into paths from a repository's root.
type rootedPaths struct {
	workingDir  string // with its links resolved
	workingRoot string // the root of its repository, or ""
	git         *files.Git
	// directories holds the answers of directoryFromRoot.
	directories map[string]string
}

func newRootedPaths() (*rootedPaths, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	dir = resolveLinks(dir)
	git := files.NewGit()
	return &rootedPaths{
		workingDir:  dir,
		workingRoot: git.Root(dir),
		git:         git,
		directories: map[string]string{},
	}, nil
}

// fromRoot returns path as it is if it names no file of a repository. A link to a
// file keeps its own name, since that is what the repository holds.
func (p *rootedPaths) fromRoot(path string) string {
	if path == "-" {
		return path // standard input, with no name
	}
	dir, name := filepath.Split(path)
	rooted, known := p.directories[dir]
	if !known {
		rooted = p.directoryFromRoot(dir)
		p.directories[dir] = rooted
	}
	if rooted == "" {
		return path
	}
	return filepath.ToSlash(filepath.Join(rooted, name))
}

// directoryFromRoot returns "" for a directory that is in no repository. That of
// the working directory comes first, so a submodule's files count from its root too.
func (p *rootedPaths) directoryFromRoot(dir string) string {
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(p.workingDir, dir)
	}
	dir = resolveLinks(filepath.Clean(dir))
	if relative, ok := below(p.workingRoot, dir); ok {
		return relative
	}
	relative, _ := below(p.git.Root(dir), dir)
	return relative
}

// below returns the path from root to dir, if dir is root or lies under it.
func below(root, dir string) (relative string, ok bool) {
	relative, err := filepath.Rel(root, dir)
	if err != nil || !filepath.IsLocal(relative) {
		return "", false
	}
	return relative, true
}

// resolveLinks resolves the links in as much of an absolute path as exists.
func resolveLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(resolveLinks(parent), filepath.Base(path))
}
