package program

import (
	"go/ast"
	"sort"
	"strings"
	"sync"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A goFile is a parsed file, and what its functions may need to know of each other.
type goFile struct {
	file
	parsed *ast.File

	values  values              // of its constants and variables
	results map[string]ast.Expr // the type of each function's first result
	// setsNumber has the functions that assign a number, and getsTemplate those that are given a pod template's spec.
	setsNumber, getsTemplate map[string]bool
	// serialises reports whether the file turns any value into a manifest.
	serialises func() bool
	// types has the offsets of the words that make a struct a Pod, in order.
	types []int
}

func newGoFile(f file, parsed *ast.File) *goFile {
	g := &goFile{
		file:         f,
		parsed:       parsed,
		values:       values{},
		serialises:   sync.OnceValue(func() bool { return serialises(f.Bytes) }),
		results:      map[string]ast.Expr{},
		setsNumber:   map[string]bool{},
		getsTemplate: map[string]bool{},
	}
	for _, declaration := range parsed.Decls {
		function := ""
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			function = d.Name.Name
			if d.Type.Results.NumFields() > 0 {
				g.results[function] = d.Type.Results.List[0].Type
			}
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				if spec, ok := spec.(*ast.ValueSpec); ok {
					g.values.declare(spec)
				}
			}
		}
		for n := range ast.Preorder(declaration) {
			g.survey(n, function)
		}
	}
	sort.Ints(g.types)
	return g
}

// survey takes in a node of a function.
func (g *goFile) survey(n ast.Node, function string) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		for _, target := range n.Lhs {
			g.setsNumber[function] = g.setsNumber[function] || lastName(target) == numberField
		}
	case *ast.CallExpr:
		for _, argument := range n.Args {
			if isTemplateSpec(argument) {
				g.getsTemplate[lastName(n.Fun)] = true
			}
		}
	case *ast.Ident:
		if n.Name == k8s.Pod || strings.HasSuffix(n.Name, "Kind") {
			g.types = append(g.types, g.span(n).End)
		}
	}
}

// isTyped reports whether the kind or the type that starts at an offset is a Go name, and no part of a string.
func (g *goFile) isTyped(offset int) bool {
	i := sort.SearchInts(g.types, offset+1)
	return i < len(g.types) && g.types[i] <= offset+len("Kind")
}

func (g *goFile) span(n ast.Node) text.Span {
	return text.Span{Start: int(n.Pos() - g.parsed.FileStart), End: int(n.End() - g.parsed.FileStart)}
}

// addTo adds the static pods that the file builds.
func (g *goFile) addTo(source *Source) {
	for _, declaration := range g.parsed.Decls {
		for _, pod := range g.podsIn(declaration) {
			pod.addTo(source)
		}
	}
}
