package examples_test

import (
	"testing"

	"github.com/prioritylint/prioritylint/lint"
)

// These are the names that the release's manual shows, beside those of its examples.
func TestTheRuleOfTheManual(t *testing.T) {
	rule := lint.Rule{ID: "never-preempts", Severity: lint.Warning, Keys: []string{"preemptionPolicy"}}
	rule.Run = func(p *lint.Pass) {
		var cluster *lint.Cluster = p.Cluster
		policy := p.Object.Spec.Get("preemptionPolicy")
		class, known := cluster.Resolve("system-node-critical")
		if p.Object.Static && policy.Text() == "Never" && known && p.Enabled(rule.ID, policy) {
			p.Report(lint.Problem{At: policy, Message: p.Object.String(), Fix: "Change it", Changes: []lint.Change{lint.Set(policy, class.Policy)}})
		}
	}
	linter, err := lint.New(lint.Options{Rules: []lint.Rule{rule}, Static: []string{"a.yaml"}})
	if err != nil {
		t.Fatal(err)
	}
	result := linter.Lint(lint.File{Path: "a.yaml", Data: []byte("apiVersion: v1\nkind: Pod\nspec: {preemptionPolicy: Never}\n")})
	if len(result.Findings) != 1 || result.Findings[0].Fix == nil {
		t.Errorf("got %v, want one finding with a fix", result.Findings)
	}
}
