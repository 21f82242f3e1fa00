package ladder

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/prioritylint/prioritylint/lint"
)

const (
	nodeCritical = "priorityClassName: system-node-critical"
	batch        = "priorityClassName: batch"
)

// viewOf returns the ladder of a stream, in which the Pods may be declared static.
func viewOf(t *testing.T, static bool, documents ...string) View {
	t.Helper()
	var ladder Ladder
	options := lint.Options{Rules: []lint.Rule{ladder.Rule()}}
	if static {
		options.Static = []string{"*"}
	}
	linter, err := lint.New(options)
	if err != nil {
		t.Fatal(err)
	}
	if r := linter.Lint(lint.File{Path: "pods.yaml", Data: []byte(strings.Join(documents, "---\n"))}); r.Err != nil {
		t.Fatal(r.Err)
	}
	return ladder.View()
}

func pod(name string, spec ...string) string {
	spec = append(spec, "containers: [{name: main, image: main}]")
	return "apiVersion: v1\nkind: Pod\nmetadata:\n  name: " + name + "\nspec:\n  " + strings.Join(spec, "\n  ") + "\n"
}

// live makes a pod look as if kubectl had printed it.
func live(pod, annotations string) string {
	return strings.Replace(pod, "metadata:\n", "metadata:\n  uid: 5d1c\n  annotations: {"+annotations+"}\n", 1) + "status: {phase: Running}\n"
}

func class(name string, fields ...string) string {
	return "apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata: {name: " + name + "}\n" + strings.Join(fields, "\n") + "\n"
}

func policy(name string, schedule ...string) string {
	return "apiVersion: policy.karmada.io/v1alpha1\nkind: PropagationPolicy\nmetadata: {name: " + name + "}\n" +
		"spec:\n  schedulePriority:\n    " + strings.Join(schedule, "\n    ") + "\n"
}

func TestPod(t *testing.T) {
	const critical, unknown = "2000001000", "?"
	type rung struct {
		Kubelet, API string
		Source       Source
		Marked       bool
	}
	defaults := class("high", "value: 20", "globalDefault: true") + "---\n" + class("low", "value: 10", "globalDefault: true")
	tests := []struct {
		name    string
		static  bool
		pod     string
		classes string // beside batch, whose value is 100
		want    rung
	}{
		{name: "nothing", pod: pod("a"), want: rung{"0", "0", fromNothing, false}},
		{name: "a class", pod: pod("a", batch), want: rung{"100", "100", fromClass, false}},
		{name: "a class and its number", pod: pod("a", batch, "priority: 100"), want: rung{"100", "100", fromField, false}},
		{name: "the lowest default", pod: pod("a"), classes: defaults, want: rung{"10", "10", fromDefault, false}},
		{name: "a misspelled class", pod: pod("a", "priorityClass: batch"), want: rung{"0", "0", fromNothing, false}},
		{name: "the last of two classes", pod: pod("a", nodeCritical, batch), want: rung{"100", "100", fromClass, false}},
		{name: "an unknown class", pod: pod("a", "priorityClassName: gold"), want: rung{unknown, unknown, fromClass, false}},
		{name: "rival definitions", pod: pod("a", batch), classes: class("batch", "value: 200"), want: rung{unknown, unknown, fromClass, false}},

		{name: "another number", pod: pod("a", batch, "priority: 5"), want: rung{unknown, "refused", fromField, false}},
		{name: "a number alone", pod: pod("a", "priority: 5"), want: rung{unknown, "refused", fromField, false}},
		{name: "another policy", pod: pod("a", batch, "preemptionPolicy: Never"), want: rung{unknown, "refused", fromClass, false}},
		{name: "no such system class", pod: pod("a", "priorityClassName: system-high"), want: rung{unknown, "refused", fromClass, false}},

		{name: "static with a class alone", static: true, pod: pod("a", nodeCritical), want: rung{"0", critical, fromClass, true}},
		{name: "static with a number alone", static: true, pod: pod("a", "priority: "+critical), want: rung{critical, "refused", fromField, true}},
		{name: "static with both", static: true, pod: pod("a", nodeCritical, "priority: "+critical), want: rung{critical, critical, fromField, false}},
		{name: "static under a default", static: true, pod: pod("a"), classes: defaults, want: rung{"0", "10", fromDefault, true}},
		{name: "static with a quoted number", static: true, pod: pod("a", batch, `priority: "100"`), want: rung{unknown, "invalid", fromField, false}},

		{name: "live with an old value", pod: live(pod("a", batch, "priority: 5"), ""), want: rung{"5", "5", fromField, false}},
		{name: "a mirror pod", pod: live(pod("a", batch, "priority: 100"), "kubernetes.io/config.mirror: 9f"), want: rung{unknown, "100", fromField, false}},

		{name: "a templated class", pod: pod("a", "priorityClassName: {{ .Values.class }}"), want: rung{unknown, unknown, fromTemplate, false}},
		{name: "branches that differ", pod: pod("a", "{% if x %}", batch, "{% else %}", nodeCritical, "{% endif %}"), want: rung{unknown, unknown, fromTemplate, false}},
		{name: "a class in one branch", pod: pod("a", "{% if x %}", batch, "{% endif %}"), want: rung{unknown, unknown, fromTemplate, false}},
		{name: "a pod under a condition", pod: "{% if x %}\n" + pod("a", batch) + "{% endif %}\n", want: rung{"100", "100", fromClass, false}},
		{name: "branches that agree", pod: pod("a", batch, "{% if x %}", "hostPID: true", "{% endif %}"), want: rung{"100", "100", fromClass, false}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var got []rung
			for _, p := range viewOf(t, test.static, test.pod, class("batch", "value: 100"), test.classes).Pods {
				got = append(got, rung{number(p.Kubelet, ""), number(p.API, p.Fate), p.Source, p.differs()})
			}
			if diff := cmp.Diff([]rung{test.want}, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestPodsRunFromHighestToUnknown(t *testing.T) {
	view := viewOf(t, false, class("batch", "value: 100"), class("idle", "value: -2147483648"),
		pod("unknown", "priorityClassName: gold"), pod("idle", "priorityClassName: idle"), pod("plain"),
		pod("second", batch), pod("third", batch), pod("first", nodeCritical),
		"apiVersion: v1\nkind: Pod\nmetadata: {name: patch}\nspec: {"+batch+"}\n")
	var got []string
	for _, p := range view.Pods {
		got = append(got, p.Object.Name)
	}
	if diff := cmp.Diff([]string{"first", "second", "third", "plain", "idle", "unknown"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestPolicies(t *testing.T) {
	const source = "priorityClassSource: KubePriorityClass"
	view := viewOf(t, false, class("batch", "value: 100"),
		policy("known", source, batch), policy("system", source, nodeCritical), policy("unknown", source, "priorityClassName: gold"),
		policy("no-class", source), policy("no-source", batch), policy("reserved", "priorityClassSource: PodPriorityClass", batch),
		policy("branches", source, "{% if x %}", batch, "{% else %}", nodeCritical, "{% endif %}"))
	var got []string
	for _, p := range view.Policies {
		got = append(got, fmt.Sprint(p.Object.Name, " ", number(p.Priority, p.Fate)))
	}
	want := []string{"system 2000001000", "known 100", "unknown ?", "no-class refused", "no-source refused", "reserved refused", "branches ?"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
