package object

import (
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// decodable reports whether a value has the type of the priority field of that name.
func decodable(key string, value source.Scalar) bool {
	switch key {
	case k8s.NumberKey, k8s.ValueKey:
		_, ok := value.Int()
		return ok
	case k8s.ClassKey, k8s.PolicyKey:
		return value.Type == source.String
	case k8s.DefaultKey:
		return value.Type == source.Bool
	default:
		return true
	}
}

// acceptable reports whether Kubernetes takes a value for the field of that name.
func acceptable(key string, value source.Scalar) bool {
	switch {
	case !decodable(key, value):
		return false
	case key == k8s.ClassKey:
		return value.Text == "" || k8s.ValidName(value.Text)
	case key == k8s.PolicyKey:
		return value.Text == k8s.PreemptLower || value.Text == k8s.PreemptNever
	default:
		return true
	}
}

// decisiveInJSON returns the entry that decides a field whose key a JSON object may
// repeat. That is the last, but a value of the wrong type fails the object wherever
// it stands, and null clears only the fields that are pointers in Go.
func decisiveInJSON(mapping source.Node, last source.Entry) source.Entry {
	key := last.Name()
	nullClears := key == k8s.NumberKey || key == k8s.PolicyKey
	decisive := last
	for e := range mapping.Entries() {
		if e.Name() != key || e.Value.Templated() {
			continue
		}
		value := e.Value.Scalar()
		switch {
		case value.Type == source.Null:
		case !decodable(key, value):
			return e
		case !nullClears && decisive.Value.Scalar().Type == source.Null:
			decisive = e
		}
	}
	return decisive
}
