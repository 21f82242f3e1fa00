package deploy

import (
	"path"
	"path/filepath"

	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
)

// A writer is a file of program source that may edit a pod's priority.
type writer struct {
	write *summary.Write
	names program.Names
}

// writers are kept by their directory and their extension.
var writers = snapshot.Index[[2]string, []writer]{Topics: summary.Text}

// writeInProgram returns the first write in a source file that lies beside another, and uses something that
// this other declares. It returns nil if there is none, or the file is no source.
func (t tree) writeInProgram(file string) *summary.Write {
	if !program.IsSource(file) {
		return nil
	}
	dir, extension := path.Dir(file), path.Ext(file)
	namesIn := func(file string) program.Names { return program.NamesIn(t.withoutComments(filepath.FromSlash(file))) }
	all := writers.Get(t.query, [2]string{dir, extension}, func() (all []writer) {
		children, _ := t.query.Files.ReadDir(filepath.FromSlash(dir)) // what cannot be listed has been named
		for _, child := range children {
			if other := path.Join(dir, child.Name); path.Ext(other) == extension && !program.IsTest(other) {
				if w := t.firstWrite(other); w != nil && !w.IsData {
					all = append(all, writer{w, namesIn(other)})
				}
			}
		}
		return all
	})
	if len(all) == 0 {
		return nil
	}
	own := namesIn(file)
	for _, w := range all {
		if w.names.Borrow(own) {
			return w.write
		}
	}
	return nil
}
