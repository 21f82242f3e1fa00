package deploy

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A mention is a name that a file has outside comments.
type mention struct {
	name string // see [summary.Name.Path]
	at   locate.Location
	// inTest is set for a test and its data. Those make up files of their own.
	inTest bool
	// edits is set if the file adds to what it names, or patches it.
	edits bool
	// includes is set if it is a template that writes what it names.
	includes bool
	// installedAs has the files of a kubelet that are named in the same command.
	installedAs []string
	// write returns the first write in the file or its program, or else in one that it names on the same line, as a
	// command names a script or a patch. It is nil if they have none but the fields of their own objects.
	write func() *summary.Write
}

var mentions = snapshot.Index[place, []mention]{Topics: summary.Text}

// mentionsBy returns the mentions whose names have a key.
func (t tree) mentionsBy(key string) []mention {
	return mentions.Get(t.query, place{t.root, key}, func() []mention {
		var found []mention
		for _, abs := range t.references().Having(key) {
			found = append(found, t.mentionsIn(abs, key)...)
		}
		return found
	})
}

// A naming is the names in one file outside comments, by their keys.
type naming struct {
	data  []byte
	byKey map[string][]text.Span
}

var (
	savedNamings   = snapshot.Index[string, naming]{Topics: snapshot.Disk}
	unsavedNamings = snapshot.Index[string, naming]{Topics: summary.Text}
)

func (t tree) namingOf(abs string) naming {
	namings := &savedNamings
	if t.query.IsUnsaved(abs) {
		namings = &unsavedNamings
	}
	return namings.Get(t.query, abs, func() naming {
		n := naming{t.withoutComments(abs), map[string][]text.Span{}}
		for name := range summary.Names(filepath.ToSlash(abs), n.data) {
			n.byKey[string(name.Key())] = append(n.byKey[string(name.Key())], name.Span())
		}
		return n
	})
}

func (t tree) mentionsIn(abs, key string) (found []mention) {
	file := filepath.ToSlash(abs)
	names := t.namingOf(abs)
	locator := locate.New(file, names.data)
	isTest := program.IsSource(abs) && program.IsTest(path.Base(file))
	inTest := isTest || testDirectory(filepath.FromSlash(t.root), filepath.Dir(abs)) != ""
	later := tree{t.query.Detached(), t.root}
	own := sync.OnceValue(func() *summary.Write { return later.firstWrite(file) })
	inProgram := sync.OnceValue(func() *summary.Write { return later.writeInProgram(file) })
	for _, span := range names.byKey[key] {
		name := summary.NameAt(names.data, span)
		m := mention{name: name.Path(), at: locator.Span(text.At(span.Start)), inTest: inTest, write: own}
		if !isPattern(key) {
			m.edits = name.Edits()
			m.includes = name.Includes()
			beside := name.Beside()
			m.installedAs = slices.DeleteFunc(slices.Clone(beside), func(other string) bool { return !k8s.RouteOf(other).Static() })
			// A kustomization's patches are followed in its builds.
			if !slices.Contains(summary.KustomizationNames, path.Base(file)) {
				m.write = sync.OnceValue(func() *summary.Write { return cmp.Or(own(), later.writeAmong(beside, path.Dir(file)), inProgram()) })
			}
		}
		found = append(found, m)
	}
	return found
}

// writeAmong returns the first write in the files that some names lead to, from a directory or from one above it.
func (t tree) writeAmong(names []string, dir string) *summary.Write {
	for _, name := range names {
		for from := range t.upwards(dir) {
			if w := t.firstWrite(path.Join(from, strings.TrimPrefix(name, "*"))); w != nil {
				return w
			}
		}
	}
	return nil
}

// firstWrite returns the first write in a file, or else its first data, or nil.
func (t tree) firstWrite(file string) *summary.Write {
	abs := filepath.FromSlash(file)
	if info, err := t.query.Files.Stat(abs); err != nil || !files.Within(t.query.Files.RealDir(filepath.FromSlash(t.root)), t.query.Files.Resolve(abs, info)) {
		return nil
	}
	writes, _ := snapshot.Facts[summary.Write](t.query, abs) // what cannot be read has been named
	if len(writes) == 0 {
		return nil
	}
	return &writes[max(0, slices.IndexFunc(writes, func(w summary.Write) bool { return !w.IsData }))]
}
