package lint

import (
	"regexp"

	"github.com/prioritylint/prioritylint/lint/internal/source"
)

var dnsSubdomain = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`)

// decodable reports whether a value has the type of the priority field of that name.
func decodable(name string, s source.Scalar) bool {
	switch name {
	case "priority", "value":
		_, ok := s.Int()
		return ok
	case "priorityClassName", "preemptionPolicy":
		return s.Type == source.String
	case "globalDefault":
		return s.Type == source.Bool
	default:
		return true
	}
}

// acceptable reports whether Kubernetes takes a value for the field of that name.
func acceptable(name string, s source.Scalar) bool {
	switch {
	case !decodable(name, s):
		return false
	case name == "priorityClassName":
		return s.Text == "" || s.Text == nodeCritical || len(s.Text) <= 253 && dnsSubdomain.MatchString(s.Text)
	case name == "preemptionPolicy":
		return s.Text == preemptLower || s.Text == "Never"
	default:
		return true
	}
}

// decisive returns the entry that decides a field whose key a JSON object may
// repeat. That is the last, but a value of the wrong type fails the object wherever
// it stands, and null clears only the fields that are pointers in Go.
func decisive(mapping source.Node, last source.Entry) source.Entry {
	name := last.Name()
	clears := name == "priority" || name == "preemptionPolicy"
	for e := range mapping.Entries() {
		if e.Name() != name || e.Value.Templated() {
			continue
		}
		switch s := e.Value.Scalar(); {
		case s.Type == source.Null:
		case !decodable(name, s):
			return e
		case !clears && last.Value.Scalar().Type == source.Null:
			last = e
		}
	}
	return last
}
