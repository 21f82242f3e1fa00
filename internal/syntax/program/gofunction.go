package program

import (
	"go/ast"
	gotoken "go/token"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// A goFunction follows the pods through one declaration. Every branch is taken, and
// a name means what it was last given.
type goFunction struct {
	*goFile
	name      string
	local     values
	variables map[string]reference
	literals  map[*ast.CompositeLit]*goPod
	pods      []*goPod
}

// A reference is a pod, or one of its fields.
type reference struct {
	pod  *goPod
	path string // as in "Spec.Priority", or "" for the whole pod
}

// field returns a field of r. The fields of a pod's metadata count as its own, as they do in Go.
func (r reference) field(name string) reference {
	switch {
	case name == "ObjectMeta":
	case r.path == "":
		r.path = name
	default:
		r.path += "." + name
	}
	return r
}

// holdsFields reports whether r is a whole pod or its spec, rather than a field in one of those.
func (r reference) holdsFields() bool { return r.pod != nil && (r.path == "" || r.isSpec()) }

func (r reference) isSpec() bool { return r.pod != nil && r.path == specField }

const podSpecType = k8s.Pod + specField

func isPodType(name string) bool { return name == k8s.Pod || name == podSpecType }

// podsIn returns the pods that a declaration builds or changes.
func (g *goFile) podsIn(declaration ast.Decl) []*goPod {
	f := &goFunction{goFile: g, local: values{}, variables: map[string]reference{}, literals: map[*ast.CompositeLit]*goPod{}}
	if function, ok := declaration.(*ast.FuncDecl); ok {
		f.name = function.Name.Name
	}
	for n := range ast.Preorder(declaration) {
		switch n := n.(type) {
		case *ast.FuncType:
			f.parameters(n)
		case *ast.ValueSpec:
			f.declaration(n)
		case *ast.AssignStmt:
			f.assignment(n)
		case *ast.CompositeLit:
			f.literal(n)
		case *ast.CallExpr:
			f.call(n)
		}
	}
	return f.pods
}

// newPod returns a new value of a type, if that is a pod or a pod spec.
func (f *goFunction) newPod(ofType string, at ast.Node) reference {
	if !isPodType(ofType) {
		return reference{}
	}
	pod := &goPod{function: f, at: at, isSpec: ofType == podSpecType, fields: map[string][]goField{}}
	f.pods = append(f.pods, pod)
	return pod.reference()
}

func (f *goFunction) parameters(signature *ast.FuncType) {
	for _, parameter := range signature.Params.List {
		for _, name := range parameter.Names {
			f.local[name.Name] = append(f.local[name.Name], nil)
			r := f.newPod(typeName(parameter.Type), name)
			f.variables[name.Name] = r
			if r.isSpec() && f.getsTemplate[f.name] {
				r.pod.excluded = true
			}
		}
	}
}

func (f *goFunction) declaration(spec *ast.ValueSpec) {
	if f.name != "" {
		f.local.declare(spec)
	}
	for i, name := range spec.Names {
		if i < len(spec.Values) {
			f.variables[name.Name] = f.resolve(spec.Values[i], name)
		} else {
			f.variables[name.Name] = f.newPod(typeName(spec.Type), name)
		}
	}
}

func (f *goFunction) assignment(statement *ast.AssignStmt) {
	for i, target := range statement.Lhs {
		var value ast.Expr // nil for a later result of a call
		if i < len(statement.Rhs) {
			value = statement.Rhs[i]
		}
		if name, ok := target.(*ast.Ident); ok {
			f.assignName(name, value, statement.Tok)
		} else if selector, ok := bare(target).(*ast.SelectorExpr); ok {
			f.assignField(selector, value)
		}
	}
}

func (f *goFunction) assignName(name *ast.Ident, value ast.Expr, operator gotoken.Token) {
	if _, isLocal := f.local[name.Name]; !isLocal && operator != gotoken.DEFINE {
		f.local[name.Name] = []ast.Expr{nil} // the file's variable has another value too
	}
	f.local[name.Name] = append(f.local[name.Name], value)
	f.variables[name.Name] = f.resolve(value, name)
}

func (f *goFunction) assignField(target *ast.SelectorExpr, value ast.Expr) {
	r := f.lookUp(target)
	if r.pod == nil {
		f.excludeSpec(value)
		return
	}
	r.pod.tied = r.pod.tied || f.isTie(target.Sel.Name, value)
	f.set(r, goField{key: target.Sel, value: value, assigned: true})
}

// resolve returns the pod that a value is, given the name that it is assigned to.
func (f *goFunction) resolve(value ast.Expr, name *ast.Ident) reference {
	switch value := bare(value).(type) {
	case *ast.CompositeLit:
		return f.literal(value)
	case *ast.CallExpr:
		callee := lastName(value.Fun)
		if callee == "new" && len(value.Args) == 1 {
			return f.newPod(typeName(value.Args[0]), name)
		}
		if result, ok := f.results[callee]; ok {
			return f.newPod(typeName(result), name)
		}
		// Of a function in another file, only the variable's name tells what it returns.
		if name.Name == "pod" || strings.HasSuffix(name.Name, k8s.Pod) {
			return f.newPod(k8s.Pod, name)
		}
		return reference{}
	default:
		return f.lookUp(value)
	}
}

// lookUp returns the pod, or the field of one, that a name or a selector stands for.
func (f *goFunction) lookUp(e ast.Expr) reference {
	const deepestField = 4
	var names []string
	for range deepestField {
		selector, ok := bare(e).(*ast.SelectorExpr)
		if !ok {
			break
		}
		names = append([]string{selector.Sel.Name}, names...)
		e = selector.X
	}
	variable, ok := bare(e).(*ast.Ident)
	if !ok {
		return reference{}
	}
	r := f.variables[variable.Name]
	for _, name := range names {
		r = r.field(name)
	}
	return r
}
