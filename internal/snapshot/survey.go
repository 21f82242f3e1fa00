package snapshot

import (
	"context"
	"iter"
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/once"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A glance is all that the walk and the searches ask about most files. Whichever of them comes to a
// file first takes it, so that the others need not read that file again.
type glance struct {
	skipped string
	// isIdle is set if no check can find anything in it, whatever other files say.
	isIdle          bool
	mayHaveSettings bool
	source          *goFile // nil unless it is Go
}

// A survey is the glances at the files on disk that a walk will come to.
type survey struct {
	roots   []string
	named   files.Paths // the other paths that were given
	glances once.Map[string, glance]
	scans   carrier.Scans
}

// Walking returns a snapshot that reads the disk anew, for a walk of the paths that a user gave.
func (s *Snapshot) Walking(paths []string) (*Snapshot, iter.Seq[files.Entry]) {
	next := s.Reread()
	next.survey = &survey{named: files.Paths{}}
	for _, path := range paths {
		abs := files.Abs(s.Files.Dir, path)
		if info, err := s.Files.Stat(abs); err == nil && info.Type.IsDir() {
			next.survey.roots = append(next.survey.roots, abs)
		} else {
			next.survey.named[abs] = true
		}
	}
	return next, func(yield func(files.Entry) bool) {
		// The check of a Go file waits for that of its whole module, which can be at work meanwhile.
		var sources []files.Entry
		for e := range next.Files.Entries(files.Walk{Paths: paths, Renames: makesStatic}) {
			if filepath.Ext(e.Abs) == ".go" && !e.Named {
				sources = append(sources, e)
			} else if !yield(e) {
				return
			}
		}
		slices.Values(sources)(yield)
	}
}

// Walked returns the directories that the snapshot is for a walk of.
func (s *Snapshot) Walked() []string { return s.survey.roots }

// Checks reports whether the snapshot is for a walk that checks the file at an absolute path.
func (s *Snapshot) Checks(abs string) bool {
	return s.survey != nil && (s.survey.named[abs] || s.survey.covers(abs)) && !s.Files.Exclude.Covers(abs)
}

// covers reports whether an absolute path lies under one of the roots.
func (s *survey) covers(abs string) bool {
	return slices.ContainsFunc(s.roots, func(root string) bool { return files.Within(root, abs) })
}

// isSurveyed reports whether a walk comes to a file, and finds it as the disk has it.
func (s *Snapshot) isSurveyed(e files.Entry) bool {
	if s.survey == nil || s.IsUnsaved(e.Abs) || e.Named || e.Skipped != "" || e.Err != nil {
		return false
	}
	return s.survey.covers(e.Abs)
}

// glanceAt reads and summarises a file, unless that has been done. If it reads one, it also returns that, with the reader's data.
func (s *Snapshot) glanceAt(e files.Entry, r *files.Reader) (g glance, read *File) {
	take := func() glance {
		f, data := s.readAny(e, r)
		read = &f
		g := glance{skipped: f.Skipped}
		if filepath.Ext(e.Abs) == ".go" {
			decoded, _ := text.Decode(data)
			g.source = s.goFileOf(e.Abs, decoded)
		}
		if f.Data != nil {
			c := s.summarise(f)
			g.isIdle = s.Shortcuts.On() && c.IsIdle
			g.mayHaveSettings = c.Topics&summary.Kubelets != 0 && s.mayHaveSettings(f)
		}
		return g
	}
	if s.isSurveyed(e) {
		g = s.survey.glances.Get(e.Abs, take)
	} else {
		g = take()
	}
	return g, read
}

func (s *Snapshot) mayHaveSettings(f File) bool {
	data, _ := text.Decode(f.Data)
	return !s.Shortcuts.On() || summary.MayHaveSettings(filepath.ToSlash(f.Abs), data)
}

// Visit reads and summarises some files, and calls work for each as [files.Map] does. One that is passed
// over or cannot be read has no data. Nor has one that is idle, unless all are wanted.
func Visit[T any](ctx context.Context, s *Snapshot, entries iter.Seq[files.Entry], wantsAll bool, work func(File) T) iter.Seq[T] {
	return files.Map(ctx, s.Files, entries, func(e files.Entry, r *files.Reader) T {
		g, f := s.glanceAt(e, r)
		switch {
		case g.skipped != "":
			e.Skipped = g.skipped
			return work(File{Entry: e})
		case g.isIdle && !wantsAll:
			return work(File{Entry: e, IsIdle: true})
		case f == nil:
			f = new(s.read(e, r))
		}
		if f.Data != nil {
			f.Data = r.Keep(f.Data)
		}
		return work(*f)
	})
}

// Settings returns the files under a directory that may have facts of [summary.Kubelets], in the order of a
// walk. It takes in hidden and excluded ones. Wants chooses among files and directories.
func (q *Query) Settings(root string, wants func(abs string, isDir bool) bool) (paths []string) {
	q.Ask(summary.Kubelets)
	walk := files.Walk{Paths: []string{root}, WithExcluded: true}
	walk.Wants = func(abs string, isDir bool) bool {
		return q.Context.Err() == nil && (isDir || byName(abs) == "") && wants(abs, isDir)
	}
	read := func(e files.Entry, r *files.Reader) (path string) {
		var mayHave bool
		if q.isSurveyed(e) || q.IsUnsaved(e.Abs) {
			g, _ := q.glanceAt(e, r)
			mayHave = g.mayHaveSettings
		} else {
			mayHave = q.hintsOf(e, r)&summary.Kubelets != 0
		}
		if mayHave {
			path = e.Abs
		}
		return path
	}
	for path := range files.Map(q.Context, q.Files, q.Files.Entries(walk), read) {
		if path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

// hintsOf returns the topics that a file on disk may have facts of, by the words in it. That takes a fraction
// of the time for a summary, which is not needed of a file that is not checked itself.
func (s *Snapshot) hintsOf(e files.Entry, r *files.Reader) summary.Topic {
	return s.hints.Get(e.Abs, func() summary.Topic { return s.hintsIn(s.read(e, r)) })
}

func (s *Snapshot) hintsIn(f File) summary.Topic {
	switch data, _ := text.Decode(f.Data); {
	case f.Data == nil:
		return 0
	case !s.Shortcuts.On():
		return summary.AllTopics
	default:
		return summary.TopicsByWords(filepath.ToSlash(f.Abs), data)
	}
}
