package program

import (
	"go/ast"
	gotoken "go/token"
	"strings"
)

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

// typeName returns the name of a type, or "" if it has type arguments.
func typeName(e ast.Expr) string {
	if _, isIndexed := bare(e).(*ast.IndexExpr); isIndexed {
		return ""
	}
	return lastName(e)
}

func elementType(collection ast.Expr) ast.Expr {
	switch t := collection.(type) {
	case *ast.ArrayType:
		return t.Elt
	case *ast.MapType:
		return t.Value
	default:
		return nil
	}
}

// isTemplateSpec reports whether an expression is the spec of a pod template.
func isTemplateSpec(e ast.Expr) bool {
	selector, ok := bare(e).(*ast.SelectorExpr)
	return ok && selector.Sel.Name == specField && strings.HasSuffix(strings.ToLower(lastName(selector.X)), "template")
}
