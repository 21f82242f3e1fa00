package fix_test

import (
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// This file generates a faulty manifest together with the text that fixing it
// must give. It shares no code with the fixer: both texts are printed from one
// tree, whose nodes say in which of the two they stand.

const (
	nodeCritical = "system-node-critical"
	nodeNumber   = "2000001000"
)

// A version is the text before the fix or the text after it.
type version int

const (
	before version = iota + 1
	after
)

// A node is an entry of a mapping, an item of a list, or a line that is neither.
type node struct {
	only     version // 0 if it stands in both
	line     string  // a comment, a tag or a space, on a line of its own
	key      string
	value    string // as it is written; for a collection, its anchor
	comment  string
	children []node
	list     bool
}

// in returns n as it stands in only one version.
func (n node) in(v version) node {
	n.only = v
	return n
}

// A dialect is the tags of a template language.
type dialect struct{ value, open, otherwise, end, comment string }

var (
	goDialect  = dialect{"{{ .Value }}", "{{- if .On }}", "{{- else }}", "{{- end }}", "{{/* a remark */}}"}
	goTrimming = dialect{"{{ .Value }}", "{{ if .On -}}", "{{ else -}}", "{{ end -}}", "{{/* a remark */ -}}"}
	dialects   = []dialect{
		{},
		goDialect,
		goTrimming,
		// The tags are indented, so each has the marks that keep that from shifting a line.
		{"{{ value | default(1) }}", "{%+ if on +%}", "{%+ else +%}", "{%+ endif +%}", "{#+ a remark +#}"},
		{"${value}", "%{~ if on ~}", "%{~ else ~}", "%{~ endif ~}", ""},
		{"<%= @value %>", "<%- if @on -%>", "<%- else -%>", "<%- end -%>", "<%# a remark %>"},
		{value: "$VALUE"},
		{value: "$(VALUE)"},
		{value: "__VALUE__"},
		{value: "{VALUE}"},
	}
)

// A style is how a document is laid out.
type style struct {
	keyQuote, quote string
	colon, comma    string
	indent, dash    string // dash is the indentation of a list under its key
	flowFrom        int    // the depth from which collections are in braces
	oneLine         bool   // such a collection is on one line
	json            bool
	dialect         dialect
}

func drawStyle(t *rapid.T) style {
	s := style{
		colon: ": ", comma: ", ", oneLine: rapid.Bool().Draw(t, "one line"),
		indent:  pick(t, "indent", "  ", "    ", " ", "   "),
		dialect: pick(t, "dialect", dialects...),
	}
	s.json = rapid.IntRange(0, 2).Draw(t, "json") == 2
	if !s.json {
		s.keyQuote = pick(t, "key quote", "", "", "'", `"`)
		s.quote = pick(t, "quote", "", "'", `"`)
		s.dash = pick(t, "dash", "", s.indent)
		s.flowFrom = pick(t, "flow from", 99, 99, 99, 1, 2)
		return s
	}
	s.keyQuote = `"`
	s.quote = `"`
	s.indent = pick(t, "JSON indent", s.indent, "\t")
	if rapid.Bool().Draw(t, "minified") {
		s.colon = ":"
		s.comma = ","
	}
	return s
}

func pick[T any](t *rapid.T, label string, choices ...T) T {
	return choices[rapid.IntRange(0, len(choices)-1).Draw(t, label)]
}

// print returns a collection whose own key stands at the margin.
func (s style) print(n node, v version, margin string, depth int) string {
	children := slices.DeleteFunc(slices.Clone(n.children), func(c node) bool { return c.only != 0 && c.only != v })
	flow := depth >= s.flowFrom
	inner := margin + s.indent
	if n.list && !flow {
		inner = margin + s.dash
	} else if depth == 0 && !flow {
		inner = ""
	}
	var lines []string
	for i, c := range children {
		text := c.line
		if text == "" {
			text = s.member(c, v, inner, depth)
			if flow && !s.oneLine && slices.ContainsFunc(children[i+1:], func(c node) bool { return c.line == "" }) {
				text += ","
			}
		}
		lines = append(lines, text+c.comment)
	}
	brackets := map[bool]string{false: "{}", true: "[]"}[n.list]
	switch {
	case !flow:
		return "\n" + inner + strings.Join(lines, "\n"+inner)
	case s.oneLine:
		return brackets[:1] + strings.Join(lines, s.comma) + brackets[1:]
	default:
		return brackets[:1] + "\n" + inner + strings.Join(lines, "\n"+inner) + "\n" + margin + brackets[1:]
	}
}

func (s style) member(n node, v version, margin string, depth int) string {
	key := s.keyQuote + n.key + s.keyQuote + s.colon
	switch {
	case n.children == nil:
		return strings.TrimRight(key+n.value, " ")
	case n.key != "" && depth+1 >= s.flowFrom:
		return key + strings.TrimLeft(n.value+" ", " ") + s.print(n, v, margin, depth+1)
	case n.key != "":
		return strings.TrimRight(key+n.value, " ") + s.print(n, v, margin, depth+1)
	case depth >= s.flowFrom:
		return s.print(n, v, margin, depth+1)
	default: // an item's first key follows its dash
		item := s
		item.indent = "  "
		return "- " + strings.TrimLeft(item.print(n, v, margin, depth+1), " \n")
	}
}

// A manifest is a pod under construction.
type manifest struct {
	style
	t *rapid.T
	// strays are the misplaced fields, by the mapping that they are in.
	strays map[string][]node
}

// drawManifest returns a static pod in both versions.
func drawManifest(t *rapid.T, s style) (faulty, fixed string) {
	m := manifest{s, t, map[string][]node{}}
	spec := m.spec()
	name := m.str("name", "café-1")
	if s.dialect.value != "" {
		name.value = `"etcd-` + s.dialect.value + `"`
	}
	labels := node{key: "labels", children: []node{m.str("tier", "control-plane")}}
	if !s.json && rapid.Bool().Draw(t, "anchor") {
		labels.value = "&labels"
		spec = append(spec, node{key: "nodeSelector", value: "*labels"})
	}
	root := node{children: slices.Concat(
		[]node{m.str("apiVersion", "v1"), m.str("kind", "Pod")},
		m.strays["root"],
		[]node{{key: "metadata", children: m.shuffle(m.strays["metadata"], []node{name}, []node{labels})}},
		[]node{{key: "spec", children: spec}},
	)}
	text := func(v version) string { return strings.TrimPrefix(s.print(root, v, "", 0), "\n") + "\n" }
	return text(before), text(after)
}

func (m manifest) str(key, value string) node {
	return node{key: key, value: m.quote + value + m.quote}
}

// lines reports whether the entries at a depth have a line each.
func (m manifest) lines(depth int) bool { return depth < m.flowFrom || !m.oneLine }

// remark may return a comment for the end of a line at a depth.
func (m manifest) remark(depth int) string {
	if m.json || !m.lines(depth) {
		return ""
	}
	return pick(m.t, "comment", "", " # why", "   # priority: 7, {é}")
}

// shuffle joins groups of nodes in any order.
func (m manifest) shuffle(groups ...[]node) []node {
	var all []node
	for _, i := range rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6}[:len(groups)]).Draw(m.t, "order") {
		all = append(all, groups[i]...)
	}
	return all
}

// spec returns the entries of a pod spec, with any fault in its class and any
// fault in its number.
func (m manifest) spec() []node {
	var first []node
	class, added := m.field(m.str("priorityClassName", nodeCritical), []string{"priorityClass", "priority_class_name"},
		m.str("", "system-cluster-critical").value, m.str("", "System_Node_Critical").value, m.str("", "system-node-critcal").value)
	number, following := m.field(node{key: "priority", value: nodeNumber}, []string{"Priority", "priorty"},
		"2000000000", `"`+nodeNumber+`"`)
	// A new class goes first, and a new number right after the class.
	if added != nil {
		first = slices.Concat(added, following)
	} else {
		class = slices.Insert(class, slices.IndexFunc(class, func(n node) bool { return n.only != before })+1, following...)
	}
	other := []node{{key: "hostNetwork", value: "true", comment: m.remark(1)}}
	if d := m.dialect; (d.value != "" && d.value[0] != '{') || d.open != "" {
		other = append(other, node{key: "activeDeadlineSeconds", value: d.value})
	}
	var aside []node
	if m.lines(1) {
		aside = slices.DeleteFunc([]node{{line: pick(m.t, "aside", " ", m.dialect.comment, strings.TrimSpace(m.remark(1)))}},
			func(n node) bool { return n.line == "" })
	}
	container := node{children: m.shuffle(m.strays["container"], []node{m.str("name", "etcd")}, []node{m.str("image", "etcd")})}
	containers := []node{{key: "containers", list: true, children: []node{container}}}
	if d := m.dialect; d.open != "" && m.lines(1) && rapid.Bool().Draw(m.t, "conditional") {
		other = slices.Concat([]node{{line: d.open}}, other, []node{{line: d.otherwise}, {key: "hostPID", value: "true"}, {line: d.end}})
		if added == nil && number == nil && len(m.strays) == 0 {
			class = slices.Concat([]node{{line: d.open}}, class, []node{{line: d.end}})
		}
		if m.flowFrom <= 1 { // the last entry has no comma, so it cannot be in a branch
			return slices.Concat(first, m.shuffle(class, number, other, aside), containers)
		}
	}
	return slices.Concat(first, m.shuffle(class, number, other, aside, containers))
}

// field draws a fault for a field. It returns the nodes that stand where the field
// is written, or else the node that the fix has to add.
func (m manifest) field(right node, typos []string, wrongValues ...string) (written, added []node) {
	bare := right
	right.comment = m.remark(1)
	wrong := right.in(before)
	switch pick(m.t, right.key, "missing", "right", "misspelled", "wrong", "empty", "repeated", "misplaced") {
	case "right":
		return []node{right}, nil
	case "misspelled":
		wrong.key = pick(m.t, "typo", typos...)
	case "wrong":
		wrong.value = pick(m.t, "value", wrongValues...)
	case "empty":
		wrong.value = "null"
		right.value = m.fresh(right).value
		if m.flowFrom > 1 {
			wrong.value = pick(m.t, "null", "", "~", "null")
		}
	case "repeated":
		bare.key = pick(m.t, "second key", bare.key, typos[0])
		return []node{right, bare.in(before)}, nil
	case "misplaced":
		if mapping := pick(m.t, "mapping", "metadata", "container", "root"); mapping == "container" || m.flowFrom <= 1 {
			m.strays[mapping], right = append(m.strays[mapping], bare.in(before)), bare
		} else {
			m.strays[mapping] = append(m.strays[mapping], wrong) // its comment moves with it
		}
		return nil, []node{right.in(after)}
	default:
		return nil, []node{m.fresh(bare).in(after)}
	}
	return []node{wrong, right.in(after)}, nil
}

// fresh returns n with its value as the fixer writes a new one: in quotes only
// among keys in double quotes.
func (m manifest) fresh(n node) node {
	n.value = strings.Trim(n.value, `"'`)
	if m.keyQuote == `"` && n.value == nodeCritical {
		n.value = `"` + n.value + `"`
	}
	return n
}
