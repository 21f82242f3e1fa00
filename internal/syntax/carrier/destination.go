package carrier

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/shell"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A destination is the files that a payload is written to.
type destination struct {
	paths []string
	outer *destination // that of the carrier, if it is a payload too
}

// markAmended marks each document as partial whose file, or whose carrier's file,
// the unit builds in several steps or edits.
func (r *Reading) markAmended() {
	documentIsWritten := slices.ContainsFunc(r.Documents, func(d Document) bool { return d.destination != nil })
	faultIsWritten := slices.ContainsFunc(r.Faults, func(f Fault) bool { return f.destination != nil })
	if !documentIsWritten && !faultIsWritten {
		return
	}
	files := writtenFiles{}
	files.add(r.writes...)
	for _, d := range r.Documents {
		files.search(d.Root(), r.Opened)
	}
	for _, t := range r.passedOver {
		files.searchText(t)
	}
	for i := range r.Documents {
		d := &r.Documents[i]
		d.Partial = d.Partial || d.destination.amendedBy(files)
	}
	for i := range r.Faults {
		// A part need not parse by itself.
		f := &r.Faults[i]
		f.Invalid = f.Invalid && !f.destination.amendedBy(files)
	}
}

// amendedBy reports whether the writes amend a file of d, or of its carriers.
func (d *destination) amendedBy(files writtenFiles) bool {
	return d != nil && (slices.ContainsFunc(d.paths, files.amended) || d.outer.amendedBy(files))
}

// passOver keeps a text that holds no pod, if it may amend the file of one.
func (r *Reading) passOver(t *text.Text) {
	mayAmend := bytes.Contains(t.Bytes, []byte(appendKey)) || mayAmendByCommand(string(t.Bytes))
	if mayAmend && r.kept+len(t.Bytes) <= maxHeld {
		r.kept += len(t.Bytes)
		r.passedOver = append(r.passedOver, t)
	}
}

// writtenFiles sums up writes by what is known of their paths.
type writtenFiles map[pathKey]writeSummary

// A pathKey is a set of paths. Of a path with an expansion or a tag in it, only a
// part is known, and it may be any file that shares that part.
type pathKey struct {
	kind pathKind
	text string
}

type pathKind int

const (
	exactPath        pathKind = iota
	sameName                  // in any directory
	unknownDirectory          // by the name
	sameDirectory             // by the directory and the extension
	unknownName               // by the directory and the extension, if that is known
)

// A writeSummary is what some writes do between them.
type writeSummary struct {
	written bool
	first   text.Address
	several bool
	appends bool
	edits   bool
}

func (s writeSummary) with(other writeSummary) writeSummary {
	if !s.written {
		return other
	}
	another := other.written && other.first != s.first
	s.several = s.several || other.several || another
	s.appends = s.appends || other.appends
	s.edits = s.edits || other.edits
	return s
}

func (f writtenFiles) add(writes ...shell.Write) {
	for _, w := range writes {
		summary := writeSummary{written: true, first: w.At, appends: w.Mode == shell.Append, edits: w.Mode == shell.Edit}
		for _, name := range w.Paths {
			for _, key := range parsePath(name).memberOf() {
				f[key] = f[key].with(summary)
			}
		}
	}
}

// amended reports whether a file may be edited, or written in several steps. One
// append is no such thing: it is a common way to write a new file.
func (f writtenFiles) amended(name string) bool {
	var all writeSummary
	for _, key := range parsePath(name).mayBe() {
		all = all.with(f[key])
	}
	return all.edits || (all.several && all.appends)
}

// A filePath is a path that may be known only in part.
type filePath struct{ directory, name, extension string }

func parsePath(written string) filePath {
	// Tags differ in their white space, and paths hardly have any.
	directory, name := path.Split(path.Clean(strings.ReplaceAll(written, " ", "")))
	p := filePath{directory: directory, name: name}
	if extension := path.Ext(name); !hasUnknown(extension) {
		p.extension = extension
	}
	return p
}

// hasUnknown reports whether s has an expansion, a tag or a pattern.
func hasUnknown(s string) bool { return strings.ContainsAny(s, "${}<>*?"+text.Filler) }

func (p filePath) directoryUnknown() bool { return !path.IsAbs(p.directory) || hasUnknown(p.directory) }

// nameUnknown leaves out a path that is one variable, which would match every other.
func (p filePath) nameUnknown() bool { return p.directory != "" && hasUnknown(p.name) }

// memberOf returns the sets that p is in.
func (p filePath) memberOf() []pathKey {
	keys := []pathKey{{exactPath, p.directory + p.name}, {sameName, p.name}, {sameDirectory, p.directory + p.extension}}
	if p.directoryUnknown() {
		keys = append(keys, pathKey{unknownDirectory, p.name})
	}
	if p.nameUnknown() {
		keys = append(keys, pathKey{unknownName, p.directory + p.extension})
	}
	return keys
}

// mayBe returns the sets whose members may be the same file as p.
func (p filePath) mayBe() []pathKey {
	keys := []pathKey{
		{exactPath, p.directory + p.name},
		{unknownDirectory, p.name},
		{unknownName, p.directory + p.extension},
		{unknownName, p.directory},
	}
	if p.directoryUnknown() {
		keys = append(keys, pathKey{sameName, p.name})
	}
	if p.nameUnknown() {
		keys = append(keys, pathKey{sameDirectory, p.directory + p.extension})
	}
	return keys
}
