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

const podSpecType = k8s.Pod + specField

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
func (f *goFunction) newPod(typeName string, at ast.Node) reference {
	if typeName != k8s.Pod && typeName != podSpecType {
		return reference{}
	}
	pod := &goPod{function: f, at: at, isSpec: typeName == podSpecType, fields: map[string][]goField{}}
	f.pods = append(f.pods, pod)
	if pod.isSpec {
		return reference{pod, specField}
	}
	return reference{pod, ""}
}

func (f *goFunction) parameters(signature *ast.FuncType) {
	for _, parameter := range signature.Params.List {
		for _, name := range parameter.Names {
			f.local[name.Name] = append(f.local[name.Name], nil)
			r := f.newPod(typeName(parameter.Type), name)
			f.variables[name.Name] = r
			if r.path == specField && f.getsTemplate[f.name] {
				r.pod.excluded = true
			}
		}
	}
}

func typeName(e ast.Expr) string {
	if _, isIndexed := bare(e).(*ast.IndexExpr); isIndexed {
		return ""
	}
	return lastName(e)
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

// literal takes in a composite literal, once, and returns it if it is a pod or a pod spec.
func (f *goFunction) literal(l *ast.CompositeLit) reference {
	if pod, seen := f.literals[l]; seen {
		return pod.reference()
	}
	r := f.newPod(typeName(l.Type), l)
	f.literals[l] = r.pod
	if r.pod != nil {
		r.pod.built = true
		f.setAll(r, l)
		return r
	}
	for _, element := range l.Elts {
		if entry, ok := element.(*ast.KeyValueExpr); ok {
			element = entry.Value
			f.excludeSpec(element)
		}
		if item, ok := bare(element).(*ast.CompositeLit); ok && item.Type == nil {
			item.Type = elementType(l.Type)
		}
	}
	return r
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

// excludeSpec marks a pod spec that goes into something other than a pod, such as a pod template.
func (f *goFunction) excludeSpec(value ast.Expr) {
	if r := f.lookUp(value); r.pod != nil && r.path == specField {
		r.pod.excluded = true
	}
}

// setAll sets the fields that a literal has.
func (f *goFunction) setAll(r reference, l *ast.CompositeLit) {
	for _, element := range l.Elts {
		if entry, ok := element.(*ast.KeyValueExpr); ok {
			key := lastName(entry.Key)
			r.pod.tied = r.pod.tied || f.isTie(key, entry.Value)
			f.set(r.field(key), goField{key: entry.Key, value: entry.Value})
		}
	}
}

func (f *goFunction) set(r reference, field goField) {
	holdsFields := r.path == "" || r.path == specField
	l, isLiteral := bare(field.value).(*ast.CompositeLit)
	switch spec := f.lookUp(field.value); {
	case holdsFields && isLiteral:
		f.literals[l] = nil
		f.setAll(r, l)
	case r.path == specField && spec.pod != nil && spec.pod.isSpec && spec.pod != r.pod:
		r.pod.adopt(spec.pod)
	default:
		r.pod.fields[r.path] = append(r.pod.fields[r.path], field)
		r.pod.tied = r.pod.tied || f.holdsTie(field.value)
	}
}

var tieField = pattern(`(?i)^(deprecated)?(` + tieWords + `)$`)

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
			return typeName(n.Type) != k8s.Pod && typeName(n.Type) != podSpecType
		case *ast.FuncLit:
			return false
		}
		return !found
	})
	return found
}

// apiCall matches the functions that send a pod to an API server, or prepare it for one.
var apiCall = pattern(`^(Create|CreateOr\w+|createOr\w+|CreatePod\w*|Update|Patch|Apply|SetControllerReference|SetOwnerReference)$`)

// call takes in what happens to the pods that a function is given.
func (f *goFunction) call(call *ast.CallExpr) {
	callee := lastName(call.Fun)
	for _, argument := range call.Args {
		r := f.lookUp(argument)
		if l, ok := bare(argument).(*ast.CompositeLit); ok {
			r = f.literal(l)
		}
		if r.pod == nil || (r.path != "" && r.path != specField) {
			continue
		}
		r.pod.tied = r.pod.tied || apiCall().MatchString(callee)
		r.pod.delegated = r.pod.delegated || f.setsNumber[callee] || setterName().MatchString(strings.ToLower(callee))
	}
}
