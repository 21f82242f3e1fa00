package check_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/lint"
	"github.com/prioritylint/prioritylint/rules"
)

// bulky has every part that the shortcuts leave unparsed.
const bulky = `apiVersion: v1
kind: Pod
metadata:
  name: etcd
  namespace: kube-system
spec:
  hostNetwork: true
  tolerations:
  - {operator: Exists}
  containers:
  - args:
    - --name=$(NAME)
    - |
      exec etcd

      # never reached
    image: etcd
    env:
      - name: NAME
        value: "a \"b\""
    resources:
      requests: {cpu: 1}   # one core
  volumes:
  - name: data
    hostPath:
      path: '/var/lib/etcd'
  - hostPath:
      path: /etc/ssl
    name: certificates
  - name: scratch
    emptyDir: {}
`

// manifests returns bulky as a Pod, as a workload and as JSON, and every input of the rules' fixtures.
func manifests(tb testing.TB) []string {
	tb.Helper()
	_, spec, _ := strings.Cut(strings.TrimSpace(bulky), "spec:")
	workload := "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  template:\n    spec:" + strings.ReplaceAll(spec, "\n", "\n    ") + "\n"
	compact, err := yaml.YAMLToJSON([]byte(bulky))
	var asJSON bytes.Buffer
	if err := errors.Join(err, json.Indent(&asJSON, compact, "", "  ")); err != nil {
		tb.Fatal(err)
	}
	all := []string{bulky, workload, asJSON.String()}
	for _, tree := range fixtureTrees(tb) {
		for _, path := range tree.paths() {
			all = append(all, tree[path])
		}
	}
	return all
}

func withoutShortcuts(tb testing.TB, o lint.Options) *lint.Linter {
	tb.Helper()
	l, err := check.NewWithoutShortcuts(o)
	if err != nil {
		tb.Fatal(err)
	}
	return l
}

// sameFindings returns a check that the shortcuts make no difference to a text at a path.
// The check returns how many findings the text has.
func sameFindings(tb testing.TB, path string) func(*testing.T, string) int {
	tb.Helper()
	options := lint.Options{Rules: rules.All(), Profiles: []string{"gke"}, Static: []string{"static.yaml"}, OmitEdits: true}
	quick := newLinter(tb, options)
	full := withoutShortcuts(tb, options)
	return func(t *testing.T, manifest string) int {
		t.Helper()
		f := lint.File{Path: path, Data: []byte(manifest)}
		want := full.Lint(f)
		got := quick.Lint(f)
		if got.Err != nil && want.Err == nil {
			t.Fatalf("with the shortcuts, %v in:\n%s", got.Err, manifest)
		}
		if diff := cmp.Diff(want.Findings, got.Findings); diff != "" || want.StaticPods != got.StaticPods {
			t.Fatalf("the shortcuts find %d static pods, not %d, or other findings (-full +quick):\n%s\nin:\n%s", got.StaticPods, want.StaticPods, diff, manifest)
		}
		return len(want.Findings)
	}
}

var (
	strayLines = []string{
		"priorityClassName: system-node-critical", "prioirty: 5", "PRIORITY_CLASS: a", `"\x70riority": 5`, "preemptonPolicy: Never",
		"secretKeyRef: {name: a}", "configMap: {name: a}", "# prioritylint:ignore missing-class", "{{ if .A }}", "{{ end }}", "${PRIORITY}",
		"- a", "a: b: c", "a: [b", "'a", "? a", "a: *b", "a: &b", "<<: 1", "~: a", "a: |", "---", "\tb: c", "a: !!int b",
	}
	strayBytes = []string{":", ": ", " ", "-", "#", `"`, "'", "[", "]", "{", "}", ",", `\`, "&", "*", "!", "|", "\r", "\n", "é", "\x01"}
)

// mutate makes the kind of slip that a person makes in an editor.
func mutate(random *rand.Rand, manifest string) string {
	lines := strings.SplitAfter(manifest, "\n")
	i := random.IntN(len(lines))
	at := random.IntN(len(lines[i]) + 1)
	switch random.IntN(5) {
	case 0:
		lines = slices.Delete(lines, i, i+1)
	case 1:
		lines[i] = lines[i][:at] + lines[i][min(at+1, len(lines[i])):]
	case 2:
		lines[i] = lines[i][:at] + strayBytes[random.IntN(len(strayBytes))] + lines[i][at:]
	default:
		margin := len(lines[i]) - len(strings.TrimLeft(lines[i], " -"))
		lines = slices.Insert(lines, i, strings.Repeat(" ", margin)+strayLines[random.IntN(len(strayLines))]+"\n")
	}
	return strings.Join(lines, "")
}

var mutantsFlag = flag.Int("mutants", 4, "how many damaged copies of each fixture are compared")

func TestShortcutsChangeNoFinding(t *testing.T) {
	compare := sameFindings(t, "a.yaml")
	findings := 0
	for i, manifest := range manifests(t) {
		// Each has a seed of its own, so that a new fixture changes no other's damage.
		random := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(manifest))))
		findings += compare(t, manifest)
		mutants := *mutantsFlag
		if isBulky := i < 3; isBulky {
			mutants *= 250
		}
		for range mutants {
			mutant := mutate(random, manifest)
			findings += compare(t, mutant) + compare(t, mutate(random, mutant))
		}
	}
	if findings < 1000 {
		t.Errorf("only %d findings were compared", findings)
	}
}

func TestShortcutsChangeNoFix(t *testing.T) {
	options := lint.Options{Rules: rules.All(), OmitEdits: true}
	quick := newLinter(t, options)
	full := withoutShortcuts(t, options)
	all := func(lint.Finding) bool { return true }
	fixed := 0
	for _, manifest := range manifests(t) {
		f := lint.File{Path: "a.yaml", Data: []byte(manifest)}
		want := full.Apply(f, all).Fixed
		if diff := cmp.Diff(string(want), string(quick.Apply(f, all).Fixed)); diff != "" {
			t.Errorf("the shortcuts give another text (-full +quick):\n%s", diff)
		}
		if want != nil {
			fixed++
		}
	}
	if fixed < 100 {
		t.Errorf("only %d fixes were compared", fixed)
	}
}

func TestShortcutsKeepTheVolumesThatTell(t *testing.T) {
	const (
		pod      = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  hostNetwork: true\n  containers:\n  - image: a\n  volumes:\n"
		scratch  = "  - name: scratch\n    emptyDir: {}\n"
		hostPath = "  - name: data\n    hostPath:\n      path: /data\n"
	)
	compare := sameFindings(t, "a.yaml")
	for volumes, want := range map[string]int{
		scratch + scratch + hostPath + hostPath:                     1,
		"  - name: a\n  # hostPath:\n" + scratch + hostPath:         1,
		"  - csv:\n      hostPath:\n" + scratch + hostPath:          1,
		hostPath + scratch + "  - configMap: {name: a}\n":           0,
		hostPath + "  - cephfs:\n      secretRef: {name: a}\n":      0,
		hostPath + "  - projected: {sources: [{secret: {a: b}}]}\n": 0,
	} {
		if got := compare(t, pod+volumes); got != want {
			t.Errorf("got %d findings, want %d, with:\n%s", got, want, volumes)
		}
	}
}

func TestShortcutsChangeNoFindingInALargeList(t *testing.T) {
	const yurt = `- apiVersion: apps.openyurt.io/v1alpha1
  kind: YurtStaticSet
  spec:
    template:
      spec:
        containers:
        - image: hub
        volumes:
        - secret: {secretName: token}
`
	pod := "- " + strings.ReplaceAll(bulky, "\n", "\n  ") + "  priorityClass: batch\n"
	const pods = 3000 // enough for the List to be read item by item
	list := "kind: List\nitems:\n" + strings.Repeat(pod, pods) + yurt
	if findings := sameFindings(t, "a.yaml")(t, list); findings <= pods {
		t.Errorf("only %d findings were compared", findings)
	}
}

func TestShortcutsKeepWhatHasFewSigns(t *testing.T) {
	for path, content := range map[string]string{
		"patch.yaml":  "patches:\n- target: {kind: PriorityClass}\n  patch: |\n    - {op: add, path: /globalDefaul, value: true}\n",
		"kindless.sh": "DIR=/etc/kubernetes\ncat >$DIR/manifests/vip.yaml <<EOF\nspec:\n  containers: [{image: vip}]\nEOF\n",
		"wrapped.sh":  "vip manifest | sudo tee \\\n  /etc/kubernetes/manifests/vip.yaml\n",
	} {
		if got := sameFindings(t, path)(t, content); got != 1 {
			t.Errorf("%s has %d findings, want 1", path, got)
		}
	}
}

func TestShortcutsHeedTheLastOfRepeatedKeys(t *testing.T) {
	compare := sameFindings(t, "a.yaml")
	for _, first := range []string{"labels: {tier: control-plane}", "labels:\n    tier: control-plane", "'labels':\n    tier: control-plane"} {
		start := "apiVersion: v1\nkind: Pod\nmetadata:\n  name: etcd\n  " + first
		const end = "\nspec:\n  containers:\n  - image: etcd\n"
		if compare(t, start+end) != 1 || compare(t, start+"\n  labels:\n    app: etcd"+end) != 0 {
			t.Errorf("%q should make the pod static, unless it is overridden", first)
		}
	}
}

func TestShortcutsKeepTheReferencesOfStaticPodsWithoutAKind(t *testing.T) {
	const pod = `spec:
  priorityClassName: system-node-critical
  priority: 2000001000
  volumes:
  - secret: {secretName: token}
`
	const asJSON = `{"spec": {"priorityClassName": "system-node-critical", "volumes": [{"secret": {"secretName": "token"}}]}}`
	const items = 1200 // enough for the List to be read item by item
	item := "- metadata: {name: etcd} # " + strings.Repeat("-", 1000) + "\n  " + strings.ReplaceAll(pod, "\n", "\n  ") + "\n"
	for path, test := range map[string]struct {
		text string
		want int
	}{
		"patches/etcd+strategic.yaml": {pod, 1},
		"patches/etcd+merge.json":     {asJSON, 1},
		"node.sh":                     {"cat >/etc/kubernetes/patches/etcd.yaml <<EOF\nspec:\n  serviceAccountName: etcd\nEOF\n", 1},
		"static.yaml":                 {"apiVersion: v1\nkind: PodList\nitems:\n" + strings.Repeat(item, items), items},
	} {
		if got := sameFindings(t, path)(t, test.text); got != test.want {
			t.Errorf("%s has %d findings, want %d", path, got, test.want)
		}
	}
}

// The workload never mentions priority, and its tolerations are part of its bulk.
const tolerant = `apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
spec:
  template:
    spec:
      tolerations:
      - operator: Exists
      containers:
      - image: agent
`

// tolerationRule reports each toleration, and is about the given keys.
func tolerationRule(keys ...string) lint.Rule {
	return lint.Rule{ID: "toleration", Keys: keys, Run: func(p *lint.Pass) {
		for _, toleration := range p.Object.Spec.Get("tolerations").Items() {
			p.Report(lint.Problem{At: toleration.Get("operator"), Message: "it tolerates"})
		}
	}}
}

func TestShortcutsFollowTheKeysOfRules(t *testing.T) {
	for name, test := range map[string]struct {
		rule lint.Rule
		want int
	}{
		"without the key, the workload is not parsed": {tolerationRule("priority"), 0},
		"with the key, it is":                         {tolerationRule("priority", "tolerations"), 1},
		"with no keys, all is parsed":                 {tolerationRule(), 1},
	} {
		t.Run(name, func(t *testing.T) {
			linter := newLinter(t, lint.Options{Rules: append(rules.All(), test.rule), OmitEdits: true})
			result := linter.Lint(lint.File{Path: "a.yaml", Data: []byte(tolerant)})
			if result.Err != nil || len(result.Findings) != test.want {
				t.Errorf("got %v and %v, want %d findings", result.Findings, result.Err, test.want)
			}
		})
	}
}

func TestReadingAnUnlistedKeyIsAnError(t *testing.T) {
	asksIfWritten := tolerationRule("priority")
	asksIfWritten.Run = func(p *lint.Pass) { p.Object.Spec.Get("tolerations").Written() }
	for _, rule := range []lint.Rule{tolerationRule("priority"), asksIfWritten} {
		linter := newLinter(t, lint.Options{Rules: []lint.Rule{rule}, OmitEdits: true})
		result := linter.Lint(lint.File{Path: "a.yaml", Data: []byte(tolerant + "      priority: 0\n")})
		const want = `a.yaml: the rule toleration reads "tolerations", which its Keys do not list`
		if result.Err == nil || result.Err.Error() != want {
			t.Errorf("got %v, want %s", result.Err, want)
		}
	}
}

func FuzzShortcuts(f *testing.F) {
	for _, manifest := range manifests(f)[:40] {
		f.Add(manifest)
	}
	compare := sameFindings(f, "a.yaml")
	f.Fuzz(func(t *testing.T, manifest string) { compare(t, manifest) })
}
