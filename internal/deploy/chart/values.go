package chart

import (
	"bytes"
	"fmt"
	"path"
	"slices"

	"github.com/prioritylint/prioritylint/internal/spell"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// An offer is a key among a chart's values with which a user may set a class.
type offer struct {
	path keyPath // within its own file
	source.Entry
}

// checkValues returns the classes that a values.yaml offers and no template reads.
func (c *Chart) checkValues(name string, data []byte) ([]Fault, error) {
	if !speaksOfClass(data) {
		return nil, nil
	}
	outline, err := c.outline()
	if err != nil {
		return nil, err
	}
	dir := path.Dir(name)
	mayBeUnused := func(p keyPath) bool { return !outline.spellsOut(dir, p) }
	if !slices.ContainsFunc(scanOffers(data), mayBeUnused) {
		return nil, nil
	}
	root, err := parseYAML(name, data)
	if err != nil {
		return nil, err
	}
	offers := slices.DeleteFunc(appendOffers(nil, root, keyPath{}), func(o offer) bool { return outline.spellsOut(dir, o.path) })
	if len(offers) == 0 {
		return nil, nil
	}
	return c.checkOffers(dir, root, offers)
}

// checkOffers returns a fault for each offer that no template reads. The offers are among
// the values of the chart in dir.
func (c *Chart) checkOffers(dir string, values source.Node, offers []offer) ([]Fault, error) {
	usage, err := c.usage()
	if err != nil {
		return nil, err
	}
	if usage.outOfView != "" {
		return nil, fmt.Errorf("%s is not in the chart, and may read any value", usage.outOfView)
	}
	var faults []Fault
	for _, o := range offers {
		if paths := usage.pathsOf(dir, o); len(paths) > 0 && !slices.ContainsFunc(paths, usage.reads) {
			own := paths[0][:len(paths[0])-len(o.path)]
			faults = append(faults, unusedValue(o, usage.unoffered(own, values)))
		}
	}
	return faults, nil
}

// scanOffers returns the path of each line that speaks of a class outside a comment, going by
// indentation alone. That spares most values from being parsed.
func scanOffers(data []byte) []keyPath {
	type parent struct {
		indent int
		key    []byte
	}
	var parents []parent
	var paths []keyPath
	for _, line := range text.Lines(data, 0) {
		indent := text.Indent(line)
		content, _, _ := bytes.Cut(line[indent:], []byte(" #"))
		if len(content) == 0 || content[0] == '#' {
			continue
		}
		for len(parents) > 0 && parents[len(parents)-1].indent >= indent {
			parents = parents[:len(parents)-1]
		}
		key, _, _ := bytes.Cut(content, []byte(":"))
		parents = append(parents, parent{indent, key})
		if speaksOfClass(content) {
			var p keyPath
			for _, step := range parents {
				p = append(p, string(step.key))
			}
			paths = append(paths, p)
		}
	}
	return paths
}

// appendOffers adds the offers in a mapping, at any depth. It passes over what is under an
// anchor, which may be read by another path.
func appendOffers(offers []offer, mapping source.Node, at keyPath) []offer {
	const exportsKey = "exports" // its values are for a parent chart
	for _, entry := range mapping.Written() {
		value := entry.Value
		isExport := len(at) == 0 && entry.Name() == exportsKey
		isAnchored := value.Anchor() != "" && !value.IsAlias()
		mayName := value.Empty() || value.Scalar().Type == source.String
		switch {
		case isExport || isAnchored || entry.IsMerge():
		case mayName && isClassKey(entry.Name()):
			offers = append(offers, offer{at.child(entry.Name()), entry})
		case value.IsMapping() && !value.IsAlias():
			offers = appendOffers(offers, value, at.child(entry.Name()))
		}
	}
	return offers
}

// isNearMissOf reports whether an offer was meant to be the value at a path.
func (o offer) isNearMissOf(read keyPath) bool {
	if len(read) != len(o.path) || !slices.Equal(read[:len(read)-1], o.path[:len(read)-1]) {
		return false
	}
	_, isSlip := spell.Nearest(o.Name(), []string{read.last()})
	return isSlip || (isSpellingOfClassKey(read.last()) && isSpellingOfClassKey(o.Name()))
}

func unusedValue(o offer, unoffered []keyPath) Fault {
	f := Fault{Kind: UnusedValue, At: o.Key.Span()}
	f.Message = fmt.Sprintf("no template of the chart reads the value %q, so a class that is set there reaches no pod", o.path)
	if i := slices.IndexFunc(unoffered, o.isNearMissOf); i >= 0 {
		unoffered = unoffered[i : i+1]
		key := unoffered[0].last()
		written := o.Key.Quote() + key + o.Key.Quote()
		f.Fix = Fix{Title: "Rename it to " + key, Edits: []text.Edit{{Span: f.At, New: written}}, Unsafe: true}
	}
	if len(unoffered) == 1 {
		f.Message += fmt.Sprintf("; the templates read %q", unoffered[0])
	}
	return f
}
