package fix

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

var (
	errChanged  = errors.New("it changed after it was read; run the fix again")
	errUnsynced = errors.New("written, but a power cut could undo it")
)

// Write replaces the file by its fixed text, if anything was fixed.
//
// The file ends up wholly old or wholly new, even after a crash. It keeps its
// mode, owner and extended attributes, and a symbolic link to it stays a link.
// If it no longer holds the original text, it is left alone with an error.
func (r Result) Write() error {
	if r.Fixed == nil {
		return nil
	}
	err := replace(filepath.FromSlash(r.Path), r.Original, r.Fixed)
	if errors.Is(err, errUnsynced) {
		return fmt.Errorf("%s: %w", r.Path, err)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("%s: %w", pathErr.Op, pathErr.Err) // its path is the temporary file's
	}
	if err != nil {
		return fmt.Errorf("%s: not written: %w", r.Path, err)
	}
	return nil
}

func replace(path string, original, fixed []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	// A kubelet does not read a name that starts with a dot, and neither does a walk.
	temporary, err := os.CreateTemp(filepath.Dir(path), ".prioritylint-*.tmp")
	if err != nil {
		return err
	}
	err = fill(temporary, fixed, path, info)
	if err == nil {
		err = swap(temporary.Name(), path, original, fixed)
	}
	if err != nil {
		_ = os.Remove(temporary.Name()) // the first error is the one to tell
	}
	return err
}

// fill gives a new file its content and the metadata of the file that it will
// replace, and closes it once all that is on the disk.
func fill(f *os.File, data []byte, like string, info fs.FileInfo) error {
	_, err := f.Write(data)
	if err == nil {
		err = copyMetadata(f, like, info)
	}
	if err == nil {
		err = f.Sync()
	}
	closeErr := f.Close()
	return cmp.Or(err, closeErr)
}

// swap renames the temporary file over the target, if that is still as it was read.
func swap(temporary, path string, original, fixed []byte) error {
	dir, err := lockDirectory(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer dir.unlock()
	// One byte more than either text has is enough to tell that the file is neither.
	current, err := readAtMost(path, max(len(original), len(fixed))+1)
	switch {
	case err != nil:
		return err
	case bytes.Equal(current, fixed): // another fixer was quicker
		return os.Remove(temporary)
	case !bytes.Equal(current, original):
		return errChanged
	}
	if err := os.Rename(temporary, path); err != nil {
		return errors.Unwrap(err) // without the name of the temporary file
	}
	if err := dir.sync(); err != nil {
		return fmt.Errorf("%w: %w", errUnsynced, err)
	}
	return nil
}

func readAtMost(path string, size int) ([]byte, error) {
	f, err := os.Open(path) //nolint:gosec // Reading the user's file is the job.
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, int64(size)))
}
