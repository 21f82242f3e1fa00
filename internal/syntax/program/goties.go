package program

import (
	"go/ast"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
)

var tieField = pattern.Lazy(`(?i)^(deprecated)?(` + tieWords + `)$`)

// isTie reports whether a field with some value ties a pod to the API server.
func (f *goFunction) isTie(key string, value ast.Expr) bool {
	if !tieField().MatchString(key) {
		return false
	}
	constant, known := f.constant(value, f.local)
	return !known || !isUnset(constant)
}

// holdsTie reports whether there is such a field inside a value.
func (f *goFunction) holdsTie(value ast.Expr) bool {
	if value == nil {
		return false
	}
	found := false
	ast.Inspect(value, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.KeyValueExpr:
			found = found || f.isTie(lastName(n.Key), n.Value)
		case *ast.CompositeLit:
			return !isPodType(typeName(n.Type))
		case *ast.FuncLit:
			return false
		}
		return !found
	})
	return found
}

// apiCall matches the functions that send a pod to an API server, or prepare it for one.
var apiCall = pattern.Lazy(`^(Create|CreateOr\w+|createOr\w+|CreatePod\w*|Update|Patch|Apply|SetControllerReference|SetOwnerReference)$`)

// call takes in what happens to the pods that a function is given.
func (f *goFunction) call(call *ast.CallExpr) {
	callee := lastName(call.Fun)
	for _, argument := range call.Args {
		r := f.lookUp(argument)
		if l, ok := bare(argument).(*ast.CompositeLit); ok {
			r = f.literal(l)
		}
		if !r.holdsFields() {
			continue
		}
		r.pod.tied = r.pod.tied || apiCall().MatchString(callee)
		r.pod.delegated = r.pod.delegated || f.setsNumber[callee] || setterName().MatchString(strings.ToLower(callee))
	}
}
