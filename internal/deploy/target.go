package deploy

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
)

// A target is a file, by all the names that others may have for it.
type target struct {
	tree
	path string
	// names are its own, then those that it may have once it is rendered or installed.
	names []string
	// dirs are its directory, and those of the builds that hold it.
	dirs []string
}

func (v *View) target(destination string) target {
	own := path.Base(v.path())
	rendered := strings.TrimSuffix(own, path.Ext(own))
	if path.Ext(rendered) == "" && !program.IsSource(own) {
		rendered += ".yaml"
	}
	others := []string{rendered, filepath.Base(v.file.Real), path.Base(destination)}
	for _, install := range v.Installs().All {
		others = append(others, path.Base(install.Destination))
	}
	others = slices.DeleteFunc(distinct(others), func(name string) bool { return name == own || path.Ext(name) == "" || name == "." })
	dirs := append([]string{path.Dir(v.path())}, v.tree().above(v.holders())...)
	return target{v.tree(), v.path(), append([]string{own}, others...), distinct(dirs)}
}

// yttOverlay is how a document says that ytt merges it into others, which may be those of any file around it.
const yttOverlay = "overlay/match"

// keys returns those of the names that could mean the target.
func (t target) keys() []string {
	keys := append(slices.Clone(t.names), "*", path.Base(yttOverlay))
	for _, name := range t.names {
		keys = append(keys, summary.PatternKey(name))
	}
	for _, dir := range t.dirs {
		keys = append(keys, path.Base(dir))
	}
	return keys
}

func isPattern(name string) bool { return strings.ContainsAny(name, "*?") }

// mayBe reports whether a mention could mean the target.
func (t target) mayBe(m mention) bool {
	dir, last := path.Split(m.name)
	isNear := files.Within(filepath.FromSlash(path.Dir(path.Dir(m.in))), filepath.FromSlash(t.path))
	switch {
	case m.inTest:
		return !isPattern(last) && m.leadsTo(m.name, t.path, t.root)
	case m.name == yttOverlay:
		return isNear
	case slices.Contains(t.names, last):
		return true
	case !isPattern(last):
		// In program source a word by itself is seldom a directory.
		return (dir != "" || !program.IsSource(m.in)) && slices.ContainsFunc(t.dirs, func(own string) bool { return m.leadsTo(m.name, own, t.root) })
	case last == "**" && dir != "":
		return k8s.IsKubeletDirectory(dir) || m.leadsTo(m.name, t.path, t.root)
	case !slices.ContainsFunc(t.names, func(own string) bool { return files.MatchName(last, own) }):
		return false
	case dir != "":
		return k8s.IsKubeletDirectory(dir) || m.leadsTo(dir, path.Dir(t.path), t.root)
	case isPattern(path.Ext(last)) || path.Ext(last) == "":
		return false // the word is too common to go by
	}
	// The directory is the current one, or is worked out.
	return isNear || slices.Contains(t.references().Having(path.Base(path.Dir(t.path))), filepath.FromSlash(m.in))
}

// leadsTo reports whether a pattern leads to a path from the directory of the mention, or from one above that.
// Whatever a variable gives to its start may be any of those.
func (m mention) leadsTo(pattern, to, root string) bool {
	if rest, isVariable := strings.CutPrefix(pattern, "*/"); isVariable {
		pattern = rest
	}
	for from := path.Dir(m.in); len(from) >= len(root) && from != path.Dir(from); from = path.Dir(from) {
		if files.MatchName(path.Join(from, pattern), to) {
			return true
		}
	}
	return false
}

// isElsewhere reports whether a mention plainly means another file of the same name, which lies at that path.
func (t target) isElsewhere(m mention) bool {
	dir := path.Dir(m.in)
	hasDirectory := strings.Contains(m.name, "/")
	isBelow := files.Within(filepath.FromSlash(dir), filepath.FromSlash(t.path))
	if path.Base(m.name) != t.names[0] || (strings.HasSuffix(t.path, "/"+strings.TrimLeft(m.name, "*/")) && (isBelow || hasDirectory)) {
		return false
	}
	own, _ := t.query.Resolve(filepath.FromSlash(t.path))
	return slices.ContainsFunc([]string{dir, t.root}, func(from string) bool {
		other, exists := t.query.Resolve(filepath.FromSlash(path.Join(from, m.name)))
		return exists && other != own && (from == dir || hasDirectory)
	})
}
