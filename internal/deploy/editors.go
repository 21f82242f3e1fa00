package deploy

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
	"github.com/prioritylint/prioritylint/internal/syntax/template"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// An editor is a file that has a [summary.Write], and so may edit the priority in a file that it names.
type editor struct {
	path  string
	write summary.Write       // one that is no data, if it has any
	names map[string][]string // the paths that it has outside comments, by their keys
	// isTest is set for a test and its data. Those make up files of their own, so only a path that leads to a file means it.
	isTest bool
}

var (
	editors      = snapshot.Index[place, *editor]{Topics: summary.Text}
	editorsByKey = snapshot.Index[place, []*editor]{Topics: summary.Text}
)

// editorsWith returns the editors that have a name with a key.
func (t tree) editorsWith(key string) []*editor {
	return editorsByKey.Get(t.query, place{t.root, key}, func() []*editor {
		var found []*editor
		for _, abs := range t.references().Having(key) {
			if e := editors.Get(t.query, place{t.root, abs}, func() *editor { return t.readEditor(abs) }); e != nil {
				found = append(found, e)
			}
		}
		return found
	})
}

func (t tree) references() snapshot.References { return t.query.References(filepath.FromSlash(t.root)) }

// readEditor returns nil if the file is none.
func (t tree) readEditor(abs string) *editor {
	writes, _ := snapshot.Facts[summary.Write](t.query, abs) // it has just been read
	if len(writes) == 0 {
		return nil
	}
	e := &editor{path: filepath.ToSlash(abs), names: map[string][]string{}}
	e.write = writes[max(0, slices.IndexFunc(writes, func(w summary.Write) bool { return !w.IsData }))]
	e.isTest = (program.IsSource(abs) && program.IsTest(path.Base(e.path))) || testDirectory(filepath.FromSlash(t.root), filepath.Dir(abs)) != ""
	for name := range summary.Names(e.path, t.withoutComments(abs)) {
		key := string(name.Key())
		e.names[key] = append(e.names[key], name.Path())
	}
	for key, paths := range e.names {
		e.names[key] = distinct(paths)
	}
	return e
}

func (t tree) withoutComments(abs string) []byte {
	f, _ := t.query.Read(abs) // what has gone since says nothing
	return template.WithoutComments(t.query.Open(f).Data)
}

// OtherFileInTheWay says which other file may edit this one's priority, or pins its content. It returns "" if
// there is none. The destination, which may be "", is where the file itself writes the object at hand.
func (v *View) OtherFileInTheWay(destination string) string {
	t := v.tree()
	if v.file.Alone || t.root == "" {
		return ""
	}
	if unread := t.references().Unread(); unread.Err != nil {
		return fmt.Sprintf("%v, and it may edit this file", files.FileError(v.Name(filepath.ToSlash(unread.Abs)), unread.Err))
	}
	if at := v.memo.pin.Get(v.findPin); at.Path != "" {
		return fmt.Sprintf("%v has a digest of this file, which the change would leave stale", at)
	}
	if doubt := v.Installs().Doubt(); doubt != "" {
		return doubt
	}
	target := v.target(destination)
	for _, key := range target.keys() {
		for _, e := range t.editorsWith(key) {
			isOwn := e.path == v.path() || e.path == filepath.ToSlash(v.file.Real)
			if i := slices.IndexFunc(e.names[key], func(name string) bool { return !isOwn && target.mayBe(name, e) }); i >= 0 {
				return fmt.Sprintf("%v may edit its priority, since that file names %q", v.named(e.write.At), e.names[key][i])
			}
		}
	}
	return ""
}

// findPin returns where another file has a digest of this one, or the zero location.
func (v *View) findPin() locate.Location {
	t := v.tree()
	for _, digest := range summary.DigestsOf(v.file.Data) {
		for _, abs := range t.references().Having(digest) {
			data := t.withoutComments(abs)
			for at, found := range summary.Digests(data) {
				if found == digest {
					return v.named(locate.New(filepath.ToSlash(abs), data).Span(text.At(at)))
				}
			}
		}
	}
	return locate.Location{}
}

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

// keys returns those of the names that could mean the target.
func (t target) keys() []string {
	keys := append(slices.Clone(t.names), "*")
	for _, name := range t.names {
		keys = append(keys, summary.PatternKey(name))
	}
	for _, dir := range t.dirs {
		keys = append(keys, path.Base(dir))
	}
	return keys
}

// mayBe reports whether a name that an editor has could mean the target.
func (t target) mayBe(name string, e *editor) bool {
	dir, last := path.Split(name)
	switch {
	case e.isTest:
		return t.leadsTo(name, t.path, e) && !strings.ContainsAny(last, "*?")
	case last == t.names[0]:
		return !t.leadsElsewhere(name, e)
	case slices.Contains(t.names, last):
		return true
	case !strings.ContainsAny(last, "*?"):
		// In program source a word by itself is seldom a directory.
		return (dir != "" || !program.IsSource(e.path)) && slices.ContainsFunc(t.dirs, func(own string) bool { return t.leadsTo(name, own, e) })
	case e.write.IsData:
		return false // it takes a command to go through the files of a pattern
	case last == "**":
		for above := path.Dir(t.path); len(above) >= len(t.root) && above != path.Dir(above); above = path.Dir(above) {
			if t.leadsTo(dir, above, e) {
				return true
			}
		}
		return k8s.IsKubeletDirectory(dir)
	case !slices.ContainsFunc(t.names, func(own string) bool { return files.MatchName(last, own) }):
		return false
	case dir != "":
		return k8s.IsKubeletDirectory(dir) || t.leadsTo(dir, path.Dir(t.path), e)
	default:
		// The directory is the current one, or is worked out. Without an extension the word is too common to go by.
		isNear := files.Within(filepath.FromSlash(path.Dir(path.Dir(e.path))), filepath.FromSlash(t.path))
		return path.Ext(last) != "" && path.Ext(last) != ".*" && (isNear || len(e.names[path.Base(path.Dir(t.path))]) > 0)
	}
}

// leadsTo reports whether a name leads to a path from the editor's directory, or from one above that.
// Whatever a variable gives to its start may be any of those.
func (t target) leadsTo(name, to string, e *editor) bool {
	name = strings.TrimLeft(name, "*/")
	for from := path.Dir(e.path); len(from) >= len(t.root) && from != path.Dir(from); from = path.Dir(from) {
		if files.MatchName(path.Join(from, name), to) {
			return true
		}
	}
	return false
}

// leadsElsewhere reports whether a name plainly means another file, which lies at that path.
func (t target) leadsElsewhere(name string, e *editor) bool {
	dir := path.Dir(e.path)
	isBelow := files.Within(filepath.FromSlash(dir), filepath.FromSlash(t.path))
	if strings.HasSuffix(t.path, "/"+strings.TrimLeft(name, "*/")) && (isBelow || strings.Contains(name, "/")) {
		return false
	}
	return slices.ContainsFunc([]string{dir, t.root}, func(from string) bool {
		other := filepath.FromSlash(path.Join(from, name))
		resolved, exists := t.query.Resolve(other)
		own, _ := t.query.Resolve(filepath.FromSlash(t.path))
		return exists && resolved != own && (from == dir || strings.Contains(name, "/"))
	})
}
