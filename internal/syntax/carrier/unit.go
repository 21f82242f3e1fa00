// Package carrier finds the documents in a file, wherever they are kept: in a
// stream, in the branches of a template, in strings, in encoded payloads and in
// here-documents. Nothing above this package knows which it was.
package carrier

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A File is what is to be read, and how closely.
type File struct {
	Name   string
	Abs    string // its absolute path, with slashes, if that is known
	Data   []byte // from [text.Decode]
	Mark   text.Mark
	Frozen error // the reason why it must not be edited, if there is one
	Route  k8s.Route
	Filter Filter
	// ItemFilter, if set, is the filter for the items of a large List that is not given to a kubelet.
	ItemFilter Filter
}

// A Filter tells whether a document is worth parsing, and which of its lines are not.
type Filter func(data []byte) (worth bool, unneeded []text.Span)

func (f *File) filterFor(origin Origin) Filter {
	isItemOfDump := origin.List != "" && !origin.Embedded() && !origin.Route.Static()
	if isItemOfDump && f.ItemFilter != nil {
		return f.ItemFilter
	}
	return f.Filter
}

// An Origin is what a document's surroundings say about it.
type Origin struct {
	Route k8s.Route
	// Manifest is set if the document is meant to parse as it stands.
	Manifest bool
	// Later is set if another document comes before it in its stream.
	Later bool
	// Conditional is set if it starts inside a template's conditional.
	Conditional bool
	// Preceding is the text of its file before its unit, where a template's conditional may start.
	Preceding []byte
	// Partial is set if its carrier adds more text to it, or edits its priority.
	Partial bool
	// Rollout, if set, is a sentence that says what a change to the carrier sets
	// off on the machines that it describes.
	Rollout string
	// IsPatch is set for a patch that is written in a kustomization or the like, and
	// PatchTarget is then the kind that it is aimed at, or "".
	IsPatch     bool
	PatchTarget string
	// List is the kind of the List that it is an item of, if that was read
	// item by item.
	List string
	// Struct is set if it stands for a pod that Go builds.
	Struct bool

	name        string       // of its file, unless it is embedded
	marked      bool         // its stream has a byte order mark
	depth       int          // levels of embedding
	destination *destination // the innermost that its carriers name, or nil
	direct      bool         // that destination is its own, and not a carrier's
}

// fileOrigin returns the origin of the documents in a file.
func fileOrigin(name string, route k8s.Route) Origin {
	origin := Origin{Route: route, name: name}
	manifestName := name == "-" || slices.Contains([]string{".yaml", ".yml", ".json"}, origin.extension())
	origin.Manifest = manifestName || route.Static()
	return origin
}

// inner returns the origin of a payload that lies in a document with the origin o.
func (o Origin) inner(w wrapping) Origin {
	inner := Origin{
		Route:       w.route,
		Manifest:    w.route.Static(),
		Conditional: o.Conditional,
		Preceding:   o.Preceding,
		Partial:     o.Partial || w.partial,
		Rollout:     o.Rollout,
		IsPatch:     w.isPatch,
		PatchTarget: w.patchTarget,
		depth:       o.depth + 1,
		destination: o.destination,
	}
	if len(w.paths) > 0 {
		inner.destination = &destination{paths: w.paths, outer: o.destination}
		inner.direct = true
	}
	return inner
}

// Embedded reports whether the document lies inside another text.
func (o Origin) Embedded() bool { return o.depth > 0 }

// Destination returns the path that an embedded document is written to, or "".
func (o Origin) Destination() string {
	if o.destination == nil || !o.direct {
		return ""
	}
	return o.destination.paths[0]
}

// mayBePatch reports whether the document's file is named like one of kubeadm's
// patches, which matters whatever it says.
func (o Origin) mayBePatch() bool { return isPatchName(o.name) || isPatchName(o.Destination()) }

// mayBeStaticWithoutKind reports whether the document may be a static pod, or a part of
// one, although it names no kind. The items of a PodList need none.
func (o Origin) mayBeStaticWithoutKind() bool {
	isStaticItem := o.List != "" && o.Route.Static()
	return isStaticItem || o.mayBePatch()
}

func isPatchName(file string) bool {
	_, ok := k8s.ParsePatchName(file)
	return ok
}

func (o Origin) extension() string { return strings.ToLower(path.Ext(o.name)) }

// A Unit is a part of a file that is read by itself: a document, an item of a
// large List, or a whole script. Only one unit's trees are in memory at a time.
type Unit struct {
	text.Span

	file   *File
	origin Origin
	read   reader
}

// Units yields the units of a file, in order.
func (f *File) Units() iter.Seq[Unit] {
	return func(yield func(Unit) bool) {
		origin := fileOrigin(f.Name, f.Route)
		origin.marked = f.Mark != ""
		if read := readerOf(f.Data, origin); read != nil {
			yield(Unit{Span: text.Span{End: len(f.Data)}, file: f, origin: origin, read: read})
			return
		}
		for span, origin := range split(f.Data, origin) {
			origin.Preceding = f.Data[:span.Start]
			if !yield(Unit{Span: span, file: f, origin: origin, read: (*Reading).document}) {
				return
			}
		}
	}
}

// Bytes returns the unit's part of the file.
func (u Unit) Bytes() []byte { return u.file.Data[u.Start:u.End] }

// Read parses the unit.
func (u Unit) Read() *Reading { return u.ReadAs(u.Bytes()) }

// ReadAs parses data as if the file had it instead of the unit.
func (u Unit) ReadAs(data []byte) *Reading {
	r := &Reading{Text: &text.Text{Bytes: data, Frozen: u.file.Frozen}, file: u.file}
	if len(data) > source.MaxDocument {
		r.limit(r.Text, source.ErrSize)
		return r
	}
	u.read(r, r.Text, u.origin)
	r.markAmended()
	return r
}
