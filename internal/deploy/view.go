package deploy

import (
	"path/filepath"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/once"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
)

// A View is a snapshot as one file sees it. It is not safe for concurrent use.
type View struct {
	given *Given
	query *snapshot.Query
	file  File
	dir   string
	// Text is the file as it is read, and Summary is the summary of that.
	Text    *carrier.File
	Summary *summary.File

	// These are where the file is taken to be applied. Either may be zero.
	build   *build
	applied application
	// isUnbuilt is set for an object that is read and never put out: a patch deletes it, say, or a chart's values turn it off.
	isUnbuilt bool
	memo      viewMemo
}

type viewMemo struct {
	scope          once.Value[*catalogue]
	generated      once.Value[string]
	template       once.Value[*summary.Template]
	installs       once.Value[Installs]
	patchSource    once.Value[patchSource]
	patches        once.Value[[]summary.Patch]
	listers        once.Value[[]*kustomization]
	builds         once.Value[[]*View]
	bounds         once.Value[[]string]
	pin            once.Value[locate.Location]
	writeInProgram once.Value[*summary.Write]
	commands       once.Value[[]summary.Command]
	before         once.Value[*View]
	classVariables once.Value[func(string) bool]
	settings       once.Value[map[int][]summary.Kubelet]
	// node is that of the unit at the offset nodeUnit, or nil.
	node     *Node
	nodeUnit int
}

// A File is a file to check.
type File struct {
	snapshot.File
	// Alone is set if it has no neighbours, as a stream has none.
	Alone bool
	// Build, if set, is the directory of the only build that the file is judged in.
	Build string
}

// View returns the view from a file. Unless that is alone, it is in a snapshot that has its data.
func (g *Given) View(q *snapshot.Query, f File) *View {
	v := &View{given: g, query: q, file: f, dir: filepath.Dir(f.Abs), Text: q.Open(f.File)}
	if f.Alone {
		v.Text.Structs = v.structs()
		v.Summary = q.Reader.Scan(v.Text)
		return v
	}
	having, own := q.Having(f.File)
	v.query = q.In(having)
	v.Summary = own
	if v.Text.Structs = v.structs(); v.Text.Structs != nil {
		v.Summary = q.Reader.Scan(v.Text)
	}
	// A pod whose own path does not tell how it reaches a node takes its route from its installers.
	mayBeInstalled := v.Text.Route == k8s.UnknownRoute && !q.NotStatic.Match(f.Abs) && !snapshot.IsProseOrSource(f.Abs)
	if mayBeInstalled && own.Signs.Any(skim.Pod|skim.OpenKind) {
		if route := v.installedRoute(); route != k8s.UnknownRoute {
			v.Text.Route = route
			v.Summary = q.Reader.Scan(v.Text)
		}
	}
	return v
}

// Fork returns the same view for another goroutine.
func (v *View) Fork() *View {
	forked := *v
	forked.memo = viewMemo{}
	return &forked
}

// path returns the path that the file has in facts.
func (v *View) path() string { return v.Text.Abs }

// Name names the file at an absolute, slash-separated path in the way that the user named this one.
func (v *View) Name(path string) string {
	if path == v.path() {
		return v.file.Path
	}
	relative, err := filepath.Rel(v.query.Files.Dir, filepath.FromSlash(path))
	if err != nil || filepath.IsAbs(v.file.Path) {
		return path
	}
	return filepath.ToSlash(relative)
}

func (v *View) named(at locate.Location) locate.Location {
	at.Path = v.Name(at.Path)
	return at
}

// own returns the facts of one type in the view's own file.
func own[T summary.Fact](v *View) []T { return summary.Facts[T](v.Summary, v.Text) }

// Commands returns the places at which the view's own file may edit a priority.
func (v *View) Commands() []summary.Command {
	return v.memo.commands.Get(func() []summary.Command { return own[summary.Command](v) })
}
