package files

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// MaxFile is the size of the largest file or stream that is read.
const MaxFile = 256 << 20

// ErrTooLarge is the error for input above [MaxFile].
var ErrTooLarge = &source.LimitError{Limit: "256 MiB a file or stream"}

// A loaded file has its data, or an Entry that says why it has none.
type loaded struct {
	Entry
	data   []byte
	weight int64 // what it holds of the workers' memory
}

// A Use is what some work may do with the data of a file.
type Use int

// The uses.
const (
	Own    Use = iota // keep it, or change it
	Share             // keep it
	Borrow            // only read it, until the work returns
)

// A reader loads the files of one worker.
type reader struct {
	cache  *Cache
	use    Use
	memory *semaphore.Weighted
	buffer []byte // of the last file that was borrowed
}

// read loads a file, once there is memory for it.
func (r *reader) read(e Entry) loaded {
	file := loaded{Entry: e}
	if e.Err != nil || e.Skipped != "" {
		return file
	}
	file.data = r.copyIfOwned(r.cache.get(e.Abs))
	if file.data == nil {
		file.Err = r.load(&file)
	}
	if file.Skipped == "" && file.IsBinary(file.data) {
		file.Skipped = Binary
	}
	if file.Skipped == "" {
		file.Skipped = file.Unrelated(file.data)
	}
	if file.Skipped != "" && file.data != nil {
		file.Err = nil
	}
	if file.Err != nil || file.Skipped != "" {
		file.data = nil
	}
	return file
}

// load fills in the data. Of a large file that is binary or unrelated it reads only the start.
func (r *reader) load(file *loaded) error {
	f, err := os.OpenFile(file.Abs, file.flags, 0)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	size := info.Size()
	if 0 < size && size < smallFile && IsProseOrSource(file.Abs) {
		file.Skipped = file.glance(f, size)
		if file.Skipped != "" {
			return nil
		}
	}
	if size >= smallFile {
		file.data = make([]byte, text.Sample)
		_, _ = f.ReadAt(file.data, 0) // an error shows again below
		if file.IsBinary(file.data) || file.isUnrelatedByStart(file.data) {
			return nil
		}
	}
	if size > MaxFile {
		return ErrTooLarge
	}
	file.weight = min(size, inFlight)
	_ = r.memory.Acquire(context.Background(), file.weight) // fails only with its context
	file.data, err = readOpened(f, info, r.buffer)
	switch {
	case r.use == Borrow:
		r.buffer = file.data
	case err == nil && info.Mode().IsRegular() && len(file.data) <= largestCached:
		r.cache.put(file.Abs, r.copyIfOwned(file.data))
	}
	return err
}

// copyIfOwned keeps the cache's data apart from that which the work may change.
func (r *reader) copyIfOwned(data []byte) []byte {
	if r.use == Own {
		return bytes.Clone(data)
	}
	return data
}

// smallFile is the size below which a file is read at once.
const smallFile = 8 * text.Sample

var scratch = sync.Pool{New: func() any { return new([smallFile]byte) }}

// glance returns the reason why a small file is unrelated, or "". Nearly all program
// source is, so it is read into memory that is used again.
func (e Entry) glance(f *os.File, size int64) string {
	buffer, _ := scratch.Get().(*[smallFile]byte)
	defer scratch.Put(buffer)
	if _, err := f.ReadAt(buffer[:size], 0); err != nil {
		return "" // it shows again when the file is read
	}
	return e.Unrelated(buffer[:size])
}

// readOpened reads all of a file that is not above [MaxFile]: into a buffer, if that has room.
func readOpened(f *os.File, info fs.FileInfo, buffer []byte) ([]byte, error) {
	if !info.Mode().IsRegular() || info.Size() == 0 {
		return ReadStream(f)
	}
	size := int(info.Size())
	data := slices.Grow(buffer[:0], size)[:size]
	length, err := io.ReadFull(f, data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil // it has become shorter
	}
	return data[:length], err
}

// ReadStream reads a stream up to [MaxFile].
func ReadStream(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFile+1))
	if len(data) > MaxFile {
		return data, ErrTooLarge
	}
	return data, err
}
