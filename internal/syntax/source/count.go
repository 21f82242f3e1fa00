package source

import (
	"bytes"
	"math"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// nodesAfter has the most nodes that each indicator can bring. A comment takes the
// memory of three.
var nodesAfter = [256]int{':': 2, '?': 2, ',': 2, '{': 2, '[': 1, '-': 1, '#': 3}

// blockHeader matches a line, of no comment, whose value is a block scalar. The match
// of its group ends where the key starts.
var blockHeader = pattern.Lazy(`^([ -]*)[^#]*:\s+[|>][-+\d]*\s*$`)

// mayHaveMoreNodes reports whether the YAML in data may have more than limit nodes. kyaml
// cannot be stopped part of the way, so they are bounded by the punctuation before it starts.
// That of block scalars, which hold most large texts, is left out.
func mayHaveMoreNodes(data []byte, limit int) bool {
	const mostPerByte = 3
	if mostPerByte*len(data) <= limit {
		return false
	}
	nodes := 1
	scalarFrom := math.MaxInt // the least indentation of the block scalar at hand
	commentAt := -1           // the column of the comment that fills the line above
	for _, line := range text.Lines(data, 0) {
		if text.Blank(line) {
			commentAt = -1
		}
		if text.Blank(line) || (text.Indent(line) >= scalarFrom && !bytes.Contains(line, []byte("\r"))) {
			continue
		}
		scalarFrom = math.MaxInt
		if bytes.ContainsAny(line, "|>") {
			if header := blockHeader().FindSubmatch(line); header != nil {
				scalarFrom = len(header[1]) + 1
			}
		}
		for _, c := range line {
			nodes += nodesAfter[c]
		}
		if column := text.Indent(line); line[column] != '#' {
			commentAt = -1
		} else if column == commentAt {
			nodes -= nodesAfter['#'] // the lines make one comment
		} else {
			commentAt = column
		}
	}
	return nodes > limit
}

// outweighs reports whether d takes the memory of more than limit nodes. Each key
// of a wide mapping counts twice, since it is indexed and listed too.
func (d *Document) outweighs(limit int) bool {
	weight := d.nodes
	if 2*weight <= limit || d.root == nil {
		return false
	}
	visit(d.root, func(y *yaml.Node) bool {
		if y.Kind == yaml.MappingNode && len(y.Content) > wide {
			weight += len(y.Content) / 2
		}
		return true
	})
	return weight > limit
}
