package rules_test

// A page's example is run as a scenario. Each yaml block in it is a file, whose
// first line is a comment with its path, and an sh block gives the flags. The diff
// under "Fix" is what fix does or, for a finding without a fix, a remedy by hand.

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/prioritylint/prioritylint/lint"
)

var (
	heading   = regexp.MustCompile(`(?m)^## (.*)$`)
	codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
)

func TestPageLayout(t *testing.T) {
	for _, rule := range allRules {
		t.Run(rule.ID, func(t *testing.T) {
			if start := fmt.Sprintf("# %s\n\nSeverity: %s.", rule.ID, rule.Severity); !strings.HasPrefix(rule.Doc, start) {
				t.Errorf("the page does not start with %q", start)
			}
			var got []string
			for _, match := range heading.FindAllStringSubmatch(rule.Doc, -1) {
				got = append(got, match[1])
			}
			want := []string{"What it finds", "Why it matters", "Example", "Fix"}
			if len(got) > len(want) || rule.Applies != nil {
				want = append(want, "Options")
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("sections (-want +got):\n%s", diff)
			}
			for line := range strings.SplitSeq(rule.Doc, "\n") {
				if utf8.RuneCountInString(line) > 80 {
					t.Errorf("a line is over 80 columns: %s", line)
				}
			}
		})
	}
}

func TestPageExamples(t *testing.T) {
	for _, rule := range allRules {
		t.Run(rule.ID, func(t *testing.T) {
			s, diff := example(rule.Doc)
			o := s.run(t)
			var found []string
			var offer *lint.Fix
			for _, r := range o.Results {
				for _, f := range r.Findings {
					if found = append(found, f.Rule); f.Fix != nil {
						offer = f.Fix
					}
				}
			}
			if !slices.Equal(slices.Compact(found), []string{rule.ID}) {
				t.Fatalf("the example must have findings of this rule alone, and has:\n%s", describe(o.Results))
			}
			if claim := "## Fix\n\n" + fixClaim(offer); !strings.Contains(rule.Doc, claim) {
				t.Errorf("the page lacks %q", claim)
			}
			if offer == nil && diff == "" {
				return
			}
			changed := patch(t, s.files, diff)
			if diff := cmp.Diff(changed, o.Unsafe.Changed); offer != nil && diff != "" {
				t.Errorf("the fixed text (-page +got):\n%s", diff)
			}
			maps.Copy(s.files, changed)
			if left := describe(s.run(t).Results); strings.Contains(left, "["+rule.ID+"]") || strings.Contains(left, "error: ") {
				t.Errorf("the diff leaves:\n%s", left)
			}
		})
	}
}

// example returns a page's example, and the diff that mends it if there is one.
func example(page string) (s scenario, diff string) {
	s.files = map[string]string{}
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		switch language, text := block[1], block[2]; language {
		case "yaml":
			comment, body, _ := strings.Cut(text, "\n")
			s.files[strings.TrimPrefix(comment, "# ")] = body
		case "sh":
			s.flags = strings.Fields(strings.TrimPrefix(text, "prioritylint lint "))
		case "diff":
			diff = text
		}
	}
	return s, diff
}

// fixClaim returns the words with which a page must start to speak of a fix.
func fixClaim(offer *lint.Fix) string {
	switch {
	case offer == nil:
		return "There is no automatic fix"
	case offer.Unsafe:
		return "`prioritylint fix --unsafe` "
	default:
		return "`prioritylint fix` "
	}
}

// patch applies a hunk without a header to the one file in the work tree that it
// fits, and returns that file.
func patch(t *testing.T, files map[string]string, hunk string) map[string]string {
	t.Helper()
	before, after := "\n", "\n"
	for line := range strings.Lines(hunk) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	changed := map[string]string{}
	for path, text := range files {
		if strings.Contains("\n"+text, before) && !strings.HasPrefix(path, committedPrefix) {
			changed[path] = strings.Replace("\n"+text, before, after, 1)[1:]
		}
	}
	if len(changed) != 1 {
		t.Fatalf("the diff fits %d files:\n%s", len(changed), hunk)
	}
	return changed
}

// TestIndex keeps the table in docs/rules.md in step with the rules.
func TestIndex(t *testing.T) {
	const path, header = "../docs/rules.md", "| Rule | Severity | Finds |\n|---|---|---|\n"
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var want strings.Builder
	for _, r := range allRules {
		fmt.Fprintf(&want, "| [%s](../rules/%[1]s.md) | %s | %s |\n", r.ID, r.Severity, r.Summary)
	}
	above, rest, _ := strings.Cut(string(data), header)
	rows, below, _ := strings.Cut(rest, "\n\n")
	if *update {
		writeFile(t, path, above+header+want.String()+"\n"+below)
	} else if diff := cmp.Diff(want.String(), rows+"\n"); diff != "" {
		t.Errorf("%s is out of date; run with -update (-want +got):\n%s", path, diff)
	}
}
