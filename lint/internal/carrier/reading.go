package carrier

import (
	"bytes"
	"errors"
	"iter"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/skim"
	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/template"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

const maxEmbedding = 4

// A Reading is all that was found in one unit.
type Reading struct {
	Text *text.Text // the unit itself
	// Documents has one document for each rendering of each document, at any depth.
	Documents []Document
	Faults    []Fault
	// Payloads are the texts that were found inside others.
	Payloads []*text.Text
	// Limit is set if text that may hold a pod was too large or too deep.
	Limit error

	file   *File
	opened map[source.Node]k8s.Route
	// The bytes of the payloads so far, and of those among them that were read.
	decoded, held int
	nodes         int // in all the documents
}

// A Document is a parsed document and what its surroundings say about it.
type Document struct {
	*source.Document
	Origin
	// Definition is set for the body of a named template, which is written
	// wherever it is called.
	Definition bool
}

// Opened reports whether the scalar n holds documents of its own.
func (r *Reading) Opened(n source.Node) bool {
	_, opened := r.opened[n]
	return opened
}

// embedded reads a text that was found inside another.
func (r *Reading) embedded(t *text.Text, outer Origin, route k8s.Route) {
	origin := Origin{Route: route, Manifest: route.Static(), Conditional: outer.Conditional, Partial: outer.Partial, depth: outer.depth + 1}
	if origin.depth > maxEmbedding {
		r.limit(t, &source.LimitError{Limit: "4 levels of embedding"})
		return
	}
	r.Payloads = append(r.Payloads, t)
	if read := foreign("", t.Bytes); read != nil {
		read(r, t, origin)
		return
	}
	for span, origin := range split(t.Bytes, origin) {
		r.document(t.Slice(span), origin)
	}
}

// limit records that t cannot be read, unless it cannot hold a pod anyway.
func (r *Reading) limit(t *text.Text, err error) {
	mayHoldPod := func(data []byte) bool {
		signs := skim.Scan(data)
		return signs.Any(skim.Pod|skim.Class) || signs.Any(skim.Containers) && signs.Any(skim.Workload|skim.ClassKey) ||
			signs.Any(skim.Payload) && bytes.Contains(data, []byte("manifest"))
	}
	// The start of a huge text usually settles it.
	if mayHoldPod(t.Bytes[:min(len(t.Bytes), 1<<20)]) || mayHoldPod(t.Bytes) {
		r.Limit = err
	}
}

// document reads one document, in each of its renderings if it is a template.
func (r *Reading) document(t *text.Text, origin Origin) {
	worth, unneeded := r.file.Filter(t.Bytes)
	if !worth {
		return
	}
	t = t.Without(unneeded)
	tp := template.Parse(t)
	templated := origin.Conditional || tp != nil && tp.Certain || bytes.Contains(t.Bytes, []byte(text.Filler))

	var failed []failure
	var parsed []template.Rendering
	if tp != nil {
		renderings, complete := tp.Renderings()
		for _, rendering := range renderings {
			if sound, err := r.parseAround(rendering, origin, templated); err != nil {
				failed = append(failed, failure{rendering, err})
			} else {
				parsed = append(parsed, sound)
			}
		}
		if !complete {
			r.Faults = append(r.Faults, Fault{Text: t, Reason: "the template has too many branches to check them all"})
		}
	}
	if len(parsed) == 0 {
		// What looked like tags may be mere text, so the document is tried as it stands.
		plain := template.Rendering{Text: t}
		err := r.parse(plain, origin, templated && tp == nil)
		if err == nil {
			return
		}
		if !templated || tp == nil {
			failed = []failure{{plain, err}}
		}
	}
	if f, ok := worthReporting(failed, parsed); ok {
		r.fault(f.Text, f.err, origin, templated)
	}
}

// parseAround parses a rendering, if need be without a few broken branches that
// have nothing to do with priority. It returns what parsed, or the first error.
func (r *Reading) parseAround(rendering template.Rendering, origin Origin, templated bool) (template.Rendering, *source.SyntaxError) {
	const attempts = 4
	first := r.parse(rendering, origin, templated)
	for attempt, err := 0, first; err != nil; attempt++ {
		var ok bool
		if rendering, ok = rendering.Without(err.Offset); !ok || attempt == attempts {
			return rendering, first
		}
		err = r.parse(rendering, origin, templated)
	}
	return rendering, nil
}

// parse adds a rendering, and all that it carries, to the documents.
func (r *Reading) parse(rendering template.Rendering, origin Origin, templated bool) *source.SyntaxError {
	d, err := source.Parse(rendering.Text, source.Options{First: !origin.Later, Template: templated, Held: r.nodes})
	if syntax, ok := errors.AsType[*source.SyntaxError](err); ok {
		return syntax
	}
	switch {
	case err != nil:
		r.limit(rendering.Text, err)
	case d.NotJSON != nil && (origin.Route.Static() || origin.json):
		return d.NotJSON
	default:
		r.nodes += d.Nodes()
		r.Documents = append(r.Documents, Document{d, origin, rendering.Definition})
		r.search(d.Root(), nil, origin)
	}
	return nil
}

type failure struct {
	template.Rendering
	err *source.SyntaxError
}

// worthReporting picks a failure that leaves something unchecked. Two branches
// may fail to parse together although each is checked in another rendering.
func worthReporting(failed []failure, parsed []template.Rendering) (failure, bool) {
	if len(failed) == 0 {
		return failure{}, false
	}
	checked, whole := map[text.Address]bool{}, false
	for _, rendering := range parsed {
		whole = whole || !rendering.Definition
		for place := range mentions(rendering.Text) {
			checked[place] = true
		}
	}
	for _, f := range failed {
		if !whole && !f.Definition {
			return f, true
		}
		for place := range mentions(f.Text) {
			if !checked[place] {
				return f, true
			}
		}
	}
	return failure{}, false
}

// mentions yields each place at which t says "priority".
func mentions(t *text.Text) iter.Seq[text.Address] {
	return func(yield func(text.Address) bool) {
		for at := 0; ; at++ {
			i := bytes.Index(t.Bytes[at:], []byte("riority"))
			if at += i; i < 0 || !yield(t.Address(at)) {
				return
			}
		}
	}
}
