package carrier

import (
	"bytes"
	"errors"
	"iter"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/template"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A documentReader reads the renderings of one document.
type documentReader struct {
	*Reading
	origin    Origin
	templated bool // the text is surely no manifest until something has filled it in

	parsed []template.Rendering
	failed []failure
}

// A failure is a rendering that does not parse.
type failure struct {
	template.Rendering
	err *source.SyntaxError
}

// document reads one document, in each of its renderings if it is a template.
func (r *Reading) document(whole *text.Text, origin Origin) {
	if skim.Describes(whole.Bytes) {
		return
	}
	worth, unneeded := r.file.filterFor(origin)(whole.Bytes)
	if !worth && !origin.mayBePatch() {
		if origin.Embedded() {
			r.passOver(whole)
		}
		return
	}
	if origin.mayBeStaticWithoutKind() {
		unneeded = nil // the filter sees no Pod, and would leave out its references to API objects
	}
	t := whole.Without(unneeded)
	d := documentReader{Reading: r, origin: origin}
	d.templated = origin.Conditional || bytes.Contains(t.Bytes, []byte(text.Filler))
	if tp := template.Parse(t); tp != nil {
		d.asTemplate(t, tp)
		d.classDefaults(t, tp)
	} else {
		d.asPlain(t)
	}
	if f, ok := d.worthReporting(); ok {
		d.fault(f)
		if origin.Embedded() {
			r.passOver(whole)
		}
	}
}

func (d *documentReader) asPlain(t *text.Text) {
	plain := template.Rendering{Text: t}
	if err := d.parse(plain, d.options()); err != nil {
		d.failed = []failure{{plain, err}}
	}
}

func (d *documentReader) asTemplate(t *text.Text, tp *template.Template) {
	d.templated = d.templated || tp.Certain
	renderings, complete := tp.Renderings()
	for _, rendering := range renderings {
		d.rendering(rendering)
	}
	if !complete {
		d.note(t, 0, "the template has too many branches to check them all")
	}
	if len(d.parsed) > 0 {
		return
	}
	// What looked like tags may be mere text, so the document is tried as it stands.
	plain := template.Rendering{Text: t}
	options := d.options()
	options.Template = false
	switch err := d.parse(plain, options); {
	case err == nil:
		d.failed = nil
	case !d.templated:
		d.failed = []failure{{plain, err}}
	}
}

// rendering parses a rendering, if need be without a few broken branches that
// have nothing to do with priority.
func (d *documentReader) rendering(whole template.Rendering) {
	const mostLeftOut = 4
	first := d.parse(whole, d.options())
	rendering := whole
	err := first
	for leftOut := 0; err != nil; leftOut++ {
		smaller, ok := rendering.Without(err.Offset)
		if !ok || leftOut == mostLeftOut {
			d.failed = append(d.failed, failure{whole, first})
			return
		}
		rendering = smaller
		err = d.parse(rendering, d.options())
	}
	d.parsed = append(d.parsed, rendering)
}

func (d *documentReader) options() source.Options {
	return source.Options{First: !d.origin.Later, Template: d.templated, Held: d.nodes}
}

// parse adds a rendering, and all that it carries, to the documents.
func (d *documentReader) parse(rendering template.Rendering, options source.Options) *source.SyntaxError {
	parsed, err := source.Parse(rendering.Text, options)
	if syntax, ok := errors.AsType[*source.SyntaxError](err); ok {
		return syntax
	}
	if err != nil {
		d.limit(rendering.Text, err)
		return nil
	}
	if parsed.NotJSON != nil && d.origin.needsStrictJSON() {
		return parsed.NotJSON
	}
	d.nodes += parsed.Nodes()
	d.Documents = append(d.Documents, Document{Document: parsed, Origin: d.origin, Definition: rendering.Definition})
	d.search(parsed.Root(), nil, surroundings{Origin: d.origin})
	return nil
}

// needsStrictJSON reports whether a document that starts with "{" must be JSON.
func (o Origin) needsStrictJSON() bool { return o.Route.Static() || o.extension() == ".json" }

// worthReporting picks a failure that leaves something unchecked. Two branches
// may fail to parse together although each is checked in another rendering.
func (d *documentReader) worthReporting() (failure, bool) {
	if len(d.failed) == 0 {
		return failure{}, false
	}
	checked := map[text.Address]bool{}
	bodyParsed := false // and not only some definitions
	for _, rendering := range d.parsed {
		bodyParsed = bodyParsed || !rendering.Definition
		for address := range mentions(rendering.Text) {
			checked[address] = true
		}
	}
	for _, f := range d.failed {
		if !bodyParsed && !f.Definition {
			return f, true
		}
		for address := range mentions(f.Text) {
			if !checked[address] {
				return f, true
			}
		}
	}
	return failure{}, false
}

// mentions yields the address of each "priority" and "Priority" in t.
func mentions(t *text.Text) iter.Seq[text.Address] {
	return func(yield func(text.Address) bool) {
		word := []byte(k8s.NumberKey[1:])
		for at := 0; ; at += len(word) {
			i := bytes.Index(t.Bytes[at:], word)
			if i < 0 {
				return
			}
			at += i
			if !yield(t.Address(at)) {
				return
			}
		}
	}
}
