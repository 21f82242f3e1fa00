package program

import (
	"go/ast"
)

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

// excludeSpec marks a pod spec that goes into something other than a pod, such as a pod template.
func (f *goFunction) excludeSpec(value ast.Expr) {
	if r := f.lookUp(value); r.isSpec() {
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

// set gives a pod's field its value. A literal or a pod spec is taken apart into its own fields.
func (f *goFunction) set(r reference, field goField) {
	l, isLiteral := bare(field.value).(*ast.CompositeLit)
	switch spec := f.lookUp(field.value); {
	case r.holdsFields() && isLiteral:
		f.literals[l] = nil
		f.setAll(r, l)
	case r.isSpec() && spec.pod != nil && spec.pod.isSpec && spec.pod != r.pod:
		r.pod.adopt(spec.pod)
	default:
		r.pod.fields[r.path] = append(r.pod.fields[r.path], field)
		r.pod.tied = r.pod.tied || f.holdsTie(field.value)
	}
}
