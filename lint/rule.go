package lint

import "github.com/prioritylint/prioritylint/internal/check"

// These are what it takes to write a rule.
type (
	// A Rule says what is wrong with an object, and what it wants instead. It does no
	// I/O, and does not know whether the object came from JSON, a template or base64.
	Rule = check.Rule
	// A Pass is one rule's look at one Object. The rule calls its method Report for each
	// [Problem].
	Pass = check.Pass
	// An Object is a pod, a PriorityClass or another thing to check. Its Spec is the
	// mapping with the fields of interest.
	Object = check.Object
	// A Role is what an object is to the rules.
	Role = check.Role
	// A Field is a value in an object, or where one would be. Its method Get leads to
	// another, and State says what is known of it.
	Field = check.Field
	// A State is what is known about a field's value.
	State = check.State
	// A Cluster knows the classes around a file. Its method Resolve looks one up.
	Cluster = check.Cluster
	// A Class is one definition of a PriorityClass.
	Class = check.Class
	// A Problem is a finding as a rule states it.
	Problem = check.Problem
	// A Change is one step of a fix. The linter turns it into bytes.
	Change = check.Change
)

// The roles that a rule is run on, unless it lists others.
const (
	PodRole    = check.PodRole    // a Pod, or the pod template of a workload or a custom resource
	ClassRole  = check.ClassRole  // a PriorityClass
	PolicyRole = check.PolicyRole // a Karmada PropagationPolicy or ClusterPropagationPolicy
	QuotaRole  = check.QuotaRole  // a ResourceQuota
)

// The states of a field.
const (
	Absent    = check.Absent    // not written, null or ""
	Known     = check.Known     // written, with a value that can be read
	Templated = check.Templated // written, with a placeholder in its value
	Invalid   = check.Invalid   // a priority field, with a value that Kubernetes refuses
	Possible  = check.Possible  // not written here, but a placeholder or another branch of the template may set it
)

// Set gives a field a value, and adds the field and any missing parents if it is absent.
func Set[T string | int32 | bool](f Field, value T) Change { return check.Set(f, value) }

// Move takes a field's value to another field, which is absent. Within one
// mapping that renames the key.
func Move(from, to Field) Change { return check.Move(from, to) }

// Drop deletes a field that says no more than one that is kept.
func Drop(f, kept Field) Change { return check.Drop(f, kept) }

// Delete deletes a field.
func Delete(f Field) Change { return check.Delete(f) }
