package carrier

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
	"github.com/prioritylint/prioritylint/internal/syntax/shell"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A destination is the files that a payload is written to.
type destination struct {
	paths []string
	outer *destination // that of the carrier, if it is a payload too
}

// followWrites goes through all that the unit writes to files. It tells each document what is added to its
// file or to its carrier's, and notes the files of a kubelet that come from a program.
func (r *Reading) followWrites() {
	documentIsWritten := slices.ContainsFunc(r.Documents, func(d Document) bool { return d.destination != nil })
	faultIsWritten := slices.ContainsFunc(r.Faults, func(f Fault) bool { return f.destination != nil })
	if !documentIsWritten && !faultIsWritten && len(r.writes) == 0 && !r.signs.Any(skim.KubeletPath) {
		return
	}
	for _, d := range r.Documents {
		r.searchWrites(d.Root(), r.Opened)
	}
	for _, t := range r.passedOver {
		r.searchText(t)
	}
	if len(r.writes) == 0 && r.signs.Any(skim.KubeletPath) && (!program.IsSource(r.file.Name) || path.Ext(r.file.Name) == ".tf") {
		r.searchCommandLines(r.Text)
	}
	files := writtenFiles{}
	for _, w := range r.writes {
		files.add(w)
		if w.FromProgram && w.Mode == shell.Replace && writesForKubelet(w) {
			r.Faults = append(r.Faults, Fault{Text: w.At.Text, Offset: w.At.Start, Reason: path.Base(w.Paths[0]), Static: true, FromProgram: true})
		}
	}
	// What is added in base64 may be any of the payloads.
	var encoded k8s.Addition
	for _, t := range r.Encoded {
		if addition, _ := k8s.AdditionOf(t.Bytes); !text.Has(t.Bytes, "kind") {
			encoded = max(encoded, addition)
		}
	}
	for i := range r.Documents {
		d := &r.Documents[i]
		if d.Added = max(d.Added, d.destination.addedBy(files)); d.Added != k8s.AddsNothing {
			d.Added = max(d.Added, encoded)
		}
	}
	for i := range r.Faults {
		// A part need not parse by itself.
		if f := &r.Faults[i]; f.destination.addedBy(files) != k8s.AddsNothing {
			f.Invalid = false
			f.Damaged = false
		}
	}
}

// addedBy returns the most that the writes do to a file of d, or of its carriers.
func (d *destination) addedBy(files writtenFiles) (most k8s.Addition) {
	for ; d != nil; d = d.outer {
		for _, name := range d.paths {
			most = max(most, files.addedTo(name))
		}
	}
	return most
}

// passOver keeps a text that holds no pod, if it may amend the file of one.
func (r *Reading) passOver(t *text.Text) {
	mayAmend := bytes.Contains(t.Bytes, []byte(appendKey)) || mayWriteByCommand(string(t.Bytes))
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
	appends k8s.Addition
	edits   k8s.Addition
}

func (s writeSummary) with(other writeSummary) writeSummary {
	if !s.written {
		return other
	}
	another := other.written && other.first != s.first
	s.several = s.several || other.several || another
	s.appends = max(s.appends, other.appends)
	s.edits = max(s.edits, other.edits)
	return s
}

func (f writtenFiles) add(w shell.Write) {
	summary := writeSummary{written: true, first: w.At.Address()}
	switch w.Mode {
	case shell.Append:
		summary.appends = w.Adds
	case shell.Edit:
		summary.edits = w.Adds
	case shell.Replace:
	}
	for _, name := range w.Paths {
		for _, key := range parsePath(name).memberOf() {
			f[key] = f[key].with(summary)
		}
	}
}

// addedTo returns what edits and further steps do to the pod in a file. One append is no
// further step: it is a common way to write a new file.
func (f writtenFiles) addedTo(name string) k8s.Addition {
	var all writeSummary
	for _, key := range parsePath(name).mayBe() {
		all = all.with(f[key])
	}
	if all.several {
		return max(all.edits, all.appends)
	}
	return all.edits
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
