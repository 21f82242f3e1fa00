package lint

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"path/filepath"

	"github.com/prioritylint/prioritylint/lint/internal/walk"
)

// A File is text to check. One that [Walk] read sees the classes defined around
// it on disk. Any other sees only its own, like a stream.
type File struct {
	// Path names the file in findings. It need not exist, but it does tell
	// whether the file lies in a kubelet directory, and which globs match it.
	Path string
	Data []byte

	entry  walk.Entry
	onDisk bool
}

// ReadStream reads a stream, such as standard input, as a file of the given name.
// If that fails, linting the file says so.
func ReadStream(path string, r io.Reader) File {
	f := File{Path: path}
	f.Data, f.entry.Err = walk.ReadAll(r, 0)
	return f
}

// Walk reads the files at and under the paths, and calls work for each of them on
// all cores. It yields the results in the same order on every run.
//
// A path that is passed over or cannot be read is given to work too, without
// data, so that linting it says why. Once ctx is done no new file is started.
func Walk[T any](ctx context.Context, l *Linter, paths []string, work func(File) T) iter.Seq[T] {
	entries := walk.Files(paths, walk.Options{Dir: l.dir, Exclude: l.exclude})
	return walk.Map(ctx, entries, func(e walk.Entry, data []byte) T { return work(fileOf(e, data)) })
}

func fileOf(e walk.Entry, data []byte) File {
	return File{Path: filepath.ToSlash(e.Path), Data: data, entry: e, onDisk: true}
}

// fileError names the file once, whether or not err already does.
func fileError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
