package check

import (
	"context"
	"io"
	"iter"
	"path/filepath"

	"github.com/prioritylint/prioritylint/internal/deploy"
	"github.com/prioritylint/prioritylint/internal/files"
)

// A File is text to check. One that [Walk] read sees its neighbours on disk, and
// so does one from [File.StandIn]. Any other sees only itself, like a stream.
type File struct {
	// Path names the file in findings. It need not exist, but it does tell
	// whether the file lies in a kubelet directory, and which globs match it.
	Path string
	Data []byte

	entry         files.Entry // only Err is set unless a walk found the file
	hasNeighbours bool
	build         string // see [deploy.File.Build]
	isStream      bool
}

// ReadStream reads a stream, such as standard input, as a file of the given name.
// If that fails or the stream is empty, linting the file says so.
func ReadStream(path string, r io.Reader) File {
	f := File{Path: path, isStream: true}
	f.Data, f.entry.Err = files.ReadStream(r)
	return f
}

// StandIn returns f as a stand-in for the file at its path, as an editor's unsaved
// text is. It gets the findings that it would get if it were saved there.
func (f File) StandIn() File {
	f.hasNeighbours = true
	return f
}

// Walk reads the files at and under the paths, and calls work for each of them on
// all cores. It yields the results in the same order on every run. Each walk reads
// the disk anew, and work may keep or change the data that it is given.
//
// A path that is passed over or cannot be read is given to work too, without
// data, so that linting it says why. Once ctx is done no new file is started.
func Walk[T any](ctx context.Context, l *Linter, paths []string, work func(File) T) iter.Seq[T] {
	return deploy.Walk(ctx, l.workspace, paths, func(e files.Entry, data []byte) T {
		return work(File{Path: filepath.ToSlash(e.Path), Data: data, entry: e, hasNeighbours: true})
	})
}

// in returns the file as a workspace knows it.
func (f File) in(w *deploy.Workspace) deploy.File {
	if f.entry.Abs != "" {
		return deploy.File{Entry: f.entry, Data: f.Data, Build: f.build}
	}
	named := w.Named(f.Path, f.Data)
	named.Err = f.entry.Err
	if f.hasNeighbours {
		named.Real = files.Real(named.Abs)
	}
	return named
}
