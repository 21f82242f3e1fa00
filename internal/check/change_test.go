package check_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/prioritylint/prioritylint/lint"
)

func newLinter(tb testing.TB, o lint.Options) *lint.Linter {
	tb.Helper()
	linter, err := lint.New(o)
	if err != nil {
		tb.Fatal(err)
	}
	return linter
}

const plainPod = `apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  dnsPolicy: Default
  containers: [{image: web}]
`

// applyProblem reports one problem on plainPod, and carries out its fix.
func applyProblem(t *testing.T, problem func(o *lint.Object) lint.Problem) lint.Result {
	t.Helper()
	rule := lint.Rule{ID: "own", Run: func(p *lint.Pass) { p.Report(problem(p.Object)) }}
	linter := newLinter(t, lint.Options{Rules: []lint.Rule{rule}})
	result := linter.Apply(lint.File{Path: "pod.yaml", Data: []byte(plainPod)}, func(lint.Finding) bool { return true })
	if result.Err != nil || len(result.Findings) != 1 {
		t.Fatalf("got %v and %v, want one finding", result.Findings, result.Err)
	}
	return result
}

func TestProblemWithoutAFieldPointsAtTheObject(t *testing.T) {
	result := applyProblem(t, func(*lint.Object) lint.Problem { return lint.Problem{Message: "odd"} })
	if got, want := result.Findings[0].String(), "pod.yaml:2:1: warning: odd [own]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestZeroFieldIsAbsent(t *testing.T) {
	var zero lint.Field
	for _, f := range []lint.Field{zero, zero.Get("spec", "priority")} {
		_, hasParent := f.Parent()
		isEmpty := f.Text() == "" && len(f.Fields()) == 0 && len(f.Items()) == 0 && !f.Written() && !hasParent
		if !isEmpty || f.State() != lint.Absent || f.Location() != (lint.Location{}) {
			t.Errorf("%+v is not absent", f)
		}
	}
}

func TestChanges(t *testing.T) {
	for name, test := range map[string]struct {
		changes       func(o *lint.Object) []lint.Change
		before, after string
	}{
		"a value with quotes": {
			func(o *lint.Object) []lint.Change {
				return []lint.Change{lint.Set(o.Spec.Get("dnsPolicy"), `a "b" \c`)}
			},
			"Default", `"a \"b\" \\c"`,
		},
		"missing parents": {
			func(o *lint.Object) []lint.Change {
				return []lint.Change{lint.Set(o.Spec.Get("securityContext", "seccompProfile", "type"), "RuntimeDefault")}
			},
			"spec:\n", "spec:\n  securityContext:\n    seccompProfile:\n      type: RuntimeDefault\n",
		},
		"a plain delete": {
			func(o *lint.Object) []lint.Change { return []lint.Change{lint.Delete(o.Spec.Get("dnsPolicy"))} },
			"  dnsPolicy: Default\n", "",
		},
		"a move and a new value": {
			func(o *lint.Object) []lint.Change {
				to := o.Spec.Get("hostname")
				return []lint.Change{lint.Move(o.Spec.Get("dnsPolicy"), to), lint.Set(to, "web")}
			},
			"dnsPolicy: Default", "hostname: web",
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := applyProblem(t, func(o *lint.Object) lint.Problem { return lint.Problem{Changes: test.changes(o)} })
			want := strings.Replace(plainPod, test.before, test.after, 1)
			if diff := cmp.Diff(want, string(result.Fixed)); diff != "" {
				t.Errorf("declined with %q (-want +got):\n%s", result.Findings[0].Declined, diff)
			}
		})
	}
}

func TestChangesThatMeanNothingAreDeclined(t *testing.T) {
	for name, change := range map[string]func(o *lint.Object) lint.Change{
		"a drop with nothing kept":  func(o *lint.Object) lint.Change { return lint.Drop(o.Spec.Get("dnsPolicy"), lint.Field{}) },
		"a drop of an absent field": func(o *lint.Object) lint.Change { return lint.Drop(o.Spec.Get("a"), o.Spec.Get("dnsPolicy")) },
		"a move of an absent field": func(o *lint.Object) lint.Change { return lint.Move(o.Spec.Get("a"), o.Spec.Get("b")) },
		"a move to no field":        func(o *lint.Object) lint.Change { return lint.Move(o.Spec.Get("dnsPolicy"), lint.Field{}) },
		"a delete of the root":      func(o *lint.Object) lint.Change { return lint.Delete(o.Root) },
		"a value for the root":      func(o *lint.Object) lint.Change { return lint.Set(o.Root, true) },
		"a key under a scalar":      func(o *lint.Object) lint.Change { return lint.Set(o.Spec.Get("dnsPolicy", "a"), true) },
		"the zero change":           func(*lint.Object) lint.Change { return lint.Change{} },
	} {
		t.Run(name, func(t *testing.T) {
			result := applyProblem(t, func(o *lint.Object) lint.Problem { return lint.Problem{Changes: []lint.Change{change(o)}} })
			if finding := result.Findings[0]; result.Fixed != nil || finding.Fix != nil || finding.Declined == "" {
				t.Errorf("the fix is %v, and the text %q", finding.Fix, result.Fixed)
			}
		})
	}
}
