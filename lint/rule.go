package lint

// A Rule says what is wrong with an object, and what it wants in its place. It
// does no I/O and computes no offset, and it does not know whether the object
// came from JSON, a template or base64.
//
// The linter itself reports under the IDs invalid-syntax, unchecked-file,
// unused-ignore and shadowed-manifest, if there are rules with those IDs.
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
	// Mends marks a rule about how a field is written. Such rules run first, even
	// if they are disabled. Later rules read each field that they report as its
	// fix would leave it, or as [Invalid] if it has none. In that way one mistake
	// gives one finding. Most rules leave it unset.
	Mends bool
	// PriorityOnly promises that the rule reads only metadata and priority fields,
	// and finds nothing in a workload or a custom resource that never mentions
	// priority. If all rules do, such documents are not parsed, and nor are a
	// pod's arguments, variables, probes and the like.
	PriorityOnly bool
}

// A Pass is one rule's look at one object.
type Pass struct {
	Object  *Object
	Cluster *Cluster
	// StaticClass is [Options.StaticClass], with its default filled in.
	StaticClass string

	rule *Rule
}

// A Problem is a finding as a rule states it.
type Problem struct {
	// At is the field concerned. For one that is not written, the finding points
	// at the nearest key above it.
	At      Field
	Message string
	Related []Location

	Fix     string   // the title of the fix
	Changes []Change // the fix, which is made whole or not at all
	Unsafe  bool
}

// Report records a problem.
func (p *Pass) Report(problem Problem) {
	r := &report{Problem: problem, rule: p.rule.ID, object: p.Object, refuses: p.rule.Severity == Error, mends: p.rule.Mends}
	r.awaits = r.dependency()
	p.Object.reports = append(p.Object.reports, r)
	if p.rule.Mends {
		p.Object.mend(r)
	}
}
