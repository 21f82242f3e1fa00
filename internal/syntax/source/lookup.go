package source

import (
	"iter"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// IsMerge reports whether the entry's key is "<<".
func (e Entry) IsMerge() bool { return e.Exists() && e.Key.y.Tag == yaml.MergeTag }

// merged returns the mappings that the value of a merge key brings in.
func merged(value *yaml.Node) []*yaml.Node {
	sources := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		sources = value.Content
	}
	var mappings []*yaml.Node
	for _, y := range sources {
		if target := resolve(y); target.Kind == yaml.MappingNode {
			mappings = append(mappings, target)
		}
	}
	return mappings
}

// Entries yields every entry of a mapping and of those merged into it, starting
// with the one that wins. To Kubernetes a later key beats an earlier one, and a
// merge key counts where it stands.
func (n Node) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		if n.IsMapping() {
			var seen nodeSet
			n.Target().entries(yield, &seen)
		}
	}
}

// A nodeSet is a set that takes no memory until it has a member.
type nodeSet map[*yaml.Node]bool

// add adds y, and reports whether it is new.
func (s *nodeSet) add(y *yaml.Node) bool {
	if (*s)[y] {
		return false
	}
	if *s == nil {
		*s = nodeSet{}
	}
	(*s)[y] = true
	return true
}

// entries yields the entries of the mapping n, last first, and reports whether
// more are wanted. It takes in no merged mapping twice.
func (n Node) entries(yield func(Entry) bool, seen *nodeSet) bool {
	for i := len(n.y.Content) - 2; i >= 0; i -= 2 {
		e := n.entry(i)
		if !e.IsMerge() {
			if !yield(e) {
				return false
			}
			continue
		}
		for _, y := range merged(e.Value.y) {
			if !seen.add(y) {
				continue
			}
			if !(Node{n.doc, y}).entries(yield, seen) {
				return false
			}
		}
	}
	return true
}

// Lookup returns the entry that Kubernetes takes for a key.
func (n Node) Lookup(name string) Entry {
	n = n.Target()
	switch {
	case !n.IsMapping():
		return Entry{}
	case len(n.y.Content) > wide:
		return n.lookupWide(name)
	}
	// This is the hottest loop of a check, so it leaves only merges and aliases to Entries.
	for i := len(n.y.Content) - 2; i >= 0; i -= 2 {
		key := n.y.Content[i]
		if key.Kind != yaml.ScalarNode || key.Tag == yaml.MergeTag {
			return n.lookupInEntries(name)
		}
		if key.Value == name {
			return n.entry(i)
		}
	}
	return Entry{}
}

func (n Node) lookupInEntries(name string) Entry {
	for e := range n.Entries() {
		if e.Name() == name {
			return e
		}
	}
	return Entry{}
}

// wide is the number of nodes above which a mapping is worth an index.
const wide = 256

// A keyIndex holds the winning entry for each key of a mapping.
type keyIndex map[string]indexed

// An indexed is an [Entry] in half the memory.
type indexed struct{ key, value, in *yaml.Node }

// lookupWide is [Node.Lookup] by way of an index.
func (n Node) lookupWide(name string) Entry {
	d := n.doc
	if d.indexes == nil {
		d.indexes = map[*yaml.Node]keyIndex{}
	}
	if d.indexes[n.y] == nil {
		d.indexes[n.y] = n.index()
	}
	e, ok := d.indexes[n.y][name]
	if !ok {
		return Entry{}
	}
	return Entry{Key: Node{d, e.key}, Value: Node{d, e.value}, In: Node{d, e.in}}
}

func (n Node) index() keyIndex {
	index := keyIndex{}
	for e := range n.Entries() {
		if _, found := index[e.Name()]; !found {
			index[e.Name()] = indexed{e.Key.y, e.Value.y, e.In.y}
		}
	}
	return index
}

// LookupFold is like [Node.Lookup], but takes the key in any case.
func (n Node) LookupFold(name string) Entry {
	for e := range n.Entries() {
		if strings.EqualFold(e.Name(), name) {
			return e
		}
	}
	return Entry{}
}

// Get returns the value at a path of keys.
func (n Node) Get(path ...string) Node {
	for _, name := range path {
		n = n.Lookup(name).Value
	}
	return n
}
