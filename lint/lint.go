// Package lint checks the priority of Kubernetes pods and the classes behind it.
//
// A [Linter] runs a set of [Rule]s over the bytes of a [File], or over a tree
// with [Walk]. It reads YAML and JSON as Kubernetes does, templates unrendered,
// and pods inside other files. Package rules has the built-in rules, and package
// fix applies what they propose.
//
// This package is the public face of the linter. Its types are declared beside the code
// that works on them, where each field and method has its comment.
package lint

import (
	"context"
	"iter"

	"github.com/prioritylint/prioritylint/internal/check"
)

type (
	// A Linter checks files. Its method Lint returns the findings in one, and Apply also
	// makes a round of fixes in memory. It is safe for concurrent use.
	Linter = check.Linter
	// Options configure a [Linter]. Only Rules is required.
	Options = check.Options
	// An Override changes some of the [Options] for the files that it matches.
	Override = check.Override
	// A File is a Path and the Data to check. One that [Walk] read sees the files around
	// it, and so does one from its method StandIn. Any other sees only itself.
	File = check.File

	// A Result is what came of checking one file: its Findings, or an Err.
	Result = check.Result
	// A Finding is one fault that a rule found.
	Finding = check.Finding
	// A Severity says how much a finding matters.
	Severity = check.Severity
	// A Location is a range of a file, as an editor shows it.
	Location = check.Location
	// A Ref names a Kubernetes object.
	Ref = check.Ref
	// A Fix is the repair on offer for a finding.
	Fix = check.Fix
	// An Edit replaces a range of a file by new text.
	Edit = check.Edit
	// A Payload is the change to a document inside another, in decoded form.
	Payload = check.Payload
)

// The severities.
const (
	Error   = check.Error   // Kubernetes refuses or ignores what was written
	Warning = check.Warning // it is accepted, but does less than it seems to
	Note    = check.Note    // something could not be checked
)

// New checks the options, and reads the classes and the revision that they name.
func New(o Options) (*Linter, error) { return check.New(o) }

// Walk reads the files at and under the paths, and calls work for each of them on
// all cores. It yields the results in the same order on every run. Each walk reads
// the disk anew, and work may keep or change the data that it is given.
//
// A path that is passed over or cannot be read is given to work too, without data, so
// that linting it says why. Once ctx is done no new file is started, and the check of a
// file at hand ends with the context's error.
func Walk[T any](ctx context.Context, l *Linter, paths []string, work func(File) T) iter.Seq[T] {
	return check.Walk(ctx, l, paths, work)
}
