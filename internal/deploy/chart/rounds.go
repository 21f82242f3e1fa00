package chart

import (
	"maps"
	"slices"
	"strconv"
	"text/template/parse"

	"github.com/prioritylint/prioritylint/internal/summary"
)

// Rounds returns a part once for each item of the values that a "range" or a "with" around a line goes
// through. If there is not just one of those, or its items are not known, it returns the part as it is.
func (c *Chart) Rounds(p Part, name string, line int) (rounds []Part) {
	var loops []*parse.BranchNode
	nodes, holds := c.linesOf(name)
	for _, n := range nodes {
		if loop, isBranch := branchOf(n); isBranch && loop.NodeType != parse.NodeIf && holds(loop.List, line) {
			loops = append(loops, loop)
		}
	}
	if len(loops) != 1 {
		return []Part{p}
	}
	f := filler{Part: p, isKnown: true}
	all := f.evaluate(&parse.PipeNode{Cmds: loops[0].Pipe.Cmds})
	if !f.isKnown || isFalse(all) {
		return []Part{p}
	}
	// The last variable holds the item, and one before it the key.
	add := func(key string, item summary.Value) {
		p.source = f.from
		p.variables = summary.Variables{".": item}
		for _, variable := range loops[0].Pipe.Decl {
			p.variables[variable.Ident[0]] = summary.Value{Exists: true, Text: key, IsZero: key == "0"}
		}
		if declared := loops[0].Pipe.Decl; len(declared) > 0 {
			p.variables[declared[len(declared)-1].Ident[0]] = item
		}
		rounds = append(rounds, p)
	}
	if loops[0].NodeType == parse.NodeWith {
		add("", all)
		return rounds
	}
	for i, item := range all.Items {
		add(strconv.Itoa(i), item)
	}
	for _, key := range slices.Sorted(maps.Keys(all.Fields)) {
		if item := all.Fields[key]; item.Text != "" || !item.IsZero { // a null takes a key away
			add(key, item)
		}
	}
	if len(rounds) == 0 {
		return []Part{p}
	}
	return rounds
}
