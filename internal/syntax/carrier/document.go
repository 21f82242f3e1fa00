package carrier

import (
	"bytes"
	"errors"
	"strings"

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

// document reads a document that lies in a payload, if it matters.
func (r *Reading) document(t *text.Text, origin Origin) {
	found := r.file.Shortcuts.Scan(t.Bytes)
	if origin.matters(found.Signs, r.file.Shortcuts) {
		r.parseDocument(t, origin, found)
	} else {
		r.passOver(t)
	}
}

// parseDocument reads one document, in each of its renderings if it is a template.
func (r *Reading) parseDocument(whole *text.Text, origin Origin, found skim.Found) {
	var unneeded []text.Span
	// The scan sees no Pod in such a document, and would leave out its references to API objects.
	if !origin.mayBeStaticWithoutKind() {
		unneeded = r.file.Shortcuts.Bulk(whole.Bytes, found, origin.List != "" && !origin.Embedded())
	}
	t := whole.Without(unneeded)
	d := r.readAs(t, origin)
	f, failed := d.worthReporting()
	if !failed {
		return
	}
	if unmarked := template.WithoutMarkers(t); unmarked != nil && len(d.parsed) == 0 {
		if _, failsToo := r.readAs(unmarked, origin).worthReporting(); !failsToo {
			return
		}
	}
	d.fault(f)
	if origin.Embedded() {
		r.passOver(whole)
	}
}

// readAs adds the documents that t gives, as a template or as plain text.
func (r *Reading) readAs(t *text.Text, origin Origin) *documentReader {
	d := &documentReader{Reading: r, origin: origin}
	d.templated = origin.Conditional || bytes.Contains(t.Bytes, []byte(text.Filler))
	if tp := template.Parse(t); tp != nil {
		d.asTemplate(t, tp)
		d.classDefaults(t, tp)
	} else {
		d.asPlain(t)
	}
	return d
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
	if tp.MayLieInScalars() {
		if plain := source.ParseIfValid(t, d.nodes); plain != nil && hidesKeys(plain.Root(), renderings) {
			d.add(plain, template.Rendering{Text: t})
			return
		}
	}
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
	return source.Options{First: !d.origin.Later && !d.origin.marked, Template: d.templated, Held: d.nodes}
}

// parse adds a rendering to the documents, if it parses.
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
	d.add(parsed, rendering)
	return nil
}

// add adds a parsed rendering, and all that it carries, to the documents.
func (d *documentReader) add(parsed *source.Document, rendering template.Rendering) {
	d.nodes += parsed.Nodes()
	origin := d.origin
	origin.InDefinition = origin.InDefinition || rendering.Definition
	d.Documents = append(d.Documents, Document{Document: parsed, Origin: origin, Definition: rendering.Definition})
	if !rendering.Definition {
		d.noteWrongKind(parsed)
	}
	d.search(parsed.Root(), nil, surroundings{Origin: origin})
}

// hidesKeys reports whether a key that starts a line of valid YAML is lost or moved in its renderings.
// The tags are then another program's text inside its scalars, as Alertmanager's are.
func hidesKeys(root source.Node, renderings []template.Rendering) bool {
	columns := map[text.Address]int{}
	for _, rendering := range renderings {
		for line, content := range text.Lines(rendering.Text.Bytes, 0) {
			if !rendering.Definition && !text.Blank(content) {
				column := text.SkipSpace(content, 0)
				columns[rendering.Text.Address(line.Start+column)] = column
			}
		}
	}
	for key := range root.Keys() {
		data := key.Document().Text.Bytes
		column, found := columns[key.Address()]
		mayBeTag := strings.IndexAny(key.Value(), "<$_") == 0
		if !mayBeTag && text.StartsLine(data, key.Start()) && (!found || column != key.Start()-text.LineStart(data, key.Start())) {
			return true
		}
	}
	return false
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
		for at := range k8s.Mentions(rendering.Text.Bytes) {
			checked[rendering.Text.Address(at)] = true
		}
	}
	for _, f := range d.failed {
		if !bodyParsed && !f.Definition {
			return f, true
		}
		for at := range k8s.Mentions(f.Text.Bytes) {
			if !checked[f.Text.Address(at)] {
				return f, true
			}
		}
	}
	return failure{}, false
}
