package lint

import (
	"cmp"
	"slices"
)

const (
	nodeCritical    = "system-node-critical"
	clusterCritical = "system-cluster-critical"
	preemptLower    = "PreemptLowerPriority"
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

	mayBeDefault bool
	abs          string // the absolute path of At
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

// builtIn returns a class that every cluster has, or that a profile's does.
func (l *Linter) builtIn(name string) (Class, bool) {
	class := Class{Name: name, Policy: preemptLower, Exact: true}
	switch {
	case name == nodeCritical:
		class.Value = 2_000_001_000
	case name == clusterCritical:
		class.Value = 2_000_000_000
	case name == "openshift-user-critical" && slices.Contains(l.options.Profiles, "openshift"):
		class.Value = 1_000_000_000
	default:
		return Class{}, false
	}
	return class, true
}

// Class returns the definition that an object with the [ClassRole] makes.
func (o *Object) Class() Class {
	name, value := o.Root.Get("metadata", "name"), o.Root.Get("value")
	policy, isDefault := o.Root.Get("preemptionPolicy"), o.Root.Get("globalDefault")
	class := Class{Name: o.Name, Origin: FromScope, At: value.Location(), abs: o.check.file.entry.Abs}
	class.Value, class.Exact = value.Int()
	class.Policy, _ = policy.Str()
	class.Policy = cmp.Or(class.Policy, preemptLower)
	class.Exact = class.Exact && (policy.State() == Absent || policy.State() == Known)
	class.Default, _ = isDefault.Bool()
	class.mayBeDefault = class.Default || isDefault.State() == Templated
	class.Conditional = slices.ContainsFunc([]Field{o.Root, name, value, policy, isDefault}, o.Conditional)
	return class
}

// Differs reports whether two definitions are known to differ in a field that
// cannot be changed.
func (c Class) Differs(other Class) bool {
	return c.Exact && other.Exact && (c.Value != other.Value || c.Policy != other.Policy)
}
