package report_test

import (
	"encoding/base64"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// sarifSchema returns the schema that OASIS publishes. It is read from go-sarif's
// source, whose own Validate sees only the fields that its types have kept.
var sarifSchema = sync.OnceValues(func() (*jsonschema.Schema, error) {
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output()
	if err != nil {
		return nil, err
	}
	file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(strings.TrimSpace(string(dir)), "schema.go"), nil, 0)
	if err != nil {
		return nil, err
	}
	var text string // the file's only literal
	for node := range ast.Preorder(file) {
		if literal, ok := node.(*ast.BasicLit); ok {
			text = strings.Trim(literal.Value, "`")
		}
	}
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("sarif.json", document); err != nil {
		return nil, err
	}
	return compiler.Compile("sarif.json")
})

func validateSARIF(t *testing.T, text string) error {
	t.Helper()
	schema, err := sarifSchema()
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return schema.Validate(document)
}

// sarif lints the files, validates the report and returns its one run.
func (files tree) sarif(t *testing.T, args ...string) *sarif.Run {
	t.Helper()
	text := files.run(t, "", append(args, "--format=sarif")...)
	if err := validateSARIF(t, text); err != nil {
		t.Fatal(err)
	}
	log, err := sarif.FromString(text)
	if err != nil || len(log.Runs) != 1 {
		t.Fatalf("want one run: %v\n%s", err, text)
	}
	return log.Runs[0]
}

func TestSARIFSchemaRefusesMistakes(t *testing.T) {
	text := tree{"a.yaml": pod("a", nodeCritical)}.run(t, "", "--format=sarif")
	for right, wrong := range map[string]string{`"startLine"`: `"line"`, `"startColumn": 3`: `"startColumn": 0`, `"a.yaml"`: `"a%.yaml"`} {
		if validateSARIF(t, strings.Replace(text, right, wrong, 1)) == nil {
			t.Errorf("the schema takes %s for %s", wrong, right)
		}
	}
}

func TestSARIFWithNoFindings(t *testing.T) {
	run := tree{"a.yaml": pod("a", nodeCritical, "priority: 2000001000")}.sarif(t)
	// To SARIF, absent results mean that the tool did not run.
	if run.Results == nil || len(run.Results) > 0 || !*run.Invocations[0].ExecutionSuccessful {
		t.Errorf("got results %v and invocation %+v, want an empty list and success", run.Results, run.Invocations[0])
	}
	if got := *run.Tool.Driver.Version; got != "v1.2.3" {
		t.Errorf("the version is %q, want v1.2.3", got)
	}
	for _, rule := range run.Tool.Driver.Rules {
		if *rule.ShortDescription.Text == "" || !strings.HasPrefix(*rule.Help.Markdown, "# "+*rule.ID) {
			t.Errorf("%s lacks its summary or its page", *rule.ID)
		}
	}
}

func TestSARIFWithAnUnreadablePath(t *testing.T) {
	run := tree{"a.yaml": pod("a", nodeCritical)}.sarif(t, "a.yaml", "gone.yaml")
	invocation := run.Invocations[0]
	if notes := invocation.ToolExecutionNotifications; *invocation.ExecutionSuccessful || len(notes) != 1 || !strings.Contains(*notes[0].Message.Text, "gone.yaml") {
		t.Errorf("got %+v, want a failure that names gone.yaml", invocation)
	}
	if len(run.Results) != 1 {
		t.Errorf("got %d results, want the one in a.yaml", len(run.Results))
	}
}

func TestSARIFResults(t *testing.T) {
	type location struct {
		URI                     string
		Line, Column, EndColumn int
	}
	type result struct {
		Rule, Level string
		Locations   []location // its own, and then the related ones
	}
	run := tree{"a é#1.yaml": class("batch", "10"), "b.yaml": class("batch", "20"), "c:d.yaml": pod("c", nodeCritical)}.sarif(t, "--severity=missing-priority=note")
	var got []result
	for _, r := range run.Results {
		described := result{Rule: *run.Tool.Driver.Rules[r.RuleIndex].ID, Level: r.Level}
		if described.Rule != *r.RuleID {
			t.Errorf("the index of %s leads to %s", *r.RuleID, described.Rule)
		}
		for _, l := range slices.Concat(r.Locations, r.RelatedLocations) {
			at := l.PhysicalLocation
			described.Locations = append(described.Locations, location{*at.ArtifactLocation.URI, *at.Region.StartLine, *at.Region.StartColumn, *at.Region.EndColumn})
		}
		got = append(got, described)
	}
	const a, b = "a%20%C3%A9%231.yaml", "b.yaml"
	want := []result{
		{"conflicting-class", "error", []location{{a, 5, 1, 6}, {b, 5, 1, 6}}},
		{"conflicting-class", "error", []location{{b, 5, 1, 6}, {a, 5, 1, 6}}},
		{"missing-priority", "note", []location{{"./c:d.yaml", 7, 3, 20}}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("results (-want +got):\n%s", diff)
	}
}

func TestSARIFFingerprints(t *testing.T) {
	fingerprints := func(text string) (all []string) {
		for _, r := range (tree{"pods.yaml": text}).sarif(t).Results {
			all = append(all, r.PartialFingerprints["prioritylint/v1"])
		}
		slices.Sort(all)
		return all
	}
	a := pod("a", nodeCritical)
	b := pod("b", nodeCritical, "prority: 2000001000", "preemptionPolicyy: PreemptLowerPriority")
	before := fingerprints(a + "---\n" + b)
	if distinct := slices.Compact(slices.Clone(before)); len(distinct) != 3 {
		t.Fatalf("got %q, want three different fingerprints", before)
	}
	moved := fingerprints("# A comment.\n\n" + b + "---\n" + pod("a", "hostNetwork: true", nodeCritical))
	if diff := cmp.Diff(before, moved); diff != "" {
		t.Errorf("moving lines changed the fingerprints (-before +after):\n%s", diff)
	}
}

const bom = "\ufeff"

// applyFix makes a fix's replacements as the SARIF standard describes them: all
// regions are in the unchanged text, in code points that do not count a BOM.
func applyFix(text string, fix *sarif.Fix) string {
	body := strings.TrimPrefix(text, bom)
	lines := strings.SplitAfter(body, "\n")
	offset := func(line, column *int) int {
		return len(strings.Join(lines[:*line-1], "")) + len(string([]rune(lines[*line-1])[:*column-1]))
	}
	var out strings.Builder
	out.WriteString(strings.TrimSuffix(text, body))
	done := 0
	for _, r := range fix.ArtifactChanges[0].Replacements {
		out.WriteString(body[done:offset(r.DeletedRegion.StartLine, r.DeletedRegion.StartColumn)] + *r.InsertedContent.Text)
		done = offset(r.DeletedRegion.EndLine, r.DeletedRegion.EndColumn)
	}
	return out.String() + body[done:]
}

// TestSARIFFixesAgreeWithTheFixer takes the last fix on offer again and again, as a
// user of an editor might, and must arrive at the text that the fix command gives.
func TestSARIFFixesAgreeWithTheFixer(t *testing.T) {
	const carrier = "write_files:\n- path: /etc/kubernetes/manifests/a.yaml\n"
	typo := pod("a", "priorityClass: system-node-critical # Stays.")
	for name, original := range map[string]string{
		"rename, then add":   typo,
		"two changes in one": pod("a", "priorityClassName: system-cluster-critical", "hostNetwork: true", "priority: 2000000000"),
		"drop":               pod("a", nodeCritical, "priority: 2000001000", nodeCritical),
		"move":               pod("a") + nodeCritical + "\n",
		"two documents":      typo + "---\n" + pod("b"),
		"no final newline":   pod("a") + "  " + nodeCritical,
		"template":           pod("{{ name }}", "hostNetwork: true", "{% if critical %}", nodeCritical, "{% endif %}"),
		"wide characters":    `{"metadata": {"name": "a", "labels": {"é": "🚀", "tier": "control-plane"}}, "apiVersion": "v1", "kind": "Pod", "spec": {"containers": [{"image": "a"}]}}`,
		"block scalar":       carrier + "  content: |\n    " + strings.ReplaceAll(strings.TrimSpace(typo), "\n", "\n    ") + "\n",
		"base64":             carrier + "  encoding: b64\n  content: " + base64.StdEncoding.EncodeToString([]byte(typo)) + "\n",
	} {
		for form, text := range map[string]string{"LF": original, "BOM and CRLF": bom + strings.ReplaceAll(original, "\n", "\r\n")} {
			t.Run(name+"/"+form, func(t *testing.T) {
				t.Parallel()
				want := tree{}.run(t, text, "fix", "--write", "--unsafe", "--stdin-filename=a.yaml")
				if want == text {
					t.Fatal("the fix command changed nothing")
				}
				for range 5 {
					var fixes []*sarif.Fix
					for _, r := range (tree{"a.yaml": text}).sarif(t).Results {
						fixes = append(fixes, r.Fixes...)
					}
					if len(fixes) == 0 {
						break
					}
					text = applyFix(text, fixes[len(fixes)-1])
				}
				if diff := cmp.Diff(want, text); diff != "" {
					t.Errorf("text (-fixer +SARIF):\n%s", diff)
				}
			})
		}
	}
}
