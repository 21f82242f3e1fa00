package e2e

import (
	"slices"
	"strings"
	"testing"
)

// fixableTwists are faults that leave no doubt about the class that was meant.
var fixableTwists = slices.Concat(
	spellings(numberKey, anySyntax, wholeNumber, `"%d"`),
	spellings(numberKey, anyYAML, wholeNumber, "'%d'", "!!str %d"),
	misspellings(classKey, "priorityClass", "PriorityClassName", "priority_class_name", "priorityClasName"),
	misspellings(numberKey, "Priority", "priorty"),
	misplacements(classKey), misplacements(numberKey),
	[]twist{
		{"a wrong number", anySyntax, func(d *draft) { *d.field(numberKey) = *d.unsound(numberKey) }},
		{"the class twice", anySyntax, func(d *draft) { d.spec.append(d.field(classKey)) }},
		{"the number twice", anySyntax, func(d *draft) { d.spec.append(d.field(numberKey)) }},
		{"the class in place of the number", anySyntax, func(d *draft) { d.field(numberKey).text = d.take(classKey).text }},
		{"a misspelled class and no number", anySyntax, func(d *draft) { d.take(numberKey); d.field(classKey).key = "priorityClass" }},
		systemFault("a system number alone", func(d *draft) { d.take(classKey) }),
		systemFault("a slip in a system class", func(d *draft) { *d.field(classKey) = *d.str(classKey, "system-node-critcal") }),
		systemFault("a system class in capitals", func(d *draft) { d.field(classKey).text = strings.ToUpper(d.field(classKey).text) }),
	},
)

// staticTwists are faults only in a static pod.
var staticTwists = slices.Concat(
	literals(numberKey, anySyntax, "null"),
	literals(numberKey, anyYAML, "", "~"),
	[]twist{
		{"no number", anySyntax, func(d *draft) { d.take(numberKey) }},
		{"a merged class and no number", anyYAML, func(d *draft) { d.take(numberKey); d.spec.prepend(mapping("<<", d.take(classKey))) }},
	},
)

// systemFault is a twist of a pod that is meant to be node-critical.
func systemFault(name string, fault func(*draft)) twist {
	return twist{name, anySyntax, func(d *draft) {
		*d = *newPod(d.syntax, d.name, d.namespace, systemClasses[0])
		fault(d)
	}}
}

// TestFixedPodsGetTheirNumber asks Kubernetes about what fix leaves of faulty pods.
func TestFixedPodsGetTheirNumber(t *testing.T) {
	api := startAPIServer(t, knownClasses...)
	g := newGenerator()
	fixed := func(t *testing.T, r role, twists []twist) map[*draft]answer {
		drafts := each(twists, g.pod)
		for _, d := range drafts {
			d.twist(pick(g, twist{"LF", anySyntax, func(*draft) {}}, withCRLF, withBOM, noFinalEOL))
		}
		root := r.write(t, drafts)
		prioritylint(t, root, "fix", "--write", "--unsafe", "--classes", api.classesFile)
		for path, findings := range lint(t, root, "--classes", api.classesFile) {
			t.Errorf("%s is not fixed: %v", path, findings)
		}
		t.Logf("%d pods", len(drafts))
		return r.compare(t, api, root, drafts)
	}

	t.Run("static", func(t *testing.T) {
		for d, a := range fixed(t, staticPods, slices.Concat(fixableTwists, staticTwists)) {
			want := d.class.Value
			if d.namespace == "kube-system" || d.class.Name == clusterCritical {
				want = nodeCriticalValue
			}
			if !is(a.held, want) || !is(a.number, want) {
				t.Errorf("%v: the kubelet holds it with %s and the API server %v, want %d from both", d, show(a.held), a, want)
			}
		}
	})
	t.Run("ordinary", func(t *testing.T) {
		for d, a := range fixed(t, ordinaryPods, fixableTwists) {
			if !is(a.number, d.class.Value) {
				t.Errorf("%v: the API server %v, want %d", d, a, d.class.Value)
			}
		}
	})
}
