package source

import (
	"iter"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Node is a value in a document. Reading an alias reads what it refers to,
// but its position is that of the alias. The zero Node is a missing value, and
// is safe to read.
type Node struct {
	doc *Document
	y   *yaml.Node
}

// An Entry is a key and its value. The zero Entry is a missing one.
type Entry struct {
	Key, Value Node
	// In is the mapping that the entry is written in. It is not the mapping
	// that was asked if the entry arrives through a merge key.
	In Node
}

// Root returns the document's value.
func (d *Document) Root() Node { return Node{d, d.root} }

// Document returns the document that holds n.
func (n Node) Document() *Document { return n.doc }

// Exists reports whether n is written, if only as an empty value.
func (n Node) Exists() bool { return n.y != nil }

// Exists reports whether the entry is written.
func (e Entry) Exists() bool { return e.Key.Exists() }

// Name returns the entry's key.
func (e Entry) Name() string { return e.Key.Value() }

func resolve(y *yaml.Node) *yaml.Node {
	if y != nil && y.Kind == yaml.AliasNode {
		return y.Alias
	}
	return y
}

// Target returns the node that an alias refers to, and any other node itself.
func (n Node) Target() Node { return Node{n.doc, resolve(n.y)} }

func (n Node) is(kind yaml.Kind) bool { return n.y != nil && resolve(n.y).Kind == kind }

// IsMapping reports whether n is a mapping.
func (n Node) IsMapping() bool { return n.is(yaml.MappingNode) }

// IsList reports whether n is a list.
func (n Node) IsList() bool { return n.is(yaml.SequenceNode) }

// IsScalar reports whether n is a string, a number, a boolean or null.
func (n Node) IsScalar() bool { return n.is(yaml.ScalarNode) }

// IsAlias reports whether n is written as an alias.
func (n Node) IsAlias() bool { return n.y != nil && n.y.Kind == yaml.AliasNode }

// IsFlow reports whether n is a collection in braces or brackets.
func (n Node) IsFlow() bool { return n.y != nil && resolve(n.y).Style&yaml.FlowStyle != 0 }

// Anchor returns the name of the anchor that n defines or, as an alias, uses.
func (n Node) Anchor() string {
	if n.y == nil {
		return ""
	}
	return resolve(n.y).Anchor
}

// Tag returns the tag written before n, such as "!!binary", or "".
func (n Node) Tag() string {
	if y := resolve(n.y); y != nil && y.Style&yaml.TaggedStyle != 0 {
		return y.Tag
	}
	return ""
}

// Value returns a scalar's text without its quotes, and "" for any other node.
// Each placeholder in it is a [text.Filler].
func (n Node) Value() string {
	if !n.IsScalar() {
		return ""
	}
	return resolve(n.y).Value
}

// Templated reports whether n is a scalar with a placeholder in it.
func (n Node) Templated() bool {
	value := n.Value()
	for i := range len(value) { // values are short, so one pass is much faster than three searches
		if value[i] != '{' && value[i] != text.Filler[0] {
			continue
		}
		followsOpener := i > 0 && (value[i-1] == '{' || value[i-1] == '$')
		if (value[i] == '{' && followsOpener) || strings.HasPrefix(value[i:], text.Filler) {
			return true
		}
	}
	return false
}

// Display returns [Node.Value] with the placeholders as they are written.
func (n Node) Display() string {
	if !n.Templated() {
		return n.Value()
	}
	return n.doc.Text.Restore(n.Value(), text.Span{Start: n.Target().Start(), End: len(n.doc.Text.Bytes)})
}

// Items returns the members of a list.
func (n Node) Items() []Node {
	if !n.IsList() {
		return nil
	}
	content := resolve(n.y).Content
	items := make([]Node, len(content))
	for i, y := range content {
		items[i] = Node{n.doc, y}
	}
	return items
}

// Len returns the number of a list's members, or of a mapping's written entries.
func (n Node) Len() int {
	switch {
	case n.IsList():
		return len(resolve(n.y).Content)
	case n.IsMapping():
		return len(resolve(n.y).Content) / 2
	default:
		return 0
	}
}

// Item returns one member of a list, or a missing node if there is no such member.
func (n Node) Item(i int) Node {
	if !n.IsList() || i >= len(resolve(n.y).Content) {
		return Node{}
	}
	return Node{n.doc, resolve(n.y).Content[i]}
}

// Written returns a mapping's entries as they stand, with repeated keys and
// merge keys.
func (n Node) Written() []Entry {
	if !n.IsMapping() {
		return nil
	}
	n = n.Target()
	entries := make([]Entry, len(n.y.Content)/2)
	for i := range entries {
		entries[i] = n.entry(2 * i)
	}
	return entries
}

func (n Node) entry(i int) Entry {
	return Entry{Key: Node{n.doc, n.y.Content[i]}, Value: Node{n.doc, n.y.Content[i+1]}, In: n}
}

// Keys yields the keys that are written under n, at any depth.
func (n Node) Keys() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		more := n.Exists()
		if !more {
			return
		}
		visit(n.y, func(y *yaml.Node) bool {
			for i := 0; more && y.Kind == yaml.MappingNode && i < len(y.Content); i += 2 {
				more = yield(Node{n.doc, y.Content[i]})
			}
			return more
		})
	}
}
