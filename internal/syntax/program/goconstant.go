package program

import (
	"go/ast"
	gotoken "go/token"
	"strconv"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
)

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

// conversion matches the functions that give their argument another type, or return its address.
var conversion = pattern.Lazy(`(?i)^(new|string|bool|int32|to|.*(ptr|pointer).*|int32p|ref)$`)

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

func isUnset(constant string) bool { return constant == `""` || constant == "nil" }
