package fix

import (
	"bytes"
	"context"
	"iter"
	"os"
	"slices"

	"github.com/prioritylint/prioritylint/lint"
)

// Walk fixes the files at and under the paths, and calls finish for each result on
// all cores. It writes nothing; finish may, with [Result.Write]. What finish
// returns is yielded in the order of [lint.Walk].
//
// Files that define classes are fixed first, so that every file is judged
// against the classes as they will be, whatever has been written by then.
func Walk[T any](ctx context.Context, l *lint.Linter, paths []string, o Options, finish func(Result) T) iter.Seq[T] {
	rereadable := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.IsDir() && !info.Mode().IsRegular()
	})
	early, contents := map[string]Result{}, map[string][]byte{}
	for r := range lint.Walk(ctx, l, rereadable, func(f lint.File) Result {
		if !bytes.Contains(f.Data, []byte("PriorityClass")) {
			return Result{}
		}
		return File(l, f, o)
	}) {
		if r.Fixed != nil {
			early[r.Path], contents[r.Path] = r, r.Fixed
		}
	}
	l = l.WithOverlay(contents)
	return lint.Walk(ctx, l, paths, func(f lint.File) T {
		if r, ok := early[f.Path]; ok {
			return finish(resume(l, f, o, r))
		}
		return finish(File(l, f, o))
	})
}
