package files

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Globs is a set of doublestar patterns. A pattern is matched against the path
// from the working directory, unless it is absolute. One with no "/" matches a
// name at any depth.
type Globs struct {
	dir      string
	patterns []string
}

// NewGlobs checks patterns that are relative to the absolute directory dir.
func NewGlobs(dir string, patterns []string) (Globs, error) {
	g := Globs{dir: dir}
	for _, pattern := range patterns {
		if !doublestar.ValidatePattern(pattern) {
			return g, fmt.Errorf("%q is not a valid glob", pattern)
		}
		cleaned := path.Clean(pattern)
		if strings.HasPrefix(pattern, "./") && cleaned != "." {
			cleaned = "./" + cleaned
		}
		g.patterns = append(g.patterns, cleaned)
	}
	return g, nil
}

// WithContents adds to each pattern that ends in a plain name, and so may be a
// directory's, one that matches all under it.
func WithContents(patterns []string) []string {
	var all []string
	for _, pattern := range patterns {
		all = append(all, pattern)
		dir := strings.TrimSuffix(pattern, "/")
		endsInName := dir != "" && !strings.ContainsAny(path.Base(dir), "*?[{")
		isPath := strings.Contains(dir, "/") || dir == "." || dir == ".."
		switch {
		case endsInName && isPath:
			all = append(all, dir+"/**")
		case endsInName:
			all = append(all, "**/"+dir+"/**")
		}
	}
	return all
}

// Match reports whether a pattern matches the absolute path.
func (g Globs) Match(abs string) bool {
	for _, pattern := range g.patterns {
		subject, ok := g.subject(pattern, abs)
		if ok && doublestar.MatchUnvalidated(strings.TrimPrefix(pattern, "./"), filepath.ToSlash(subject)) {
			return true
		}
	}
	return false
}

// subject returns the form of a path that a pattern is matched against.
func (g Globs) subject(pattern, abs string) (string, bool) {
	switch {
	case filepath.IsAbs(pattern):
		return abs, true
	case Within(abs, g.dir):
		// The working directory and those above it are not what "*" means.
		return ".", pattern == "." && abs == g.dir
	case !strings.Contains(pattern, "/") && pattern != ".":
		return filepath.Base(abs), true
	default:
		relative, err := filepath.Rel(g.dir, abs)
		return relative, err == nil
	}
}

// Covers reports whether a pattern matches the absolute path or a directory above it.
func (g Globs) Covers(abs string) bool { return g.Nearest(abs) != "" }

// Nearest returns the absolute path, or the closest directory above it, that a
// pattern matches. It returns "" if there is none.
func (g Globs) Nearest(abs string) string {
	for ; len(g.patterns) > 0 && abs != filepath.Dir(abs); abs = filepath.Dir(abs) {
		if g.Match(abs) {
			return abs
		}
	}
	return ""
}

// MatchName reports whether a pattern, or a name that is none, matches the name of a file.
func MatchName(pattern, name string) bool {
	matches, _ := doublestar.Match(pattern, name)
	return matches || pattern == name
}
