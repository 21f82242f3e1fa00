package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/prioritylint/prioritylint/lint"
	"github.com/prioritylint/prioritylint/rules"
)

// edited returns a text with edits made, as an editor would make them.
func edited(text string, edits []lint.Edit) string {
	lines := strings.SplitAfter(text, "\n")
	offset := func(line, column int) int {
		before := strings.Join(lines[:line-1], "")
		return len(before) + len(string([]rune(lines[line-1])[:column-1]))
	}
	for _, e := range slices.Backward(edits) {
		text = text[:offset(e.At.Line, e.At.Column)] + e.New + text[offset(e.At.EndLine, e.At.EndColumn):]
	}
	return text
}

func count(findings []lint.Finding, rule string) int {
	return len(slices.DeleteFunc(slices.Clone(findings), func(f lint.Finding) bool { return f.Rule != rule }))
}

func TestEveryFixAppliesAlone(t *testing.T) {
	linter := newLinter(t, lint.Options{Rules: rules.All()})
	lintText := func(text string) []lint.Finding {
		return linter.Lint(lint.File{Path: "a.yaml", Data: []byte(text)}).Findings
	}
	fixes := 0
	for _, manifest := range manifests(t) {
		before := lintText(manifest)
		for _, finding := range before {
			if finding.Fix == nil {
				continue
			}
			fixes++
			fixed := edited(manifest, finding.Fix.Edits)
			after := lintText(fixed)
			isGone := count(after, finding.Rule) < count(before, finding.Rule)
			if !isGone || count(after, "invalid-syntax") > count(before, "invalid-syntax") {
				t.Errorf("the fix for %v leaves %v in:\n%s", finding, after, fixed)
			}
		}
	}
	if fixes < 100 {
		t.Errorf("only %d fixes were tried", fixes)
	}
}

func TestEditsIncludeTheFixThatTheyBuildOn(t *testing.T) {
	const (
		head = "apiVersion: v1\nkind: Pod\nmetadata: {name: etcd}\nspec:\n"
		tail = "  containers:\n  - image: etcd\n"
		want = head + "  priorityClassName: system-node-critical\n  priority: 2000001000\n" + tail
	)
	linter := newLinter(t, lint.Options{Rules: rules.All()})
	for name, manifest := range map[string]string{
		"misspelled":            head + "  priorityClass: system-node-critical\n" + tail,
		"misspelled twice over": head + "  priorityClass: system-node-critcal\n" + tail,
		"misplaced":             head + tail + "    priorityClassName: system-node-critical\n",
		"misplaced and invalid": head + tail + "    priorityClassName: System_Node_Critical\n",
		"given as the number":   head + "  priority: system-node-critical\n" + tail,
	} {
		t.Run(name, func(t *testing.T) {
			findings := linter.Lint(lint.File{Path: "etc/kubernetes/manifests/etcd.yaml", Data: []byte(manifest)}).Findings
			i := slices.IndexFunc(findings, func(f lint.Finding) bool { return f.Rule == "missing-priority" && f.Fix != nil })
			if i < 0 {
				t.Fatalf("no fix adds the number: %+v", findings)
			}
			if diff := cmp.Diff(want, edited(manifest, findings[i].Fix.Edits)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
