package rules

import (
	"fmt"
	"strings"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/internal/deploy"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/lint"
)

var immutableClassChange = lint.Rule{
	ID:       "immutable-class-change",
	Severity: lint.Error,
	Summary:  "A PriorityClass's value or preemptionPolicy has changed (with --base or --classes)",
	Applies:  func(o lint.Options) bool { return o.Base != "" || len(o.Classes) > 0 },
	Keys:     priorityKeys,
	Run: func(p *lint.Pass) {
		o := p.Object
		if !isNamedClass(o) || k8s.IsSystemClass(o.Name) || check.TimingOf(o).Recreated || check.Deployment(p).Recreates(o.Name) {
			return
		}
		old, changed := changedFrom(check.ClassOf(o), check.Deployment(p).Previous(o.Name))
		if !changed {
			return
		}
		at, ours, theirs := difference(o, old)
		uses := check.Deployment(p).Users(o.Name)
		related := locations(old)
		for _, use := range uses.First {
			related = append(related, use.At)
		}
		users := ""
		if uses.Total > 0 {
			users = "; it is used by " + deploy.List([]string{userName(uses.First[0])}, uses.Total)
		}
		p.Report(lint.Problem{
			At: at,
			Message: fmt.Sprintf("%v has %s, but had %s at %s, so the API server will refuse the update%s",
				o, ours, theirs, whereItWas(old, at.Location().Path), users),
			Related: related,
		})
	},
}

// whereItWas says where the previous definition of a class in a file is. For one in
// a git revision of the same file, the revision says enough.
func whereItWas(old lint.Class, path string) string {
	if revision, sameFile := strings.CutSuffix(old.At.Path, ":"+path); sameFile {
		return revision
	}
	return old.At.String()
}

// changedFrom returns the previous definition that a class has changed from. Where
// one origin has several definitions, matching any of them is no change.
func changedFrom(class lint.Class, previous []lint.Class) (lint.Class, bool) {
	matched := map[deploy.Origin]bool{}
	for _, old := range previous {
		if !old.Differs(class) {
			matched[old.Origin] = true
		}
	}
	for _, old := range previous {
		if !matched[old.Origin] {
			return old, true
		}
	}
	return lint.Class{}, false
}

// userName names an object, or else the file that names a class.
func userName(use summary.Use) string {
	if use.Kind == "" || use.Name == "" {
		return use.At.Path
	}
	return fmt.Sprintf("%s %q", use.Kind, use.Name)
}
