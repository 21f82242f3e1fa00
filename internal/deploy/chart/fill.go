package chart

import (
	"go/token"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"text/template/parse"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
)

// A Part is a chart or a subchart as one release has it.
type Part struct {
	Dir string
	// IsOff is set if a dependency's condition leaves it out.
	IsOff bool

	at      keyPath
	release *release
	// variables are those of one of its [Chart.Rounds], among them ".", and source names the values that they come from.
	variables summary.Variables
	source    string
}

// A release is the values of all its parts, of which the first to have a key wins.
type release struct{ layers []valuesAt }

type valuesAt struct {
	at     keyPath
	values summary.Value
}

// Parts returns those that are in view, given the values that a user sets. The last of those wins.
func (c *Chart) Parts(given []summary.Value) (parts []Part) {
	members, _ := c.members() // a chart that cannot be read has none
	r := &release{}
	for _, values := range slices.Backward(given) {
		r.layers = append(r.layers, valuesAt{values: values})
	}
	for _, m := range members {
		if m.dir != "" {
			values, _ := c.values(path.Join(m.dir, ValuesFile)) // without them, nothing is filled in
			r.layers = append(r.layers, valuesAt{m.values, values.Root})
		}
	}
	var off []keyPath
	for _, m := range members {
		i := slices.IndexFunc(m.conditions, func(p keyPath) bool { return r.get(p).Text == "true" || r.get(p).Text == "false" })
		if i >= 0 && r.get(m.conditions[i]).Text == "false" {
			off = append(off, m.values)
		}
		if m.dir != "" {
			isOff := slices.ContainsFunc(off, func(p keyPath) bool { return p.mayLeadTo(m.values) })
			parts = append(parts, Part{Dir: m.dir, IsOff: isOff, at: m.values, release: r})
		}
	}
	return parts
}

func (r *release) get(p keyPath) (value summary.Value) {
	for _, layer := range r.layers {
		if len(layer.at) <= len(p) && slices.Equal(layer.at, p[:len(layer.at)]) {
			value = over(value, layer.values.Get(p[len(layer.at):]...), deepestMerge)
		}
	}
	return value
}

// deepestMerge bounds the levels of two mappings that are merged, since aliases can make a value huge.
const deepestMerge = 3

// over returns one value on top of another. As in Helm, mappings are merged, and anything else replaces.
func over(top, below summary.Value, depth int) summary.Value {
	if !top.Exists {
		return below
	}
	if top.Fields == nil || len(below.Fields) == 0 || depth == 0 {
		return top
	}
	merged := summary.Value{Exists: true, Fields: maps.Clone(below.Fields)}
	for key, field := range top.Fields {
		merged.Fields[key] = over(field, below.Fields[key], depth-1)
	}
	return merged
}

// Words returns the strings in the release's values.
func (p Part) Words() (words []string) {
	for _, layer := range p.release.layers {
		words = append(words, layer.values.Words()...)
	}
	return words
}

// value returns one of the part's values. The global ones of a chart win over those of its subcharts.
func (p Part) value(keys []string) summary.Value {
	for depth := 0; depth < len(p.at) && keys[0] == globalKey; depth++ {
		if value := p.release.get(slices.Concat(p.at[:depth], keys)); value.Exists {
			return value
		}
	}
	return p.release.get(slices.Concat(p.at, keys))
}

// Fill is an [object.Filler]. It works out the actions that are one value through default, int, quote and the like.
func (p Part) Fill(written string) (rendered, from string, ok bool) {
	tree := parse.New("")
	tree.Mode = parse.SkipFuncCheck
	declared := slices.DeleteFunc(slices.Collect(maps.Keys(p.variables)), func(name string) bool { return name == "." })
	for _, name := range declared {
		written = "{{" + name + " := 0}}" + written
	}
	if _, err := tree.Parse(written, "", "", map[string]*parse.Tree{}); err != nil {
		return "", "", false
	}
	tree.Root.Nodes = tree.Root.Nodes[len(declared):]
	f := filler{Part: p, isKnown: true, from: "a default"}
	for _, node := range tree.Root.Nodes {
		switch node := node.(type) {
		case *parse.TextNode:
			rendered += string(node.Text)
		case *parse.ActionNode:
			result := f.evaluate(node.Pipe)
			f.isKnown = f.isKnown && result.Exists && result.Fields == nil && result.Items == nil
			rendered += result.Text
		default:
			return "", "", false
		}
	}
	if len(tree.Root.Nodes) == 1 && (k8s.NamesClass(keyPath(strings.Split(f.from, ".")).last()) || f.isDefault) {
		f.from = object.JudgedAtSource
	}
	return rendered, f.from, f.isKnown
}

type filler struct {
	Part
	from               string
	isKnown, isDefault bool
}

func (f *filler) evaluate(node parse.Node) (result summary.Value) {
	literal := func(text string) summary.Value {
		return summary.Value{Exists: true, Text: text, IsZero: text == "" || text == "0" || text == "false"}
	}
	var keys []string
	switch node := node.(type) {
	case *parse.PipeNode:
		var piped []summary.Value
		for _, command := range node.Cmds {
			result = f.command(command, piped)
			piped = []summary.Value{result}
		}
		f.isKnown = f.isKnown && len(node.Decl) == 0
		return result
	case *parse.StringNode:
		return literal(node.Text)
	case *parse.NumberNode, *parse.BoolNode:
		return literal(node.String())
	case *parse.DotNode:
		keys = []string{"."}
	case *parse.FieldNode:
		keys = slices.Concat([]string{"."}, node.Ident)
	case *parse.VariableNode:
		keys = node.Ident
	}
	switch {
	case len(keys) > 2 && (keys[0] == "." || keys[0] == "$") && keys[1] == valuesField:
		f.from = strings.Join(keys[2:], ".")
		result = f.value(keys[2:])
	case len(keys) > 0 && f.variables[keys[0]].Exists && (len(keys) == 1 || !token.IsExported(keys[1])): // as Helm's own objects are
		f.from = strings.Join(slices.Concat([]string{f.source}, keys[1:]), ".")
		result = f.variables[keys[0]].Get(keys[1:]...)
	default:
		f.isKnown = false
	}
	f.isKnown = f.isKnown && !strings.Contains(result.Text, "{{") && !strings.Contains(result.Text, "${")
	return result
}

func (f *filler) command(command *parse.CommandNode, piped []summary.Value) summary.Value {
	function, isCall := command.Args[0].(*parse.IdentifierNode)
	if !isCall {
		return f.evaluate(command.Args[0])
	}
	var arguments []summary.Value
	for _, argument := range command.Args[1:] {
		arguments = append(arguments, f.evaluate(argument))
	}
	arguments = append(arguments, piped...)
	if len(arguments) == 0 {
		f.isKnown = false
		return summary.Value{}
	}
	last := arguments[len(arguments)-1]
	switch function.Ident {
	case "default":
		if isFalse(last) {
			f.isDefault = true
			return arguments[0]
		}
	case "quote", "squote":
		last.Text = strconv.Quote(last.Text)
	case "int", "int64":
		number, err := strconv.ParseFloat(last.Text, 64)
		f.isKnown = f.isKnown && err == nil
		last.Text = strconv.FormatInt(int64(number), 10)
	case "not":
		return summary.Value{Exists: true, Text: strconv.FormatBool(isFalse(last)), IsZero: !isFalse(last)}
	case "and", "or":
		if i := slices.IndexFunc(arguments, func(v summary.Value) bool { return isFalse(v) == (function.Ident == "and") }); i >= 0 {
			return arguments[i]
		}
	case "required", "toString", "trim":
	default:
		f.isKnown = false
	}
	return last
}

func isFalse(v summary.Value) bool { return !v.Exists || v.IsZero }
