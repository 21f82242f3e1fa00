package fix

import (
	"bytes"
	"context"
	"iter"
	"os"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

// Walk fixes the files at and under the paths, and calls finish for each result on
// all cores. It writes nothing; finish may, with [Result.Write]. What finish
// returns is yielded in the order of [lint.Walk].
//
// Files that define classes are fixed first, so that every file is judged
// against the classes as they will be, whatever has been written by then.
func Walk[T any](ctx context.Context, l *lint.Linter, paths []string, o Options, finish func(Result) T) iter.Seq[T] {
	early := fixClasses(ctx, l, paths, o)
	contents := map[string][]byte{}
	for path, r := range early {
		contents[path] = r.Fixed
	}
	l = l.WithOverlay(contents)
	return lint.Walk(ctx, l, paths, func(f lint.File) T {
		if r, ok := early[f.Path]; ok {
			return finish(resume(l, f, o, r))
		}
		return finish(File(l, f, o))
	})
}

// fixClasses returns, by path, the results for those files that may define a class
// and that change.
func fixClasses(ctx context.Context, l *lint.Linter, paths []string, o Options) map[string]Result {
	fixIfClass := func(f lint.File) Result {
		if !bytes.Contains(f.Data, []byte(k8s.PriorityClass)) {
			return Result{}
		}
		return File(l, f, o)
	}
	rereadable := slices.DeleteFunc(slices.Clone(paths), isPipe)
	results := map[string]Result{}
	for r := range lint.Walk(ctx, l, rereadable, fixIfClass) {
		if r.Fixed != nil {
			results[r.Path] = r
		}
	}
	return results
}

// isPipe reports whether reading a path may use up what it holds.
func isPipe(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && !info.Mode().IsRegular()
}
