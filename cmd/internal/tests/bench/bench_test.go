//go:build unix

package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/prioritylint/prioritylint/fix"
	"github.com/prioritylint/prioritylint/lint"
	"github.com/prioritylint/prioritylint/rules"
)

func newLinter(tb testing.TB) *lint.Linter {
	tb.Helper()
	l, err := lint.New(lint.Options{Rules: rules.All()})
	if err != nil {
		tb.Fatal(err)
	}
	return l
}

// The figures mean little unless the tree holds what it is said to.
func TestMixedTree(t *testing.T) {
	const files = 100
	l := newLinter(t)
	var static, findings, size int
	for n := range files {
		data := []byte(mixed(n))
		result := l.Lint(lint.File{Path: "app.yaml", Data: data})
		static += result.StaticPods
		findings += len(result.Findings)
		size += len(data)
	}
	if static != 2 || findings != 1 {
		t.Errorf("%d files have %d static pods and %d findings; want 2 and 1", files, static, findings)
	}
	if mean := size / files; mean < 2800 || mean > 3200 {
		t.Errorf("the mean size is %d bytes, want about 3000", mean)
	}
}

func BenchmarkFile(b *testing.B) {
	l := newLinter(b)
	for name, n := range map[string]int{"static": 0, "class": 1, "workload": 20, "configmap": 40} {
		f := lint.File{Path: "app.yaml", Data: []byte(mixed(n))}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(f.Data)))
			for b.Loop() {
				l.Lint(f)
			}
		})
	}
}

// repeat joins n copies of format, in each of which "#" stands for its number.
func repeat(n int, format string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
	}
	return b.String()
}

const (
	pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: p#, namespace: kube-system}\n" +
		"spec:\n  hostNetwork: true\n  containers: [{name: a, image: a}]\n  priorityClassName: system-node-critical\n"
	jsonPod = `{"apiVersion":"v1","kind":"Pod","metadata":{"name":"p#"},"spec":{"priorityClass":"system-node-critical","containers":[]}}`
	class   = "apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata: {name: c#}\nvalue: #\nglobalDefault: true\n"
)

// shapes are files that grow in one way, each with something to fix.
var shapes = map[string]func(n int) string{
	"documents":    func(n int) string { return repeat(n, "---\n"+pod) },
	"keys":         func(n int) string { return pod + repeat(n, "  key#: value\n") },
	"duplicates":   func(n int) string { return pod + repeat(n, "  priorityClassName: system-node-critical\n") },
	"placeholders": func(n int) string { return pod + repeat(n, "  key#: {{ .a }}-${b}\n  {{ include \"c\" }}\n") },
	"one line":     func(n int) string { return pod + "  key: [" + repeat(n, "{a: \"{{ .a }} $b é\"}, ") + "]\n" },
	"conditionals": func(n int) string {
		return pod + repeat(n, "  {{ if .a# }}\n  key#: a\n  {{ else }}\n  key#: b\n  {{ end }}\n")
	},
	"else-if": func(n int) string {
		return pod + "  {{ if .a }}\n" + repeat(n, "  {{ else if .a# }}\n  key: a\n") + "  {{ end }}\n"
	},
	"list items":  func(n int) string { return `{"kind":"List","items":[` + repeat(n, jsonPod+",") + jsonPod + "]}" },
	"payloads":    func(n int) string { return "data:\n" + repeat(n, "  p#: |\n"+indent(pod, 4)) },
	"one payload": func(n int) string { return "data: |\n" + indent(repeat(n, "---\n"+pod), 2) },
	"heredocs":    func(n int) string { return "#!/bin/sh\n" + repeat(n, "cat >/p#.yaml <<E#\n"+pod+"E#\n") },
	"classes":     func(n int) string { return repeat(n, "---\n"+class) },
	"containers": func(n int) string {
		return "apiVersion: v1\nkind: Pod\nspec:\n  containers:\n" + repeat(n, "  - image: a\n    priorityClassName: system-node-critical\n")
	},
}

func mustFix(tb testing.TB, l *lint.Linter, f lint.File) {
	tb.Helper()
	r := fix.File(l, f, fix.Options{Unsafe: true})
	if r.Err != nil || r.Fixed == nil || fix.Diff(f.Path, f.Data, r.Fixed) == "" {
		tb.Fatalf("nothing was fixed: %v", r.Err)
	}
}

func TestEachShapeHasAFix(t *testing.T) {
	l := newLinter(t)
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) { mustFix(t, l, lint.File{Path: "app.yaml", Data: []byte(shape(10))}) })
	}
}

// BenchmarkGrowth fixes each shape at two sizes. Where the work is linear, the time
// for each repetition is about the same at both.
func BenchmarkGrowth(b *testing.B) {
	l := newLinter(b)
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		for _, n := range []int{1000, 10_000} {
			f := lint.File{Path: "app.yaml", Data: []byte(shapes[name](n))}
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				for b.Loop() {
					mustFix(b, l, f)
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/repetition")
			})
		}
	}
}
