package check

import "slices"

// A Rule says what is wrong with an object, and what it wants instead. It
// does no I/O and computes no offset, and it does not know whether the object
// came from JSON, a template or base64.
type Rule struct {
	ID       string
	Severity Severity
	Summary  string // one line
	Doc      string // a page of Markdown
	// Run is called for each object, once for each rendering of its template,
	// and from several goroutines.
	Run func(*Pass)

	// Applies, if set, tells whether the options give the rule anything to do.
	Applies func(Options) bool
	// Always makes the rule run where Applies says no, for the few faults that it can
	// find even then. Its ignores are not called unused there.
	Always bool
	// Roles are those of the objects that the rule is run on. If there are none, it
	// is run on pods, classes, policies and quotas, and on no role that is added later.
	Roles []Role
	// Mends marks a rule about how a field is written. Such rules run first. Later
	// rules read the field of each of their findings as its fix would leave it, or
	// as [Invalid] if it has none. In that way one mistake gives one finding. Most
	// rules leave it unset.
	Mends bool
	// Keys, if set, promises that the rule finds nothing in a workload or a custom
	// resource that mentions neither priority nor one of these keys. If all rules
	// promise that, such documents are not parsed.
	//
	// Nor, with [Options.OmitEdits], are a pod's arguments, variables, probes, labels
	// and the like, unless they are listed. Reading one that is not is a [Result.Err].
	Keys []string
}

func (r *Rule) appliesUnder(o Options) bool { return r.Applies == nil || r.Applies(o) }

// runsOn reports whether the rule is run on objects of a role.
func (r *Rule) runsOn(role Role) bool {
	if len(r.Roles) == 0 {
		return role <= QuotaRole
	}
	return slices.Contains(r.Roles, role)
}

func (r *Rule) isAboutFacts() bool { return len(r.Roles) > 0 && slices.Min(r.Roles) >= FaultRole }

// A Problem is a finding as a rule states it.
type Problem struct {
	// At is the field concerned. For one that is not written, the finding points
	// at the nearest key above it. If it is unset, it points at the object.
	At      Field
	Message string
	Related []Location

	Fix     string   // the title of the fix
	Changes []Change // the fix, which is made whole or not at all
	Unsafe  bool
}
