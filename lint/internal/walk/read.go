package walk

import (
	"bytes"
	"context"
	"io"
	"os"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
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

// read loads a file, once there is memory for it.
func read(e Entry, memory *semaphore.Weighted) loaded {
	file := loaded{Entry: e}
	if e.Err != nil || e.Skipped != "" {
		return file
	}
	file.Err = file.load(memory)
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
func (file *loaded) load(memory *semaphore.Weighted) error {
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
	_ = memory.Acquire(context.Background(), file.weight) // fails only with its context
	file.data, err = ReadAll(f, int(size))
	return err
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

// ReadAll reads a stream up to [MaxFile]. The size that it is expected to have
// is 0 if that is not known.
func ReadAll(r io.Reader, size int) ([]byte, error) {
	data, err := readSized(io.LimitReader(r, MaxFile+1), size)
	if len(data) > MaxFile {
		return data, ErrTooLarge
	}
	return data, err
}

func readSized(r io.Reader, size int) ([]byte, error) {
	if size == 0 {
		return io.ReadAll(r) // it grows more sparingly than a buffer does
	}
	buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err := buffer.ReadFrom(r)
	return buffer.Bytes(), err
}
