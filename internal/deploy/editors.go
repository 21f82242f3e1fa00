package deploy

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
	"github.com/prioritylint/prioritylint/internal/syntax/template"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A mention is a name that a file has outside comments. That file has a priority key or the name of a
// system class too, and so may edit what it names.
type mention struct {
	name string // see [summary.Name.Path]
	in   string // the path of that file
	// inTest is set for a test and its data. Those make up files of their own.
	inTest bool
	// write returns the file's first write, or else its first data. It is nil if all are fields of the file's own objects.
	write func() *summary.Write
}

var mentions = snapshot.Index[place, []mention]{Topics: summary.Text}

// mentionsBy returns the mentions whose names have a key.
func (t tree) mentionsBy(key string) []mention {
	return mentions.Get(t.query, place{t.root, key}, func() []mention {
		var found []mention
		for _, abs := range t.references().Having(key) {
			var names []string
			for name := range summary.Names(filepath.ToSlash(abs), t.withoutComments(abs)) {
				if string(name.Key()) == key {
					names = append(names, name.Path())
				}
			}
			inTest := (program.IsSource(abs) && program.IsTest(filepath.Base(abs))) || testDirectory(filepath.FromSlash(t.root), filepath.Dir(abs)) != ""
			later := t.query.Detached()
			write := sync.OnceValue(func() *summary.Write { return firstWrite(later, abs) })
			for _, name := range distinct(names) {
				found = append(found, mention{name, filepath.ToSlash(abs), inTest, write})
			}
		}
		return found
	})
}

func firstWrite(q *snapshot.Query, abs string) *summary.Write {
	writes, _ := snapshot.Facts[summary.Write](q, abs) // what has gone since says nothing
	if len(writes) == 0 {
		return nil
	}
	return &writes[max(0, slices.IndexFunc(writes, func(w summary.Write) bool { return !w.IsData }))]
}

func (t tree) references() snapshot.References { return t.query.References(filepath.FromSlash(t.root)) }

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
		for _, m := range t.mentionsBy(key) {
			// The other file is parsed only once its name is seen to fit.
			if m.in == v.path() || m.in == filepath.ToSlash(v.file.Real) || !target.mayBe(m) || m.write() == nil {
				continue
			}
			// It takes a command to go through the files of a pattern.
			if isMere := m.write().IsData && isPattern(path.Base(m.name)); !isMere && !target.isElsewhere(m) {
				return fmt.Sprintf("%v may edit its priority, since that file names %q", v.named(m.write().At), m.name)
			}
		}
	}
	return ""
}

// findPin returns where another file has a digest of this one, or the zero location.
func (v *View) findPin() locate.Location {
	t := v.tree()
	for _, digest := range summary.DigestsOf(v.file.Data, t.references().HasDigestsOf) {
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
