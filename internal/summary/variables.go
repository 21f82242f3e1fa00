package summary

import (
	"iter"
	"maps"
	"path"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Value is the value of one of Ansible's variables: a text, a list or a mapping.
type Value struct {
	text   string
	items  []Value
	fields Variables
}

// Variables are values by their names.
type Variables map[string]Value

// A Lookup finds a variable.
type Lookup func(name string) (Value, bool)

// ReadVariables reads a file of Ansible's variables. One that does not parse has none.
func ReadVariables(data []byte) Variables {
	variables := Variables{}
	for root := range plainDocuments(data) {
		maps.Copy(variables, valueOf(root).fields)
	}
	return variables
}

// plainDocuments yields the root and the offset of each document that parses as it stands.
func plainDocuments(data []byte) iter.Seq2[source.Node, int] {
	return func(yield func(source.Node, int) bool) {
		for _, span := range source.Split(data) {
			document, err := source.Parse(&text.Text{Bytes: data[span.Start:span.End]}, source.Options{})
			if err == nil && !yield(document.Root(), span.Start) {
				return
			}
		}
	}
}

// valueOf copies a node. What aliases share is copied once.
func valueOf(n source.Node) Value { return copies{}.of(n) }

type copies map[source.Node]Value

func (c copies) of(n source.Node) Value {
	if n.IsScalar() {
		return Value{text: n.Value()}
	}
	if value, copied := c[n.Target()]; copied {
		return value
	}
	c[n.Target()] = Value{}
	var value Value
	for _, item := range n.Items() {
		value.items = append(value.items, c.of(item))
	}
	if n.IsMapping() {
		value.fields = Variables{}
		for e := range n.Entries() {
			if _, overridden := value.fields[e.Name()]; !overridden {
				value.fields[e.Name()] = c.of(e.Value)
			}
		}
	}
	c[n.Target()] = value
	return value
}

// A scope is the variables that a task sees.
type scope struct {
	variables []Variables // the first to have a name wins
	others    Lookup
	steps     *int // that are left for the text at hand, which ends a cycle
}

// mostSteps bounds the variables that are looked up for one text.
const mostSteps = 64

var unknown = Value{text: text.Filler}

var (
	jinjaTag = pattern.Lazy(`(?s)\{\{-?(.*?)-?\}\}|\{%.*%\}`)
	// subscripts turns item['name'] into item.name.
	subscripts = strings.NewReplacer(`['`, ".", `']`, "", `["`, ".", `"]`, "")
)

func (s scope) counted() scope {
	if s.steps == nil {
		s.steps = new(mostSteps)
	}
	return s
}

// expand fills in a text. What is not known becomes a [text.Filler].
func (s scope) expand(template string) string {
	if !strings.Contains(template, "{") {
		return template
	}
	s = s.counted()
	return jinjaTag().ReplaceAllStringFunc(template, func(tag string) string {
		value := s.evaluate(jinjaTag().FindStringSubmatch(tag)[1])
		if value.items != nil || value.fields != nil {
			return text.Filler
		}
		return s.expand(value.text)
	})
}

// resolve follows a value that is one tag, which may stand for a list or a mapping.
func (s scope) resolve(value Value) Value {
	written := strings.TrimSpace(value.text)
	if match := jinjaTag().FindStringSubmatch(written); match != nil && match[0] == written {
		s = s.counted()
		return s.resolve(s.evaluate(match[1]))
	}
	return value
}

// evaluate works out a variable or a string, with the filters that are usual in a path.
func (s scope) evaluate(expression string) Value {
	operand, filters, _ := strings.Cut(expression, "|")
	value := s.operand(operand)
	for filter := range strings.SplitSeq(filters, "|") {
		name, argument, _ := strings.Cut(strings.TrimSpace(filter), "(")
		switch name {
		case "", "list", "dict2items", "string", "trim":
		case "default", "d":
			if value.text == text.Filler {
				fallback, _, _ := strings.Cut(strings.TrimSuffix(argument, ")"), ",")
				value = s.operand(fallback)
			}
		case "basename":
			value = Value{text: path.Base(s.expand(value.text))}
		default:
			return unknown
		}
	}
	return value
}

func (s scope) operand(written string) Value {
	written = strings.TrimSpace(written)
	*s.steps--
	if written == "" || *s.steps < 0 {
		return unknown
	}
	if quote := written[:1]; quote == `"` || quote == "'" {
		if inner, ok := strings.CutSuffix(written[1:], quote); ok && !strings.Contains(inner, quote) {
			return Value{text: inner}
		}
		return unknown
	}
	names := strings.Split(subscripts.Replace(written), ".")
	value, ok := s.lookUp(names[0])
	for _, name := range names[1:] {
		value, ok = s.resolve(value).fields[name]
	}
	if !ok {
		return unknown
	}
	return value
}

func (s scope) lookUp(name string) (Value, bool) {
	for _, variables := range s.variables {
		if value, ok := variables[name]; ok {
			return value, true
		}
	}
	return s.others(name)
}

// Text returns a text as a value.
func Text(s string) Value { return Value{text: s} }
