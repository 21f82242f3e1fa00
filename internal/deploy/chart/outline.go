package chart

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"text/template/parse"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// An outline is what a scan of a chart's templates tells.
type outline struct {
	// helpers are the named templates that mention a class, or call one that does.
	helpers map[string]*template
	// spelledOut has the class values that templates read in so many words, as in
	// ".Values.web.priorityClassName".
	spelledOut map[mention]bool
}

// A mention is a chain of fields in a template of the chart in dir.
type mention struct{ dir, chain string }

// spellsOut reports whether a template of the chart in dir reads a value in so many words.
func (o *outline) spellsOut(dir string, p keyPath) bool {
	return o.spelledOut[mention{dir, "." + valuesField + "." + p.String()}]
}

var errNesting = errors.New("the subcharts are nested too deeply")

func (c *Chart) readOutline() (*outline, error) {
	o := &outline{spelledOut: map[mention]bool{}}
	definers, err := c.scan(o, ".", 0)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(definers, func(f *file) bool { return speaksOfClass(f.data) }) {
		o.helpers, err = c.parseHelpers(definers)
	}
	return o, err
}

// scan adds the chart in dir and its subcharts to an outline. It returns their files that
// have defines, with a chart's after those of its subcharts.
func (c *Chart) scan(o *outline, dir string, depth int) (definers []*file, err error) {
	if depth > maxDepth {
		return nil, errNesting
	}
	subcharts, _, err := c.subchartsOf(dir)
	if err != nil {
		return nil, err
	}
	for _, subchart := range subcharts {
		below, err := c.scan(o, subchart, depth+1)
		if err != nil {
			return nil, err
		}
		definers = append(definers, below...)
	}
	files, err := c.templatesOf(dir)
	for _, f := range files {
		for offset := range classMentions(f.data) {
			o.spelledOut[mention{dir, chainAround(f.data, offset)}] = true
		}
		if hasDefine(f.data) {
			definers = append(definers, f)
		}
	}
	return definers, err
}

// hasDefine reports whether data has a tag that defines a template. The word alone is
// common in the descriptions of a schema, which may be long.
func hasDefine(data []byte) bool {
	const keyword = "define"
	for text.Has(data, keyword) {
		before, after, _ := bytes.Cut(data, []byte(keyword))
		if bytes.HasSuffix(bytes.TrimRight(before, whiteSpace+"-"), []byte("{{")) {
			return true
		}
		data = after
	}
	return false
}

// chainAround returns the chain of fields that holds an offset.
func chainAround(data []byte, offset int) string {
	const (
		longest = 200
		inChain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."
	)
	before := data[max(0, offset-longest):offset]
	after := data[offset:min(len(data), offset+longest)]
	start := offset - len(before) + len(bytes.TrimRight(before, inChain))
	end := offset + len(after) - len(bytes.TrimLeft(after, inChain))
	return string(data[start:end])
}

func (c *Chart) parseHelpers(files []*file) (map[string]*template, error) {
	defined := map[string]*template{}
	ambiguous := map[string]bool{}
	for _, f := range files {
		templates, err := c.parse(f)
		if err != nil {
			return nil, err
		}
		for name, t := range templates {
			if t.isBody() {
				continue
			}
			if earlier, ok := defined[name]; ok && earlier.Root.String() != t.Root.String() {
				ambiguous[name] = true
			}
			defined[name] = t
		}
	}
	maps.DeleteFunc(defined, func(name string, _ *template) bool { return ambiguous[name] })
	return aboutClasses(defined), nil
}

// aboutClasses returns the templates that mention a class, or call one that does.
func aboutClasses(templates map[string]*template) map[string]*template {
	callers := map[string][]string{}
	var pending []string
	for name, t := range templates {
		for n := range descendants(t.Root) {
			if callee, ok := calleeOf(n); ok {
				callers[callee] = append(callers[callee], name)
			}
			if mentionsClass(n) {
				pending = append(pending, name)
			}
		}
	}
	kept := map[string]*template{}
	for len(pending) > 0 {
		name := pending[0]
		pending = pending[1:]
		if kept[name] == nil {
			kept[name] = templates[name]
			pending = append(pending, callers[name]...)
		}
	}
	return kept
}

// mentionsClass reports whether a node itself, without those below it, mentions a class.
func mentionsClass(n parse.Node) bool {
	switch n := n.(type) {
	case *parse.TextNode:
		return speaksOfClass(n.Text)
	case *parse.FieldNode:
		return slices.ContainsFunc(n.Ident, k8s.MayNameClass)
	case *parse.VariableNode:
		return slices.ContainsFunc(n.Ident, k8s.MayNameClass)
	case *parse.ChainNode:
		return slices.ContainsFunc(n.Field, k8s.MayNameClass)
	default:
		return false
	}
}

// mayCallHelper reports whether data has the name of a helper in quotes.
func (o *outline) mayCallHelper(data []byte) bool {
	if len(o.helpers) == 0 {
		return false
	}
	for quoted := range bytes.SplitSeq(data, []byte(`"`)) {
		if o.helpers[string(quoted)] != nil {
			return true
		}
	}
	return false
}
