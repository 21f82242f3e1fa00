// Package snapshot is one picture of the repository, from which every command answers.
//
// A [Snapshot] has the summary of each file that has been read, and the indexes that were worked
// out from those. It is filled as questions need it. A walk summarises each file as it reads it,
// whereas one file that is named alone reads others only by a [Search] that is as wide as the question.
//
// What a snapshot has learnt never changes. A changed, new, deleted or unsaved file gives a new
// snapshot, which shares all other summaries, and each [Index] whose topics that file has no part in.
package snapshot

import (
	"hash/maphash"
	"maps"
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/once"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
)

// Options say how files are read.
type Options struct {
	Static, NotStatic files.Globs
	// StaticPodPath is that of the kubelet's settings which the user named, or "".
	StaticPodPath string
	Shortcuts     skim.Shortcuts
	Spelling      summary.Spelling
	Expected      summary.Topic // see [summary.Reader]
}

// A Snapshot is safe for concurrent use.
type Snapshot struct {
	*Options
	Files  *files.Tree
	Reader *summary.Reader

	saved   *once.Map[string, content] // by absolute path
	unsaved map[string]content
	hints   *once.Map[string, summary.Topic] // see [Snapshot.hintsOf]
	sources *once.Map[string, *goFile]
	survey  *survey // nil unless it is that of a walk
	indexes *once.Map[index, any]
	// changes has the topics that each step from the first snapshot to this one touched.
	changes []summary.Topic
}

// A content is the summary of a file, and what tells the bytes that it is of from others.
type content struct {
	*summary.File
	hash uint64
}

var seed = maphash.MakeSeed()

func (c content) isOf(data []byte) bool { return c.File != nil && c.hash == maphash.Bytes(seed, data) }

// New returns the snapshot of a tree. It reads nothing yet.
func New(tree *files.Tree, o *Options) *Snapshot {
	return &Snapshot{
		Options: o,
		Files:   tree,
		Reader:  &summary.Reader{Spelling: o.Spelling, Expected: o.Expected},
		saved:   new(once.Map[string, content]),
		hints:   new(once.Map[string, summary.Topic]),
		sources: new(once.Map[string, *goFile]),
		indexes: new(once.Map[index, any]),
	}
}

// Reread returns a snapshot that has the same unsaved text, and reads the disk anew.
func (s *Snapshot) Reread() *Snapshot {
	next := New(s.Files.Reread(), s.Options)
	next.unsaved = s.unsaved
	return next
}

// With returns the snapshot after some changes.
func (s *Snapshot) With(changes ...files.Change) *Snapshot {
	next := *s
	next.Files = s.Files.With(changes)
	next.unsaved = map[string]content{}
	maps.Copy(next.unsaved, s.unsaved)
	var onDisk []string
	for _, c := range changes {
		delete(next.unsaved, c.Path)
		if c.Unsaved == nil {
			onDisk = append(onDisk, c.Path)
		} else {
			next.unsaved[c.Path] = next.scan(next.StandIn(c.Path, c.Unsaved))
		}
	}
	if len(onDisk) > 0 {
		isKept := func(path string) bool {
			return !slices.ContainsFunc(onDisk, func(changed string) bool { return files.Within(changed, path) })
		}
		next.saved = s.saved.Filter(isKept)
		next.hints = s.hints.Filter(isKept)
		next.sources = s.sources.Filter(isKept)
		next.survey = nil
	}

	var touched summary.Topic
	for _, c := range changes {
		before, wasKnown := s.known(c.Path)
		after, err := next.load(c.Path)
		if !wasKnown || err != nil || filepath.Base(c.Path) == ".gitignore" {
			touched = everything
			break
		}
		touched |= before.Topics | after.Topics | summary.Text
		if c.Unsaved == nil {
			touched |= Disk
		}
	}
	next.indexes = s.indexes.Filter(func(i index) bool { return !affects(touched, i.topics()) })
	next.changes = append(slices.Clip(s.changes), touched)
	return &next
}

// Before returns the snapshot of an earlier revision, given the changes that take the disk back to it. The
// two share the summaries of all other files.
func (s *Snapshot) Before(undo []files.Change) *Snapshot {
	earlier := New(s.Files.Saved().With(undo), s.Options)
	earlier.Reader = s.Reader
	earlier.saved = s.saved
	earlier.hints = s.hints
	earlier.sources = s.sources
	earlier.survey = s.survey
	earlier.unsaved = map[string]content{}
	for _, c := range undo {
		if !c.Gone {
			earlier.unsaved[c.Path] = earlier.scan(earlier.StandIn(c.Path, c.Unsaved))
		}
	}
	return earlier
}

// IsUnsaved reports whether the file at an absolute path is not as the disk has it.
func (s *Snapshot) IsUnsaved(abs string) bool { return s.unsaved[abs].File != nil }

// HasUnsaved reports whether any file is not as the disk has it.
func (s *Snapshot) HasUnsaved() bool { return len(s.unsaved) > 0 }

// everything stands for a change to which files there are. That affects even an index of no topic.
const everything = ^summary.Topic(0)

// Disk is the topic of the saved bytes of all files. Unsaved text has no part in it.
const Disk = summary.AllTopics + 1

func affects(touched, topics summary.Topic) bool { return touched == everything || touched&topics != 0 }

// known returns the summary of the file at an absolute path, if there is one yet.
func (s *Snapshot) known(abs string) (content, bool) {
	if c, ok := s.unsaved[abs]; ok {
		return c, true
	}
	if s.Files.IsGone(abs) {
		return content{}, false
	}
	return s.saved.Peek(abs)
}

// summarise returns the summary of a file that has been read from the tree.
func (s *Snapshot) summarise(f File) content {
	if c, ok := s.unsaved[f.Abs]; ok {
		return c
	}
	return s.saved.Get(f.Abs, func() content { return s.scan(f) })
}

func (s *Snapshot) scan(f File) content {
	opened := s.Open(f)
	if s.survey != nil && s.Shortcuts.On() {
		opened.Scans = &s.survey.scans
	}
	return content{s.Reader.Scan(opened), maphash.Bytes(seed, f.Data)}
}

// load returns the summary of the file at an absolute path, and reads that if need be.
func (s *Snapshot) load(abs string) (content, error) {
	if c, ok := s.known(abs); ok {
		return c, nil
	}
	f, err := s.Read(abs)
	if err != nil {
		return content{}, err
	}
	return s.summarise(f), nil
}

// Having returns a snapshot in which a file has its data, and the summary of that. It is s itself,
// unless the data is unsaved. An idle file has no data, and is as the disk has it.
func (s *Snapshot) Having(f File) (*Snapshot, *summary.File) {
	if c, _ := s.load(f.Abs); c.isOf(f.Data) || (f.IsIdle && c.File != nil) {
		return s, c.File
	}
	next := s.With(f.AsChange())
	return next, next.unsaved[f.Abs].File
}
