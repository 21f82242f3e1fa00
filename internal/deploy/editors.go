package deploy

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/template"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

func (t tree) references() snapshot.References { return t.query.References(filepath.FromSlash(t.root)) }

func (t tree) withoutComments(abs string) []byte {
	f, _ := t.query.Read(abs) // what has gone since says nothing
	return template.WithoutComments(t.query.Open(f).Data)
}

// A Held is an object as its file holds it.
type Held struct {
	Static bool
	// Payload is the text that the file has it in, if it is a carrier, and Destination is where that is written.
	Payload     []byte
	Destination string
}

// OtherFileInTheWay says which other file may edit the priority of an object in this one, or pins its
// content. It returns "" if there is none.
func (v *View) OtherFileInTheWay(o Held) string {
	t := v.tree()
	if v.file.Alone || t.root == "" {
		return ""
	}
	if unread := t.references().Unread(); unread.Err != nil {
		return fmt.Sprintf("%v, and it may edit this file", files.FileError(v.Name(filepath.ToSlash(unread.Abs)), unread.Err))
	}
	if at := cmp.Or(v.memo.pin.Get(func() locate.Location { return v.findPin(v.file.Data) }), v.findPin(o.Payload)); at.Path != "" {
		return fmt.Sprintf("%v has a digest of this text, which the change would leave stale", at)
	}
	if doubt := v.Installs().Doubt(); doubt != "" {
		return doubt
	}
	if write := v.memo.writeInProgram.Get(func() *summary.Write { return t.writeInProgram(v.path()) }); write != nil {
		return fmt.Sprintf("%v may edit its priority, and uses a name from this file", v.named(write.At))
	}
	// What is done to a template that includes the file is done to the file.
	targets := []target{v.target(o)}
	for i := 0; i < len(targets); i++ {
		obstacle, includers := v.editorOf(targets[i])
		if obstacle != "" {
			return obstacle
		}
		for _, file := range includers {
			if !slices.ContainsFunc(targets, func(other target) bool { return other.paths[0] == file }) {
				targets = append(targets, t.target(o.Static, []string{file}, nil, nil))
			}
		}
	}
	return ""
}

// editorOf says which file may edit a target. If none does, it returns the paths of those that include it.
func (v *View) editorOf(t target) (obstacle string, includers []string) {
	for _, key := range t.keys() {
		for _, m := range t.mentionsBy(key) {
			if m.at.Path == v.path() || slices.Contains(t.paths, m.at.Path) || !t.mayBe(m) {
				continue
			}
			isExact := slices.Contains(t.names, path.Base(m.name))
			// The other file is parsed only now that its name is seen to fit.
			write := m.write()
			writes := write != nil && write.At.Path != v.path()
			if !isExact {
				writes = writes && write.At.Path == m.at.Path && (!write.IsData || t.isMergedInto(m))
			}
			bearsOnIt := writes || (isExact && (m.edits || m.includes))
			switch {
			case !bearsOnIt || t.isElsewhere(m):
			case writes:
				return fmt.Sprintf("%v may edit its priority, and %v names %q", v.named(write.At), v.named(m.at), m.name), nil
			case m.edits:
				return fmt.Sprintf("%v adds to %q or patches it", v.named(m.at), m.name), nil
			default:
				includers = append(includers, m.at.Path)
			}
		}
	}
	return "", includers
}

// NamedWithKubeletDirectory returns where a file that has the path of a kubelet directory names this one, and so
// may put it there. It returns the zero location if there is none.
func (v *View) NamedWithKubeletDirectory() locate.Location {
	if v.file.Alone || v.tree().root == "" {
		return locate.Location{}
	}
	t := v.target(Held{})
	for _, m := range t.mentionsBy(path.Base(v.path())) {
		if m.at.Path != v.path() && t.mayBe(m) && !t.isElsewhere(m) && k8s.MentionsKubeletDirectory(t.withoutComments(filepath.FromSlash(m.at.Path))) {
			return v.named(m.at)
		}
	}
	return locate.Location{}
}

// findPin returns where a file has a digest of some content, or the zero location.
func (v *View) findPin(content []byte) locate.Location {
	if len(content) == 0 {
		return locate.Location{}
	}
	t := v.tree()
	digests := summary.DigestsOf(content, t.references().HasDigestsOf)
	if text.Has(content, "\r\n") { // as git may have checked it out
		digests = append(digests, summary.DigestsOf(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), t.references().HasDigestsOf)...)
	}
	for _, digest := range digests {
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
