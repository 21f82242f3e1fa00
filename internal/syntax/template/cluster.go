package template

import (
	"slices"

	"github.com/prioritylint/prioritylint/internal/pattern"
)

var (
	// A named template is taken to be about the cluster, since most that a test calls are.
	aboutCluster = pattern.Lazy(`(?i)capabilities|version|semver|minor|legacy|v1alpha|v1beta|api_?(group|resource)|\b(include|lookup) `)
	assigned     = pattern.Lazy(`^\W*?(?:(\$\w+)|(?:set\s+)?(\w+))\s*:?=`)
	identifier   = pattern.Lazy(`\$?\w+`)
)

// EndsInClusterTest reports whether data, which is the start of a template, ends inside a
// conditional whose test may be about the cluster's version or APIs.
func EndsInClusterTest(data []byte) bool {
	tests := clusterTests{variables: map[string]bool{}}
	for t := range scan(data) {
		tests.add(t, data[t.Start:t.End])
	}
	return tests.outermost > 0
}

// clusterTests follows which of the open conditionals may be about the cluster's version or APIs.
type clusterTests struct {
	depth int
	// outermost is the depth of the outermost that is, or 0.
	outermost int
	variables map[string]bool // those whose values are
}

// add takes in the next tag, which is written as source.
func (c *clusterTests) add(t tag, source []byte) {
	c.depth = max(0, c.depth+t.nesting())
	if c.depth < c.outermost {
		c.outermost = 0
	}
	switch t.role {
	case opens, continues:
		if c.outermost == 0 && c.isAboutCluster(source) {
			c.outermost = c.depth
		}
	case silent:
		match := assigned().FindSubmatch(source)
		if match != nil && (c.outermost > 0 || c.isAboutCluster(source)) {
			c.variables[string(match[1])+string(match[2])] = true
		}
	default:
	}
}

func (c *clusterTests) isAboutCluster(source []byte) bool {
	holdsAnswer := func(name []byte) bool { return c.variables[string(name)] }
	return aboutCluster().Match(source) || slices.ContainsFunc(identifier().FindAll(source, -1), holdsAnswer)
}
