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
	static bool
	// paths are its own, then those of the links to it or the one that it leads to.
	paths []string
	// names are the last parts of those, and what it may be called once it is rendered or installed.
	names []string
	// dirs are the directories of its paths, and those of the builds that hold it.
	dirs []string
}

func (v *View) target(o Held) target {
	t := v.tree()
	paths := []string{v.path(), filepath.ToSlash(v.file.Real)}
	for _, link := range t.references().Having(v.file.Real) {
		paths = append(paths, filepath.ToSlash(link))
	}
	destinations := []string{o.Destination}
	for _, install := range v.Installs().All {
		destinations = append(destinations, install.Destination)
	}
	builds := t.above(v.holders())
	// A command that has its name and a file of a kubelet may copy the one to the other.
	plain := t.target(o.Static, paths, destinations, builds)
	for _, m := range t.mentionsBy(path.Base(v.path())) {
		if len(m.installedAs) > 0 && plain.mayBe(m) && !plain.isElsewhere(m) {
			destinations = append(destinations, m.installedAs...)
		}
	}
	return t.target(o.Static, paths, destinations, builds)
}

func (t tree) target(static bool, paths, destinations, builds []string) target {
	own := path.Base(paths[0])
	rendered := strings.TrimSuffix(own, path.Ext(own))
	if path.Ext(rendered) == "" && !program.IsSource(own) {
		rendered += ".yaml"
	}
	var names []string
	for _, other := range append(destinations, rendered) {
		if len(path.Ext(other)) > len(".") {
			names = append(names, path.Base(other))
		}
	}
	for _, file := range paths {
		names = append(names, path.Base(file))
		builds = append(builds, path.Dir(file))
	}
	return target{t, static, paths, distinct(names), distinct(builds)}
}

// These words bring in files that are not named: those that ytt merges an overlay into, and those that a search finds.
const (
	yttOverlay = "overlay/match"
	xargs      = "xargs"
)

// keys returns those of the names that could mean the target.
func (t target) keys() []string {
	keys := slices.Clone(t.names)
	for _, name := range t.names {
		keys = append(keys, summary.PatternKey(name))
	}
	for _, dir := range t.dirs {
		keys = append(keys, path.Base(dir))
	}
	if t.static {
		keys = append(keys, k8s.KubeletDirectoryNames()...)
	}
	return append(keys, "*", path.Base(yttOverlay), xargs)
}

func isPattern(name string) bool { return strings.ContainsAny(name, "*?") }

// mayBe reports whether a mention could mean the target.
func (t target) mayBe(m mention) bool {
	dir, last := path.Split(m.name)
	leadsTo := func(pattern string, paths []string) bool {
		return slices.ContainsFunc(paths, func(to string) bool { return t.leads(m, pattern, to) })
	}
	isDirectory := func(name string) bool { return leadsTo(name, t.dirs) || (t.static && k8s.IsKubeletDirectory(name)) }
	isNear := files.Within(filepath.FromSlash(path.Dir(path.Dir(m.at.Path))), filepath.FromSlash(t.paths[0]))
	switch {
	case m.inTest:
		return !isPattern(last) && leadsTo(m.name, t.paths)
	case slices.Contains(t.names, last):
		return true
	case m.name == yttOverlay, m.name == xargs:
		return isNear
	case !isPattern(last):
		return isDirectory(m.name)
	case last == "**" && dir != "":
		return isDirectory(dir) || leadsTo(m.name, t.paths)
	case !slices.ContainsFunc(t.names, func(own string) bool { return files.MatchName(last, own) }):
		return false
	case strings.Trim(dir, "*/") != "":
		// An absolute path is on some other machine, to which the file may have been copied. Any other may start anywhere.
		if path.IsAbs(dir) {
			return isDirectory(dir) || (isNear && path.Ext(last) != "")
		}
		return isDirectory(dir) || (t.static && slices.Contains(k8s.KubeletDirectoryNames(), path.Base(dir)))
	case dir == "" && (path.Ext(last) == "" || isPattern(path.Ext(last))):
		return false // the word is too common to go by
	default:
		return isNear || !program.IsSource(m.at.Path) // the directory is worked out
	}
}

// isMergedInto reports whether a mention that fits could bring mere data to the target, as Flux's path and
// ytt's overlay do. It takes a command to go through the files of a pattern.
func (t target) isMergedInto(m mention) bool {
	return !isPattern(path.Base(m.name)) && m.name != xargs && !k8s.IsKubeletDirectory(m.name)
}

// leads reports whether a pattern leads to a path from the directory of a mention, or from one above that.
// Whatever a variable gives to its start may be any of those.
func (t target) leads(m mention, pattern, to string) bool {
	pattern = strings.TrimPrefix(pattern, "*/")
	for from := range t.upwards(path.Dir(m.at.Path)) {
		if files.MatchName(path.Join(from, pattern), to) {
			return true
		}
	}
	return false
}

// isElsewhere reports whether a mention plainly means another file of the same name, which lies at that path.
func (t target) isElsewhere(m mention) bool {
	own := t.paths[0]
	dir := path.Dir(m.at.Path)
	hasDirectory := strings.Contains(m.name, "/")
	isBelow := files.Within(filepath.FromSlash(dir), filepath.FromSlash(own))
	if path.Base(m.name) != path.Base(own) || (strings.HasSuffix(own, "/"+strings.TrimLeft(m.name, "*/")) && (isBelow || hasDirectory)) {
		return false
	}
	return slices.ContainsFunc([]string{dir, t.root}, func(from string) bool {
		other, exists := t.query.Resolve(filepath.FromSlash(path.Join(from, m.name)))
		return exists && !slices.Contains(t.paths, filepath.ToSlash(other)) && (from == dir || hasDirectory)
	})
}
