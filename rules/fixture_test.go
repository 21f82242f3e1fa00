package rules_test

// TestFixtures runs every txtar file under testdata/rules. A file holds any number
// of cases, each of which has a temporary directory to itself:
//
//	-- case a quoted number --
//	Any prose, and these two lines where they are needed:
//	flags: --static *.yaml --profile gke
//	forms: lf crlf
//	-- dir/pod.yaml --
//	An input file.
//	-- HEAD:dir/class.yaml --
//	A file of the last commit, for --base HEAD. It is not in the work tree.
//	-- findings --
//	What lint reports. It is empty for a near miss.
//	-- fix --
//	What fix changes, and the findings that it leaves. It is absent if fix
//	changes nothing and declines nothing.
//	-- fix --unsafe --
//	The same with unsafe fixes. It is absent if they make no difference.
//
// The flags are those of the command line, split at spaces. The forms are the
// encodings that the input files are tried in; by default lf, crlf, bom and
// unended (no final newline). All must give what the first one does. The form
// utf16 can only stand alone.
//
// "go test ./rules -update" writes the last three sections. Read what it wrote.
//
// Each case must also show that a second fix changes nothing, that a file has the
// same findings alone as in a walk, and that no message is too long.

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/prioritylint/prioritylint/lint"
)

var update = flag.Bool("update", false, "write the results into the fixtures and docs/rules.md")

const (
	fixtures = "../testdata/rules"

	casePrefix      = "case "
	findingsSection = "findings"
	safeSection     = "fix"
	unsafeSection   = "fix --unsafe"
)

func TestFixtures(t *testing.T) {
	err := fs.WalkDir(os.DirFS(fixtures), ".", func(path string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutSuffix(path, ".txtar"); ok {
			t.Run(name, func(t *testing.T) { runFixture(t, filepath.Join(fixtures, path)) })
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func runFixture(t *testing.T, path string) {
	comment, cases := readFixture(t, path)
	updated := &txtar.Archive{Comment: comment}
	for _, c := range cases {
		t.Run(strings.TrimPrefix(c.header.Name, casePrefix), func(t *testing.T) {
			s := c.scenario()
			o := s.run(t)
			checkMessageLengths(t, o.Results)
			got := s.transcript(o)
			if *update {
				c.results = got
			}
			if diff := cmp.Diff(format(c.results), format(got)); diff != "" {
				t.Errorf("%s (-want +got):\n%s", path, diff)
			}
		})
		updated.Files = slices.Concat(updated.Files, []txtar.File{c.header}, c.inputs, c.results)
	}
	if *update {
		writeFile(t, path, string(txtar.Format(updated)))
	}
}

// checkMessageLengths wants each message to stay short even if its object has one of
// the longer names in common use.
func checkMessageLengths(t *testing.T, results []lint.Result) {
	t.Helper()
	const longestMessage = 200
	const longName = "kube-controller-manager"
	for _, r := range results {
		for _, f := range r.Findings {
			message := strings.Replace(f.Message, strconv.Quote(f.Object.Name), strconv.Quote(longName), 1)
			message, _, _ = strings.Cut(message, " (in the build") // the user's names, which may be of any length
			if length := utf8.RuneCountInString(message); length > longestMessage {
				t.Errorf("a message of %s would have %d characters: %s", f.Rule, length, message)
			}
		}
	}
}

func TestEachRuleHasAFindingAndANearMiss(t *testing.T) {
	for _, rule := range allRules {
		t.Run(rule.ID, func(t *testing.T) {
			_, cases := readFixture(t, filepath.Join(fixtures, rule.ID+".txtar"))
			if !slices.ContainsFunc(cases, func(c fixtureCase) bool { return strings.Contains(format(c.results), " ["+rule.ID+"]\n") }) {
				t.Error("no case has a finding of the rule")
			}
			if !slices.ContainsFunc(cases, func(c fixtureCase) bool { return format(c.results) == "-- "+findingsSection+" --\n" }) {
				t.Error("no case is free of findings")
			}
		})
	}
}

// A fixtureCase is the sections of one case, as they are written.
type fixtureCase struct {
	header          txtar.File
	inputs, results []txtar.File
}

func readFixture(t *testing.T, path string) (comment []byte, cases []fixtureCase) {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if len(archive.Files) == 0 || !strings.HasPrefix(archive.Files[0].Name, casePrefix) {
		t.Fatalf("%s does not start with a case", path)
	}
	for _, section := range archive.Files {
		switch last := len(cases) - 1; {
		case strings.HasPrefix(section.Name, casePrefix):
			cases = append(cases, fixtureCase{header: section})
		case slices.Contains([]string{findingsSection, safeSection, unsafeSection}, section.Name):
			cases[last].results = append(cases[last].results, section)
		default:
			cases[last].inputs = append(cases[last].inputs, section)
		}
	}
	return archive.Comment, cases
}

func (c fixtureCase) scenario() scenario {
	s := scenario{files: map[string]string{}}
	for line := range strings.Lines(string(c.header.Data)) {
		switch key, value, _ := strings.Cut(line, ":"); key {
		case "flags":
			s.flags = strings.Fields(value)
		case "forms":
			s.forms = strings.Fields(value)
		}
	}
	for _, input := range c.inputs {
		s.files[input.Name] = string(input.Data)
	}
	return s
}

func format(sections []txtar.File) string {
	return string(txtar.Format(&txtar.Archive{Files: sections}))
}
