package object

import (
	"maps"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Filler works out a text with placeholders, if it can, and names the value that the result comes from. That
// name is [JudgedAtSource] if a class that is named there gets findings of its own.
type Filler func(written string) (rendered, from string, ok bool)

// JudgedAtSource is the source of a filled value that is checked where it is written.
const JudgedAtSource = "a key that names a class"

// An Expression is a scalar with placeholders, or is zero.
type Expression struct {
	written, quote string
}

// Expression returns the field's own value, if that has placeholders.
func (f Field) Expression() Expression {
	if f.State() != Templated || !f.Node().IsScalar() {
		return Expression{}
	}
	return Expression{f.Node().Display(), f.Node().Quote()}
}

// Fill returns what Kubernetes reads once the expression is rendered.
func (e Expression) Fill(fill Filler) (value source.Scalar, from string, ok bool) {
	if e.written == "" || fill == nil {
		return value, "", false
	}
	rendered, from, ok := fill(e.written)
	document, err := source.Parse(&text.Text{Bytes: []byte("key: " + e.quote + rendered + e.quote)}, source.Options{})
	if !ok || err != nil {
		return value, "", false
	}
	node := document.Root().Get("key")
	return node.Scalar(), from, node.IsScalar() && !node.Empty()
}

// fillable returns the fields that are filled in.
func (o *Object) fillable() []Field {
	switch o.Shape {
	case PodSpec, ClassName:
		return []Field{o.ClassField()}
	case Class:
		return []Field{o.NameField(), o.Spec.Get(k8s.ValueKey), o.Spec.Get(k8s.DefaultKey), o.Spec.Get(k8s.PolicyKey)}
	default:
		return nil
	}
}

// HasPlaceholders reports whether there is anything for [Object.Fill] to do.
func (o *Object) HasPlaceholders() bool {
	return slices.ContainsFunc(o.fillable(), func(f Field) bool { return f.State() == Templated })
}

// IsFilled reports whether it has done anything.
func (o *Object) IsFilled() bool {
	return slices.ContainsFunc(o.fillable(), func(f Field) bool { return f.FilledFrom() != "" })
}

// Fill has a pod's class, or the fields of a class, read as they are rendered, if that value is wanted.
func (o *Object) Fill(fill Filler, wanted func(Field, source.Scalar) bool) {
	for _, f := range o.fillable() {
		value, from, ok := f.Expression().Fill(fill)
		// A chart that can create its class is often set to use a system class in its place.
		number, _ := value.Int()
		isSystemValue := number > k8s.HighestUserValue && (o.NameField().State() == Templated || k8s.IsReserved(o.Name))
		isForAnother := o.Shape == Class && o.Conditional(o.Root) && (k8s.IsReserved(value.Text) || isSystemValue)
		if !ok || isForAnother || !wanted(f, value) {
			continue
		}
		o.corrections = maps.Clone(o.corrections) // other placements of the object share them
		o.Correct(f, Correction{Entry: f.Entry(), Value: &value, FilledFrom: from, Cause: otherLayer})
		if f.Name() == "name" {
			o.Name = value.Text
		}
	}
}

// FilledFrom returns [Correction.FilledFrom].
func (f Field) FilledFrom() string {
	if f.correction == nil {
		return ""
	}
	return f.correction.FilledFrom
}

var variable = pattern.Lazy(`^\$\{(\w+)(?::?[-=][^}]*)?\}$`)

// VariableIn returns the name of the variable that a text such as ${NAME:=default} consists of, or "".
func VariableIn(written string) string {
	if !strings.HasPrefix(written, "${") || !variable().MatchString(written) {
		return ""
	}
	return variable().FindStringSubmatch(written)[1]
}
