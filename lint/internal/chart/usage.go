package chart

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A usage tells which values the templates of a release may read.
type usage struct {
	members  []member
	selected map[string]keyPath // the values that are named, and that may be or hold a class
	released map[string]keyPath // the values of which any part may be read
	// quoted has the strings that mention a class, from which a template may be built.
	quoted []string
	// outOfView names the first template that is given all values and is not there, or is "".
	outOfView string
}

// reads reports whether a template may read the value at a path.
func (u *usage) reads(p keyPath) bool {
	for _, released := range u.released {
		if released.mayLeadTo(p) {
			return true
		}
	}
	for _, selected := range u.selected {
		if p.mayLeadTo(selected) {
			return true
		}
	}
	return slices.ContainsFunc(u.quoted, func(s string) bool { return strings.Contains(s, p.last()) })
}

// A usageTracer follows every branch of every template.
type usageTracer struct {
	*usage
	defined map[string][]*template
	traced  map[*template]map[string]bool // by the identities of the dots that each was given
	stack   []*template
	tplDot  value // all that tpl is given
	usesTpl bool
	budget
}

func (c *Chart) readUsage() (*usage, error) {
	members, err := c.membersOf(".", keyPath{}, value{})
	if err != nil {
		return nil, err
	}
	t := &usageTracer{
		usage:   &usage{members: members, selected: map[string]keyPath{}, released: map[string]keyPath{}},
		defined: map[string][]*template{},
		traced:  map[*template]map[string]bool{},
	}
	templates := map[string][]*template{} // by the directories of their charts
	for _, m := range members {
		if _, done := templates[m.dir]; done || m.dir == "" {
			continue
		}
		files, err := c.templatesOf(m.dir)
		if err != nil {
			return nil, err
		}
		if templates[m.dir], err = t.define(files); err != nil {
			return nil, err
		}
	}
	t.traceMembers(templates)
	if err := t.traceExpanded(c); err != nil {
		return nil, err
	}
	if t.isSpent() {
		return nil, errSteps
	}
	return t.usage, nil
}

// define parses some files, and returns their bodies and defines.
func (t *usageTracer) define(files []*file) ([]*template, error) {
	var all []*template
	for _, f := range files {
		t.earned += len(f.data)
		templates, err := f.parse()
		if err != nil {
			return nil, err
		}
		for _, name := range slices.Sorted(maps.Keys(templates)) {
			t.defined[name] = append(t.defined[name], templates[name])
			all = append(all, templates[name])
		}
	}
	return all, nil
}

func (t *usageTracer) traceMembers(templates map[string][]*template) {
	for _, m := range t.members {
		isRendered := false
		for _, body := range templates[m.dir] {
			if body.isBody() {
				t.trace(body, m.context)
				isRendered = isRendered || !body.file.isPartial()
			}
		}
		// A chart that writes nothing and has no subchart keeps its values for something else.
		isInert := !isRendered && len(m.context.fields["Subcharts"].fields) == 0
		if m.exposed || isInert {
			t.releases(m.context)
		}
	}
	// A define that nothing here calls may be called by a parent chart, or from a value.
	for _, m := range t.members {
		for _, define := range templates[m.dir] {
			if t.traced[define] == nil {
				t.trace(define, m.context)
			}
		}
	}
}

// traceExpanded traces the text that tpl may be given: the strings among the values, and
// the charts' other files.
func (t *usageTracer) traceExpanded(c *Chart) error {
	if !t.usesTpl {
		return nil
	}
	for _, m := range t.members {
		if m.dir == "" {
			continue
		}
		files, err := c.expandable(m.dir)
		if err != nil {
			return err
		}
		for _, f := range files {
			templates, _ := t.define([]*file{f}) // text that does not parse is for some other program
			for _, expanded := range templates {
				t.trace(expanded, t.tplDot)
			}
		}
	}
	return nil
}

// expandable returns the texts of the chart in dir, outside its templates, that hold tags.
func (c *Chart) expandable(dir string) ([]*file, error) {
	valuesFile := path.Join(dir, ValuesFile)
	others := []string{path.Join(dir, TemplatesDir), path.Join(dir, SubchartsDir), valuesFile}
	// The template of a README is for a documentation tool.
	isData := func(name string) bool {
		return !slices.Contains(others, name) && !strings.Contains(path.Base(name), ".md")
	}
	files, err := c.filesUnder(dir, isData)
	if err != nil {
		return nil, err
	}
	values, err := c.readYAML(valuesFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	files = appendStrings(files, values, valuesFile)
	return slices.DeleteFunc(files, func(f *file) bool { return !text.Has(f.data, "{{") }), nil
}

// appendStrings adds each string under n as a file of the given name.
func appendStrings(files []*file, n source.Node, name string) []*file {
	switch {
	case n.IsAlias():
	case n.IsMapping():
		for _, entry := range n.Written() {
			files = appendStrings(files, entry.Key, name)
			files = appendStrings(files, entry.Value, name)
		}
	case n.IsList():
		for _, item := range n.Items() {
			files = appendStrings(files, item, name)
		}
	case strings.Contains(n.Value(), "{{"):
		files = append(files, &file{name: name, data: []byte(n.Value())})
	}
	return files
}

func (t *usageTracer) trace(tp *template, dot value) {
	if slices.Contains(t.stack, tp) || len(t.stack) > maxDepth {
		t.releases(dot)
		return
	}
	if t.traced[tp] == nil {
		t.traced[tp] = map[string]bool{}
		t.noteQuoted(tp)
	}
	identity := dot.identity()
	if t.traced[tp][identity] {
		return
	}
	t.traced[tp][identity] = true
	t.spend(callSteps)
	t.stack = append(t.stack, tp)
	t.list(tp.Root, newScope(t, dot))
	t.stack = t.stack[:len(t.stack)-1]
}

// noteQuoted records the strings that have both a tag and a class in them.
func (t *usageTracer) noteQuoted(tp *template) {
	for n := range descendants(tp.Root) {
		if s, ok := n.(*parse.StringNode); ok && speaksOfClass([]byte(s.Text)) && strings.ContainsAny(s.Text, "{}%") {
			t.quoted = append(t.quoted, s.Text)
		}
	}
}

func (t *usageTracer) list(list *parse.ListNode, s *scope) {
	for _, n := range nodesOf(list) {
		if !t.spend(1) {
			return
		}
		t.node(n, s)
	}
}

func (t *usageTracer) node(n parse.Node, s *scope) {
	if branch, ok := branchOf(n); ok {
		_, body, otherwise := s.enter(branch)
		t.list(branch.List, body)
		t.list(branch.ElseList, otherwise)
		return
	}
	switch n := n.(type) {
	case *parse.ActionNode:
		result := s.pipeline(n.Pipe)
		s.bind(n.Pipe, result)
		if len(n.Pipe.Decl) == 0 {
			t.releases(result)
		}
	case *parse.TemplateNode:
		t.calls(n.Name, s.pipeline(n.Pipe), n)
	}
}

func (t *usageTracer) selects(from value, keys []string, _ parse.Node) {
	for _, key := range keys {
		from = from.get(key)
		if key != anyKey && !isClassKey(key) {
			continue
		}
		for _, p := range from.paths {
			t.selected[p.identity()] = p
		}
	}
}

func (t *usageTracer) releases(v value) {
	for _, p := range v.paths {
		t.released[p.identity()] = p
	}
	for _, field := range v.fields {
		t.releases(field)
	}
}

func (t *usageTracer) calls(name string, dot value, _ parse.Node) value {
	callees := t.defined[name]
	if _, inChart, isPath := strings.Cut(name, "/"); isPath && len(callees) == 0 {
		callees = t.defined[inChart] // a file goes by its chart's name and its path
	}
	for _, callee := range callees {
		t.trace(callee, dot)
	}
	if len(callees) == 0 {
		t.releases(dot)
		if dot.isContext() {
			t.outOfView = cmp.Or(t.outOfView, fmt.Sprintf("the template %q", name))
		}
	}
	return opaque
}

func (t *usageTracer) expands(dot value) {
	t.usesTpl = true
	t.tplDot = either(t.tplDot, dot)
}
