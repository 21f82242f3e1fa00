package check

import (
	"github.com/prioritylint/prioritylint/internal/deploy"
	"github.com/prioritylint/prioritylint/internal/summary"
)

// A Class is one definition of a PriorityClass.
type Class struct {
	Name    string
	Value   int32
	Policy  string // its preemptionPolicy, with the default filled in
	Default bool
	// Exact is set if Value and Policy are known. They are not if a template sets
	// them, if they are invalid, or if definitions disagree.
	Exact bool
	// Conditional is set if a template writes the definition only in some cases.
	Conditional bool

	Origin Origin
	At     Location // of its value; zero for a built-in class
}

// An Origin is where knowledge of a class comes from.
type Origin int

// The origins.
const (
	BuiltIn       Origin = iota // Kubernetes, or a profile's platform
	FromScope                   // the files around the one being checked
	FromInventory               // [Options.Classes]
	FromBase                    // [Options.Base]
)

var origins = map[deploy.Origin]Origin{
	deploy.FromFiles:     FromScope,
	deploy.FromInventory: FromInventory,
	deploy.FromBase:      FromBase,
}

func newClass(c summary.Class, origin Origin) Class {
	return Class{
		Name:        c.Name,
		Value:       c.Value,
		Policy:      c.Policy,
		Default:     c.Default,
		Exact:       c.Exact,
		Conditional: c.Conditional,
		Origin:      origin,
		At:          Location(c.At),
	}
}

// Differs reports whether two definitions are known to differ in a field that
// cannot be changed.
func (c Class) Differs(other Class) bool { return c.fact().Differs(other.fact()) }

// fact returns as much of the class as it is compared by.
func (c Class) fact() summary.Class {
	return summary.Class{Name: c.Name, Value: c.Value, Policy: c.Policy, Exact: c.Exact}
}
