package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// TestAgreement gives the same generated manifests to Kubernetes and to
// prioritylint, in a cluster without a default class and in one with.
func TestAgreement(t *testing.T) {
	clusters := []struct {
		name     string
		defaults []class
	}{
		{"no default", nil},
		{"default", []class{{Name: "usual", Value: 100, Policy: never, Default: true}}},
	}
	g := newGenerator()
	for _, cluster := range clusters {
		pods := append(each(podTwists, g.pod), g.mixes(250, podTwists, g.pod)...)
		classes := append(each(classTwists, g.class), g.mixes(150, classTwists, g.class)...)
		t.Run(cluster.name, func(t *testing.T) {
			api := startAPIServer(t, slices.Concat(knownClasses, cluster.defaults)...)
			t.Run("static pods", func(t *testing.T) { testAgreement(t, api, staticPods, pods) })
			t.Run("ordinary pods", func(t *testing.T) { testAgreement(t, api, ordinaryPods, pods) })
			t.Run("classes", func(t *testing.T) { testAgreement(t, api, priorityClasses, classes) })
		})
	}
}

// testAgreement compares the drafts, and then whatever the safe fixes make of
// them. No safe fix may spoil what Kubernetes accepted.
func testAgreement(t *testing.T, api *apiServer, r role, drafts []*draft) {
	root := r.write(t, drafts)
	before := r.compare(t, api, root, drafts)

	prioritylint(t, root, "fix", "--write", "--classes", api.classesFile)
	var changed []*draft
	for _, d := range drafts {
		if path := filepath.Join(root, r.path(d)); readFile(t, path) == r.text(d) {
			must(t, os.Remove(path))
		} else {
			changed = append(changed, d)
		}
	}
	if len(changed) == 0 {
		t.Fatal("fix changed nothing")
	}
	after := r.compare(t, api, root, changed)
	for _, d := range changed {
		if before[d].accepted() && !after[d].accepted() {
			t.Errorf("%v: after a safe fix, the API server %v\n  %q", d, after[d], readFile(t, filepath.Join(root, r.path(d))))
		}
	}
	t.Logf("as generated: %s; changed by fix: %s", summarise(before), summarise(after))
}

func summarise(answers map[*draft]answer) string {
	accepted := 0
	for _, a := range answers {
		if a.accepted() {
			accepted++
		}
	}
	return fmt.Sprintf("%d, of which %d accepted", len(answers), accepted)
}
