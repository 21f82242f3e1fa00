package chart

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// A usageTracer follows every branch of every template.
type usageTracer struct {
	*usage
	chart   *Chart
	defined map[string][]*template
	traced  map[*template]map[string]bool // by the identities of the dots that each was given
	stack   []*template
	tplDot  value // all that tpl is given
	usesTpl bool
	budget
}

// define parses some files, and returns their bodies and defines.
func (t *usageTracer) define(files []*file) ([]*template, error) {
	var all []*template
	for _, f := range files {
		t.earned += len(f.data)
		templates, err := t.chart.parse(f)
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
		isInert := !isRendered && len(m.context.fields[subchartsField].fields) == 0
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
		if result, prints := s.action(n); prints {
			t.releases(result)
		}
	case *parse.TemplateNode:
		t.calls(n.Name, s.pipeline(n.Pipe), n)
	}
}

func (t *usageTracer) selects(from value, keys []string, _ parse.Node) {
	for _, key := range keys {
		from = from.get(key)
		if key != anyKey && !k8s.MayNameClass(key) {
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
