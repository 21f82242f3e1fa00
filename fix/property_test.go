package fix_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"text/template"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/prioritylint/prioritylint/fix"
	"github.com/prioritylint/prioritylint/lint"
	"github.com/prioritylint/prioritylint/rules"
)

// TestMain makes the property tests the same on every run. Flags on the command
// line still win: -rapid.seed=0 -rapid.checks=100000 explores further.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func newLinter(tb testing.TB) *lint.Linter {
	tb.Helper()
	l, err := lint.New(lint.Options{Rules: rules.All()})
	if err != nil {
		tb.Fatal(err)
	}
	return l
}

func TestFixChangesOnlyTheIntendedBytes(t *testing.T) {
	l := newLinter(t)
	rapid.Check(t, func(t *rapid.T) {
		faulty, want := drawManifest(t, drawStyle(t))
		save := drawEncoding(t, true)
		checkFix(t, l, save(faulty), save(want))
	})
}

func TestFixKeepsDocumentsApart(t *testing.T) {
	l := newLinter(t)
	rapid.Check(t, func(t *rapid.T) {
		var faulty, want string
		for range rapid.IntRange(2, 3).Draw(t, "documents") {
			marker := pick(t, "marker", "---\n", "--- # next\n", "---\n\n", "---\nnot: [a, pod\n---\n")
			old, now := drawManifest(t, drawStyle(t))
			faulty = faulty + marker + old
			want = want + marker + now
		}
		save := drawEncoding(t, true)
		checkFix(t, l, save(faulty), save(want))
	})
}

func TestFixGoesBackThroughCarriers(t *testing.T) {
	l := newLinter(t)
	rapid.Check(t, func(t *rapid.T) {
		faulty, want := drawManifest(t, drawStyle(t))
		for level := range rapid.IntRange(1, 2).Draw(t, "levels") {
			c := drawCarrier(t, faulty, level)
			if c.opaque {
				save := drawEncoding(t, false)
				faulty = save(faulty)
				want = save(want)
			}
			faulty = c.wrap(faulty)
			want = c.wrap(want)
		}
		save := drawEncoding(t, true)
		checkFix(t, l, save(faulty), save(want))
	})
}

// checkFix demands the wanted text from one run, nothing from a second, and a diff
// that leads from the one text to the other.
func checkFix(t *rapid.T, l *lint.Linter, faulty, want string) {
	got := fix.File(l, lint.File{Path: "pod.yaml", Data: []byte(faulty)}, fix.Options{})
	fixed := faulty
	if got.Fixed != nil {
		fixed = string(got.Fixed)
	}
	if got.Err != nil || len(got.Findings) > 0 || fixed != want {
		t.Fatalf("fixing\n%s\ngives the error %v, leaves %#v and differs (-want +got):\n%s", faulty, got.Err, got.Findings, cmp.Diff(want, fixed))
	}
	if again := fix.File(l, lint.File{Path: "pod.yaml", Data: []byte(want)}, fix.Options{Unsafe: true}); again.Fixed != nil || again.StaticPods == 0 {
		t.Fatalf("a second run finds %d static pods in\n%s\nand makes of it\n%s", again.StaticPods, want, again.Fixed)
	}
	if diff := fix.Diff("pod.yaml", []byte(faulty), []byte(want)); patch(faulty, diff) != want {
		t.Fatalf("this diff does not apply to\n%s\n%s", faulty, diff)
	}
}

// TestFixedPodMeansWhatWasIntended asks the real renderer and Kubernetes' own
// parser, so that the generator is not the only witness.
func TestFixedPodMeansWhatWasIntended(t *testing.T) {
	l := newLinter(t)
	rapid.Check(t, func(t *rapid.T) {
		s := drawStyle(t)
		s.dialect = pick(t, "dialect", dialect{}, goDialect, goTrimming)
		faulty, _ := drawManifest(t, s)
		fixed := fix.File(l, lint.File{Path: "pod.yaml", Data: []byte(faulty)}, fix.Options{}).Fixed
		if fixed == nil {
			fixed = []byte(faulty)
		}
		for _, on := range []bool{true, false} {
			old := render(t, faulty, on)
			now := render(t, string(fixed), on)
			if diff := cmp.Diff(meaning(old), meaning(now)); diff != "" || meaning(now) == nil {
				t.Fatalf("more than the priority differs between\n%s\nand\n%s\n%s", old, now, diff)
			}
			var pod map[string]json.RawMessage
			var spec map[string]json.RawMessage
			if err := yaml.Unmarshal(now, &pod); err != nil || json.Unmarshal(pod["spec"], &spec) != nil {
				t.Fatalf("%v in\n%s", err, now)
			}
			// The fields may be in a branch, but never one without the other.
			got := fmt.Sprintf("%s %s", spec["priorityClassName"], spec["priority"])
			if got != `"`+nodeCritical+`" `+nodeNumber && (on || got != " ") {
				t.Fatalf("the class and the number are %s in\n%s", got, now)
			}
		}
	})
}

func render(t *rapid.T, text string, on bool) []byte {
	var out strings.Builder
	parsed, err := template.New("pod").Parse(text)
	if err == nil {
		err = parsed.Execute(&out, struct {
			On    bool
			Value int
		}{on, 30})
	}
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return []byte(out.String())
}
