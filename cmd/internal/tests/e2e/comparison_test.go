package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A prediction is what lint and inspect say about a directory.
type prediction struct {
	root     string
	findings map[string][]finding
	rungs    map[podID]rung
}

func predict(t *testing.T, api *apiServer, root string) prediction {
	t.Helper()
	return prediction{root, lint(t, root, "--classes", api.classesFile), inspect(t, root, "--classes", api.classesFile)}
}

// A comparison holds what prioritylint says about one draft, to be set against
// what Kubernetes did with it.
type comparison struct {
	t          *testing.T
	draft      *draft
	text       string // its file as it is now
	findings   []finding
	rung       rung
	kubernetes string // what it did, for messages
}

func (p prediction) about(t *testing.T, d *draft, path string) *comparison {
	c := &comparison{t: t, draft: d, text: readFile(t, filepath.Join(p.root, path))}
	c.findings = slices.DeleteFunc(p.findings[path], func(f finding) bool { return strings.HasPrefix(f.Object.Name, neighbourPrefix) })
	var listed bool
	if c.rung, listed = p.rungs[podID{path, d.name}]; !listed {
		// The ladder leaves out a pod that cannot be read at all.
		c.rung.Fate = invalid
	}
	return c
}

func (c *comparison) errorf(format string, args ...any) {
	c.t.Helper()
	var findings strings.Builder
	for _, f := range c.findings {
		fmt.Fprintf(&findings, "\n  %s [%s]", f.Message, f.Rule)
	}
	c.t.Errorf("%v: %s\n  %s%s\n  %q", c.draft, fmt.Sprintf(format, args...), c.kubernetes, &findings, c.text)
}

// body returns the file as a request. It is labelled JSON if it was written as
// that and still starts so.
func (c *comparison) body() body {
	if c.draft.syntax == plainJSON && strings.HasPrefix(strings.TrimSpace(c.text), "{") {
		return asJSON(c.text)
	}
	return body{"application/yaml", c.text}
}

func (c *comparison) fired(rules ...string) bool {
	return slices.ContainsFunc(c.findings, func(f finding) bool { return slices.Contains(rules, f.Rule) })
}

// expectRules demands that one of the rules fired, or that none did.
func (c *comparison) expectRules(want bool, rules []string) {
	c.t.Helper()
	switch fired := c.fired(rules...); {
	case want && !fired:
		c.errorf("lint reports none of %v", rules)
	case !want && fired:
		c.errorf("lint reports a refusal or a dropped field that does not happen")
	}
}

// readsAsMended reports whether lint found a stray field. It then judges the object
// as the fix would leave it, which is not the object that Kubernetes was given.
func (c *comparison) readsAsMended() bool { return c.fired(strayRules...) }

// expectWarnings demands a stray field exactly where the API server dropped one.
// It gives no warnings for a request that it cannot decode or route.
func (c *comparison) expectWarnings(a answer) {
	c.t.Helper()
	if !strings.HasPrefix(a.refusal, "400") && !strings.HasPrefix(a.refusal, "404") {
		c.expectRules(a.droppedField(), strayRules)
	}
}

// expectAdmission demands the matching error for a refusal, and otherwise none.
func (c *comparison) expectAdmission(a answer) {
	c.t.Helper()
	switch {
	case c.readsAsMended():
	case a.accepted():
		c.expectRules(false, refusalRules())
	default:
		c.expectRules(true, a.foretelling())
	}
}

func (c *comparison) expectRung(want rung) {
	c.t.Helper()
	if !cmp.Equal(c.rung, want) {
		c.errorf("inspect shows %v, want %v", c.rung, want)
	}
}
