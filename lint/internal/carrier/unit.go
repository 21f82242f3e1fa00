// Package carrier finds the documents in a file, wherever they are kept: in a
// stream, in the branches of a template, in strings, in encoded payloads and in
// here-documents. Nothing above this package knows which it was.
package carrier

import (
	"bytes"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/template"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A File is what is to be read, and how closely.
type File struct {
	Name   string
	Data   []byte // UTF-8
	Frozen error  // the reason why it must not be edited, if there is one
	Route  k8s.Route
	Filter Filter
}

// A Filter tells whether a document is worth parsing, and which of its lines are not.
type Filter func(data []byte) (worth bool, unneeded []text.Span)

// An Origin is what a document's surroundings say about it.
type Origin struct {
	Route k8s.Route
	// Manifest is set if the document is meant to parse as it stands.
	Manifest bool
	// Later is set if another document comes before it in its stream.
	Later bool
	// Conditional is set if it starts inside a template's conditional.
	Conditional bool
	// Partial is set if a script goes on to add to it.
	Partial bool
	// Rollout, if set, is a sentence that says what a change to the carrier sets
	// off on the machines that it describes.
	Rollout string
	// List is the kind of the List that it is an item of, if that was read
	// item by item.
	List string

	json  bool // its file's name promises JSON
	depth int  // levels of embedding
}

// Embedded reports whether the document lies inside another text.
func (o Origin) Embedded() bool { return o.depth > 0 }

// A Unit is a part of a file that is read by itself: a document, an item of a
// large List, or a whole script. Only one unit's trees are in memory at a time.
type Unit struct {
	text.Span

	file   *File
	origin Origin
	read   func(*Reading, *text.Text, Origin)
}

// Units yields the units of a file, in order.
func (f *File) Units() iter.Seq[Unit] {
	return func(yield func(Unit) bool) {
		extension := strings.ToLower(path.Ext(f.Name))
		origin := Origin{Route: f.Route, json: extension == ".json"}
		origin.Manifest = f.Route.Static() || f.Name == "-" || slices.Contains([]string{".yaml", ".yml", ".json"}, extension)
		if read := foreign(f.Name, f.Data); read != nil {
			yield(Unit{text.Span{End: len(f.Data)}, f, origin, read})
			return
		}
		for span, origin := range split(f.Data, origin) {
			if !yield(Unit{span, f, origin, (*Reading).document}) {
				return
			}
		}
	}
}

// foreign returns the reader for text that is neither YAML nor JSON, or nil.
func foreign(name string, data []byte) func(*Reading, *text.Text, Origin) {
	switch {
	case boundary(data) != nil:
		return (*Reading).multipart
	case isScript(name, data):
		return (*Reading).script
	case isBottlerocket(data):
		return (*Reading).bottlerocket
	default:
		return nil
	}
}

var jsonObject = regexp.MustCompile(`^\s*\{\s*"`)

// split yields the documents of a stream, and a large List's items in its place.
func split(data []byte, origin Origin) iter.Seq2[text.Span, Origin] {
	return func(yield func(text.Span, Origin) bool) {
		var outline *template.Outline
		around := func(offset int) (comment, conditional bool) {
			if offset == 0 {
				return false, false
			}
			if outline == nil {
				outline = new(template.Outline)
				if bytes.Contains(data, []byte("{{")) || bytes.IndexByte(data, '%') >= 0 {
					lastMarker := max(bytes.LastIndex(data, []byte("\n---")), bytes.LastIndex(data, []byte("\n...")))
					*outline = template.NewOutline(data, lastMarker+len("\n..."))
				}
			}
			return outline.At(offset)
		}
		documents := source.Split(data, func(offset int) bool {
			comment, _ := around(offset)
			return comment
		})
		if origin.Route == k8s.KubeletDirectory && jsonObject.Match(data) {
			documents = []text.Span{{End: len(data)}} // to a kubelet, all the file is one JSON value
		}
		for i, span := range documents {
			o := origin
			_, conditional := around(span.Start)
			o.Conditional = o.Conditional || conditional
			o.Later = i > 1 || i == 1 && !template.WritesNothing(data[:span.Start])
			var items []text.Span
			if o.List, items = source.SplitList(data[span.Start:span.End]); items == nil {
				items = []text.Span{{End: span.End - span.Start}}
			}
			for _, item := range items {
				if !yield(text.Span{Start: span.Start + item.Start, End: span.Start + item.End}, o) {
					return
				}
			}
		}
	}
}

// Bytes returns the unit's part of the file.
func (u Unit) Bytes() []byte { return u.file.Data[u.Start:u.End] }

// Read parses the unit.
func (u Unit) Read() *Reading { return u.ReadAs(u.Bytes()) }

// ReadAs parses data as if it stood in the unit's place.
func (u Unit) ReadAs(data []byte) *Reading {
	r := &Reading{Text: &text.Text{Bytes: data, Frozen: u.file.Frozen}, file: u.file}
	if len(data) > source.MaxDocument {
		r.limit(r.Text, source.ErrSize)
	} else {
		u.read(r, r.Text, u.origin)
	}
	return r
}
