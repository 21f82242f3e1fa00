package program

import (
	"go/ast"
	gotoken "go/token"
	"sort"
	"strconv"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A goFile is a parsed file, and what its functions may need to know of each other.
type goFile struct {
	file
	parsed *ast.File

	values  values              // of its constants and variables
	results map[string]ast.Expr // the type of each function's first result
	// setsNumber has the functions that assign a number, and getsTemplate those that are given a pod template's spec.
	setsNumber, getsTemplate map[string]bool
	// types has the offsets of the words that make a struct a Pod, in order.
	types []int
}

// values has all that is assigned to each name. Nil stands for a value that is not in view.
type values map[string][]ast.Expr

func (v values) declare(spec *ast.ValueSpec) {
	for i, name := range spec.Names {
		if len(spec.Values) == len(spec.Names) {
			v[name.Name] = append(v[name.Name], spec.Values[i])
		} else {
			v[name.Name] = append(v[name.Name], nil)
		}
	}
}

func newGoFile(f file, parsed *ast.File) *goFile {
	g := &goFile{
		file:         f,
		parsed:       parsed,
		values:       values{},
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

// bare returns an expression without the brackets, "&" and "*" around it.
func bare(e ast.Expr) ast.Expr {
	for {
		switch outer := e.(type) {
		case *ast.ParenExpr:
			e = outer.X
		case *ast.StarExpr:
			e = outer.X
		case *ast.UnaryExpr:
			if outer.Op != gotoken.AND {
				return e
			}
			e = outer.X
		default:
			return e
		}
	}
}

// lastName returns the name that an expression ends in, without any type arguments, or "".
func lastName(e ast.Expr) string {
	switch e := bare(e).(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.IndexExpr:
		return lastName(e.X)
	default:
		return ""
	}
}

// isTemplateSpec reports whether an expression is the spec of a pod template.
func isTemplateSpec(e ast.Expr) bool {
	selector, ok := bare(e).(*ast.SelectorExpr)
	return ok && selector.Sel.Name == specField && strings.HasSuffix(strings.ToLower(lastName(selector.X)), "template")
}

// conversion matches the functions that give their argument another type, or return its address.
var conversion = pattern(`(?i)^(new|string|bool|int32|to|.*(ptr|pointer).*|int32p|ref)$`)

// constant returns the value of an expression as YAML writes it, if the file shows it.
func (g *goFile) constant(e ast.Expr, local values) (string, bool) {
	for range deepest {
		switch n := bare(e).(type) {
		case *ast.BasicLit:
			return literalValue(n)
		case *ast.SelectorExpr:
			isSystem := n.Sel.Name == "NamespaceSystem" || n.Sel.Name == "KubeSystemNamespace"
			return strconv.Quote(k8s.SystemNamespace), isSystem
		case *ast.CallExpr:
			if len(n.Args) != 1 || !conversion().MatchString(lastName(n.Fun)) {
				return "", false
			}
			e = n.Args[0]
		case *ast.Ident:
			assigned, isLocal := local[n.Name]
			if !isLocal {
				assigned = g.values[n.Name]
			}
			if len(assigned) != 1 {
				return n.Name, n.Name == "true" || n.Name == "false" || n.Name == "nil"
			}
			e = assigned[0]
		default:
			return "", false
		}
	}
	return "", false
}

func literalValue(l *ast.BasicLit) (string, bool) {
	if l.Kind == gotoken.STRING {
		value, err := strconv.Unquote(l.Value)
		return strconv.Quote(value), err == nil
	}
	number, err := strconv.ParseInt(l.Value, 0, 32)
	return strconv.FormatInt(number, 10), err == nil
}
