package fix

import (
	"bytes"
	"context"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint"
)

// Walk fixes the files at and under the paths, and calls finish for each result on
// all cores. It writes nothing; finish may, with [Result.Write]. What finish
// returns is yielded in the order of [lint.Walk].
//
// Files that others are judged by, such as those that define classes, are fixed
// first. So every file is judged against them as they will be, whatever has been
// written by then.
func Walk[T any](ctx context.Context, l *lint.Linter, paths []string, o Options, finish func(Result) T) iter.Seq[T] {
	early := fixNeighbours(ctx, l, paths, o)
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

// fixNeighbours returns, by path, the results for those files that others may be
// judged by, and that change.
func fixNeighbours(ctx context.Context, l *lint.Linter, paths []string, o Options) map[string]Result {
	fixIfNeighbour := func(f lint.File) Result {
		if !bearsOnOthers(f) {
			return Result{}
		}
		return File(l, f, o)
	}
	rereadable := slices.DeleteFunc(slices.Clone(paths), isPipe)
	results := map[string]Result{}
	for r := range lint.Walk(ctx, l, rereadable, fixIfNeighbour) {
		if r.Fixed != nil {
			results[r.Path] = r
		}
	}
	return results
}

// bearsOnOthers reports whether a file may define a class, patch a pod or be its rival.
func bearsOnOthers(f lint.File) bool {
	if bytes.Contains(f.Data, []byte(k8s.PriorityClass)) {
		return true
	}
	if _, isPatch := k8s.ParsePatchName(f.Path); isPatch {
		return true
	}
	abs, err := filepath.Abs(f.Path)
	return err == nil && k8s.RouteOf(filepath.ToSlash(abs)) == k8s.KubeletDirectory
}

// isPipe reports whether reading a path may use up what it holds.
func isPipe(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && !info.Mode().IsRegular()
}
