package e2e

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	classKey   = "priorityClassName"
	numberKey  = "priority"
	policyKey  = "preemptionPolicy"
	valueKey   = "value"
	defaultKey = "globalDefault"

	preemptLower = "PreemptLowerPriority"
	never        = "Never"
)

// A syntax is a way to write a manifest, or a set of them.
type syntax int

const (
	blockYAML syntax = 1 << iota
	flowYAML
	plainJSON

	anyYAML   = blockYAML | flowYAML
	anySyntax = anyYAML | plainJSON
)

var syntaxes = []syntax{blockYAML, flowYAML, plainJSON}

// A node is a key with a scalar or a mapping. Its text is written as it stands,
// so a tree can hold what no encoder would produce.
type node struct {
	key    string
	text   string  // the scalar
	fields []*node // the mapping
	listed bool    // the mapping is the only item of a list
}

func scalar(key, text string) *node             { return &node{key: key, text: text} }
func mapping(key string, fields ...*node) *node { return &node{key: key, fields: fields} }

func (n *node) prepend(f *node) { n.fields = slices.Insert(n.fields, 0, f) }
func (n *node) append(f *node)  { n.fields = append(n.fields, f) }

// get returns the first field that has a key, or nil.
func (n *node) get(key string) *node {
	if i := slices.IndexFunc(n.fields, func(f *node) bool { return f.key == key }); i >= 0 {
		return n.fields[i]
	}
	return nil
}

// block writes the node's fields in YAML's block style.
func (n *node) block(indent string) (text string) {
	for i, f := range n.fields {
		lead := indent
		if n.listed && i == 0 {
			lead = indent[2:] + "- "
		}
		line := f.key + ": " + strings.ReplaceAll(f.text, "\n", "\n  "+indent)
		text += lead + strings.TrimSuffix(line, " ") + "\n" + f.block(indent+"  ")
	}
	return text
}

// braced writes the node's value in braces, with each key between two quotes.
func (n *node) braced(indent, quote string) string {
	if n.fields == nil {
		return n.text
	}
	var lines []string
	for _, f := range n.fields {
		lines = append(lines, indent+"  "+quote+f.key+quote+": "+f.braced(indent+"  ", quote))
	}
	text := "{\n" + strings.Join(lines, ",\n") + "\n" + indent + "}"
	if n.listed {
		return "[" + text + "]"
	}
	return text
}

// A class is a PriorityClass as the tests mean it and as the API server returns it.
type class struct {
	Name    string `json:"-"`
	Value   int32  `json:"value"`
	Policy  string `json:"preemptionPolicy"`
	Default bool   `json:"globalDefault"`
}

var systemClasses = []class{
	{Name: nodeCritical, Value: nodeCriticalValue, Policy: preemptLower},
	{Name: clusterCritical, Value: clusterCriticalValue, Policy: preemptLower},
}

// A draft is a Pod or a PriorityClass that starts sound and is then twisted.
type draft struct {
	syntax    syntax
	id        string // names its file
	name      string
	namespace string // of a Pod
	class     class  // the class that it names or defines
	root      *node
	spec      *node // the mapping where the priority fields belong

	before, after string                // other documents in the file
	edits         []func(string) string // changes to the object's text
	encodings     []func(string) string // changes to the file's text
	twists        []string              // what was done to it, for messages
}

func newPod(s syntax, name, namespace string, c class) *draft {
	d := &draft{syntax: s, id: name, name: name, namespace: namespace, class: c}
	containers := mapping("containers", d.str("name", "main"), d.str("image", "example.invalid/main:1"))
	containers.listed = true
	d.spec = mapping("spec", d.sound(classKey), d.sound(numberKey), containers)
	d.root = mapping("", d.str("apiVersion", "v1"), d.str("kind", "Pod"),
		mapping("metadata", d.str("name", name), d.str("namespace", namespace)), d.spec)
	return d
}

func newClass(s syntax, c class) *draft {
	d := &draft{syntax: s, id: c.Name, name: c.Name, class: c}
	d.root = mapping("", d.str("apiVersion", "scheduling.k8s.io/v1"), d.str("kind", "PriorityClass"),
		mapping("metadata", d.str("name", c.Name)), d.sound(valueKey), d.sound(policyKey), d.sound(defaultKey))
	d.spec = d.root
	return d
}

func (d *draft) String() string { return fmt.Sprintf("%s %q", fileName(d), d.twists) }

// str returns a field with a string, which is quoted only in JSON.
func (d *draft) str(key, text string) *node {
	if d.syntax == plainJSON {
		text = strconv.Quote(text)
	}
	return scalar(key, text)
}

// sound returns a priority field that agrees with the draft's class.
func (d *draft) sound(key string) *node { return d.fieldOf(d.class, key) }

// unsound returns a priority field that is valid, but differs from the sound one.
func (d *draft) unsound(key string) *node {
	other := class{Name: nodeCritical, Value: d.class.Value/2 + 7, Policy: never, Default: !d.class.Default}
	if d.class.Name == other.Name {
		other.Name = clusterCritical
	}
	if d.class.Policy == other.Policy {
		other.Policy = preemptLower
	}
	return d.fieldOf(other, key)
}

func (d *draft) fieldOf(c class, key string) *node {
	switch key {
	case classKey:
		return d.str(key, c.Name)
	case policyKey:
		return d.str(key, c.Policy)
	case defaultKey:
		return scalar(key, fmt.Sprint(c.Default))
	default:
		return scalar(key, fmt.Sprint(c.Value))
	}
}

// field returns a priority field in the spec, where it adds a sound one if need be.
func (d *draft) field(key string) *node {
	if d.spec.get(key) == nil {
		d.spec.append(d.sound(key))
	}
	return d.spec.get(key)
}

// take removes a priority field from the spec and returns it.
func (d *draft) take(key string) *node {
	taken := d.field(key)
	d.spec.fields = slices.DeleteFunc(d.spec.fields, func(f *node) bool { return f == taken })
	return taken
}

// lacksValue reports whether a class plainly has no value, of its own or merged in.
func (d *draft) lacksValue() bool {
	return !slices.ContainsFunc(d.spec.fields, func(f *node) bool {
		null := slices.Contains([]string{"", "~", "null"}, strings.ToLower(f.text))
		setsValue := strings.HasSuffix(strings.Trim(f.key, `"`), valueKey[1:]) && !null
		return f.key == "<<" || setsValue
	})
}

// file returns the text of the draft among its other documents.
func (d *draft) file() string { return apply(d.encodings, d.before+d.text()+d.after) }

// alone returns the text of the draft without them, since a request holds one object.
func (d *draft) alone() string { return apply(d.encodings, d.text()) }

func (d *draft) text() string {
	switch d.syntax {
	case blockYAML:
		return apply(d.edits, d.root.block(""))
	case flowYAML:
		return apply(d.edits, flowLead+d.root.braced("", "")+"\n")
	default:
		return apply(d.edits, d.root.braced("", `"`)+"\n")
	}
}

// flowLead keeps a kubelet from taking flow style for JSON.
const flowLead = "# This is YAML.\n"

func apply(changes []func(string) string, text string) string {
	for _, change := range changes {
		text = change(text)
	}
	return text
}
