package report_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
	"github.com/prioritylint/prioritylint/lint"
)

func render(t *testing.T, format string, r *report.Report) string {
	t.Helper()
	var out strings.Builder
	if err := report.Formats[format](&out, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

var sample = lint.Finding{
	Location: lint.Location{Path: "a,b:c.yaml", Line: 7, Column: 3, EndLine: 7, EndColumn: 11},
	Rule:     "some-rule", Severity: lint.Note, Message: `100% "wrong" <here>`,
	Excerpt: "  priority: 1", ExcerptColumn: 1,
	Fix: &lint.Fix{Title: "Set it", Unsafe: true},
}

func TestGitHub(t *testing.T) {
	t.Chdir(t.TempDir()) // in no repository
	got := render(t, "github", &report.Report{Findings: []lint.Finding{sample}})
	want := `::notice file=a%2Cb%3Ac.yaml,line=7,endLine=7,col=3,endColumn=11,title=some-rule::` +
		`a,b:c.yaml:7: 100%25 "wrong" <here>%0AUnsafe fix: Set it` + "\n"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("report (-want +got):\n%s", diff)
	}
}

type junitSuite struct {
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	Failure junitProblem `xml:"failure"`
	Error   junitProblem `xml:"error"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
}

func parseJUnit(t *testing.T, text string) junitSuite {
	t.Helper()
	var document struct {
		Suite junitSuite `xml:"testsuite"`
	}
	if err := xml.Unmarshal([]byte(text), &document); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return document.Suite
}

func TestJUnit(t *testing.T) {
	for name, test := range map[string]struct {
		report report.Report
		want   junitSuite
	}{
		"a clean run has a test that passes": {want: junitSuite{Tests: 1, Cases: []junitCase{{Name: "no findings"}}}},
		"no two cases share a name": {
			report.Report{Findings: []lint.Finding{sample, sample}, Errors: []error{errors.New("gone")}},
			junitSuite{3, 2, 1, []junitCase{
				{Name: "some-rule at a,b:c.yaml:7:3", Failure: junitProblem{sample.Message}},
				{Name: "some-rule at a,b:c.yaml:7:3 (2)", Failure: junitProblem{sample.Message}},
				{Name: "gone", Error: junitProblem{"gone"}},
			}},
		},
	} {
		if diff := cmp.Diff(test.want, parseJUnit(t, render(t, "junit", &test.report))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

// awkward holds text that means something to a terminal, a CI runner or a format.
var awkward = map[string]string{
	"terminal escape":  "\x1b[2J\x1b]0;title\a\u009b31m",
	"line breaks":      "a\rb\nc\u0085d\u2028e",
	"reversed text":    "\u202elmay",
	"workflow command": "::error::planted\n::error::planted",
	"older command":    "##[error]planted",
	"Azure command":    "##vso[task.complete]planted ##VSO[task.complete]",
	"percent escapes":  "%0A::error::planted",
	"XML":              `"/><testcase name="planted"><![CDATA[]]>&amp;`,
	"JSON":             `"}],"planted":["\`,
	"link":             `[planted](1) {0}`,
	"escaped link":     `\[planted\](1)`,
}

// TestTextStaysText puts awkward text in a file's name, an object's name, a value,
// the quoted line and the name of a missing path.
func TestTextStaysText(t *testing.T) {
	for name, text := range awkward {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			quoted := strconv.Quote(text)
			file := strings.ReplaceAll(text, "/", "") + ".yaml"
			files := tree{file: pod(quoted, "priorityClassName: "+quoted)}
			in := func(format string) string {
				out := files.run(t, "", "--format", format, "--only=invalid-value", "--", file, file+".gone")
				wantInert(t, format, out)
				return out
			}

			if out := in("text"); strings.Count(out, "\n") != 3 {
				t.Errorf("want a headline, the line, a caret and nothing else:\n%s", out)
			}
			if out := in("github"); !regexp.MustCompile(`^::error file=[^,:]*,line=7,[^:]*::([^%\n]|%25)*\n$`).MatchString(out) {
				t.Errorf("want one annotation of one line:\n%s", out)
			}
			if suite := parseJUnit(t, in("junit")); len(suite.Cases) != 2 {
				t.Errorf("want a failure and an error: %+v", suite)
			}

			var parsed struct {
				Findings [1]struct {
					Path   string
					Object report.Object
				}
			}
			if err := json.Unmarshal([]byte(in("json")), &parsed); err != nil {
				t.Fatal(err)
			}
			if f := parsed.Findings[0]; f.Path != file || f.Object.Name != text {
				t.Errorf("JSON gives the path %q and the name %q, want %q and %q", f.Path, f.Object.Name, file, text)
			}

			in("sarif")
			run := files.sarif(t, file+".gone", "./"+file)
			for _, message := range []string{*run.Results[0].Message.Text, *run.Invocations[0].ToolExecutionNotifications[0].Message.Text} {
				if strings.ContainsAny(regexp.MustCompile(`\\.|\{\{|\}\}`).ReplaceAllString(message, ""), "[]{}") {
					t.Errorf("a SARIF message has a link or a placeholder: %s", message)
				}
			}
		})
	}
}

// TestRawBytesStayText covers what no escape in YAML can write: awkward bytes on
// the line that a report quotes.
func TestRawBytesStayText(t *testing.T) {
	files := tree{"a.yaml": pod("a", nodeCritical+" # \x1b[2J \xff \u202e ##[error]planted")}
	for format := range report.Formats {
		out := files.run(t, "", "--format", format, "--static", "a.yaml")
		if !strings.Contains(out, "a.yaml") {
			t.Errorf("%s: want a finding:\n%s", format, out)
		}
		wantInert(t, format, out)
	}
}

// wantInert checks that a report does nothing to the terminal or CI log that shows it.
func wantInert(t *testing.T, format, out string) {
	t.Helper()
	active := func(r rune) bool {
		return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	}
	if !utf8.ValidString(out) || strings.ContainsFunc(out, active) {
		t.Errorf("%s has a control character or a stray byte: %q", format, out)
	}
	logCommand := regexp.MustCompile(`(?i)##(vso)?\[`).MatchString(out)
	workflowCommand := format != "github" && regexp.MustCompile(`(?m)^\s*::`).MatchString(out)
	if logCommand || workflowCommand {
		t.Errorf("%s has a workflow command: %q", format, out)
	}
}

func TestPatch(t *testing.T) {
	const patch = "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-old\t\x1b[2J\r\n+new\r\n"
	for _, test := range []struct {
		style report.Style
		want  string
	}{
		{report.Style{}, patch},
		{report.Style{Terminal: true}, "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-old\t\\u001b[2J\n+new\n"},
	} {
		if got := test.style.Patch(patch); got != test.want {
			t.Errorf("%+v shows %q, want %q", test.style, got, test.want)
		}
	}
}
