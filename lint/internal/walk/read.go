package walk

import (
	"bytes"
	"context"
	"io"
	"iter"
	"os"
	"runtime"

	"golang.org/x/sync/semaphore"

	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// MaxFile is the size of the largest file or stream that is read.
const MaxFile = 256 << 20

// ErrTooLarge is the error for input above [MaxFile].
var ErrTooLarge = &source.LimitError{Limit: "256 MiB a file or stream"}

// inFlight bounds the bytes that the workers hold between them. A parsed
// document takes many times its size, so a large file is handled alone.
const inFlight = 8 << 20

// ahead is how many files may be finished while an earlier one is still at work.
const ahead = 256

// Map reads the entries and calls work for each, on all cores. It yields the
// results in the order of the entries. Once ctx is done no new file is started,
// and the results of those already started are still yielded.
func Map[T any](ctx context.Context, entries iter.Seq[Entry], work func(Entry, []byte) T) iter.Seq[T] {
	type job struct {
		entry  Entry
		result chan T // closed if the job is not carried out
	}
	return func(yield func(T) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		jobs, results := make(chan job, ahead), make(chan chan T, ahead)
		go func() {
			defer close(jobs)
			defer close(results)
			for e := range entries {
				if ctx.Err() != nil {
					return
				}
				j := job{e, make(chan T, 1)}
				results <- j.result
				jobs <- j
			}
		}()
		memory := semaphore.NewWeighted(inFlight)
		for range runtime.GOMAXPROCS(0) {
			go func() {
				for j := range jobs {
					if ctx.Err() == nil {
						data, release := read(&j.entry, memory)
						j.result <- work(j.entry, data)
						release()
					}
					close(j.result)
				}
			}()
		}
		wanted := true
		for pending := range results {
			if result, ok := <-pending; ok && wanted && !yield(result) {
				wanted = false
				cancel()
			}
		}
	}
}

// read returns the content of e, or records in e why it has none. The caller
// calls release when it is done with the content.
func read(e *Entry, memory *semaphore.Weighted) (data []byte, release func()) {
	release = func() {}
	if e.Err != nil || e.Skipped != "" {
		return nil, release
	}
	f, err := os.OpenFile(e.Abs, e.flags, 0)
	if e.Err = err; err != nil {
		return nil, release
	}
	defer f.Close()
	info, err := f.Stat()
	if e.Err = err; err != nil {
		return nil, release
	}
	size := info.Size()
	if size > 8*text.Sample {
		data = make([]byte, text.Sample)
		_, _ = f.ReadAt(data, 0) // an error shows again below
	}
	switch {
	case text.Binary(data):
	case size > MaxFile:
		e.Err = ErrTooLarge
	default:
		weight := min(size, inFlight)
		_ = memory.Acquire(context.Background(), weight) // fails only with its context
		release = func() { memory.Release(weight) }
		data, e.Err = ReadAll(f, int(size))
	}
	if text.Binary(data) {
		e.Skipped, e.Err = "it is binary", nil
	}
	if e.Err != nil || e.Skipped != "" {
		return nil, release
	}
	return data, release
}

// ReadAll reads a stream that is expected to have size bytes, up to [MaxFile].
func ReadAll(r io.Reader, size int) ([]byte, error) {
	r = io.LimitReader(r, MaxFile+1)
	var data []byte
	var err error
	if size == 0 {
		data, err = io.ReadAll(r)
	} else {
		buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, err = buffer.ReadFrom(r)
		data = buffer.Bytes()
	}
	if len(data) > MaxFile {
		return data, ErrTooLarge
	}
	return data, err
}
