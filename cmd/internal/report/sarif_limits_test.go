package report

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/prioritylint/prioritylint/lint"
)

// noise returns text that compresses badly, and is the same on every run.
func noise(seed, hashes int) string {
	var text strings.Builder
	for i := range hashes {
		fmt.Fprintf(&text, "%x", sha256.Sum256(fmt.Append(nil, seed, i)))
	}
	return text.String()
}

// crowdedRun has 90 results: a note, a warning and an error in turn, each with a
// large fix and three related locations.
func crowdedRun() sarifRun {
	var r Report
	for i := range 90 {
		at := lint.Location{Path: "-", Line: i + 1, Column: 1, EndLine: i + 1, EndColumn: 2}
		r.Findings = append(r.Findings, lint.Finding{
			Location: at,
			Severity: Severities[2-i%3],
			Message:  noise(i, 10),
			Related:  []lint.Location{at, at, at},
			Fix:      &lint.Fix{Edits: []lint.Edit{{At: at, New: noise(-i, 50)}}},
		})
	}
	return sarifRunOf(&r)
}

func TestSARIFLimits(t *testing.T) {
	const plenty = 1 << 30
	type content struct{ Errors, Notes, Related, Fixes int }
	tests := []struct {
		name    string
		limits  sarifLimits
		want    content
		notices []string
	}{
		{"at the limits", sarifLimits{90, 4, plenty}, content{30, 30, 3, 1}, nil},
		{"within them once compressed", sarifLimits{90, 4, 300_000}, content{30, 30, 3, 1}, nil},
		{"results", sarifLimits{61, 4, plenty}, content{30, 1, 3, 1}, []string{"the least severe 29 of 90 findings"}},
		{"locations", sarifLimits{90, 3, plenty}, content{30, 30, 2, 1}, []string{"90 related locations"}},
		{"fixes go first", sarifLimits{90, 4, 60_000}, content{30, 30, 3, 0}, []string{"the fixes of 90 findings"}},
		{"then results", sarifLimits{90, 4, 20_000}, content{30, 0, 3, 0}, []string{"the least severe", "the fixes of"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			text, notices, err := test.limits.encode(crowdedRun())
			if err != nil {
				t.Fatal(err)
			}
			if size, err := compressedSize(text); err != nil || size > test.limits.compressedBytes {
				t.Errorf("the log has %d bytes of gzip (%v), want at most %d", size, err, test.limits.compressedBytes)
			}
			var log sarifLog
			if err := json.Unmarshal(text, &log); err != nil {
				t.Fatal(err)
			}
			run := log.Runs[0]
			levels := map[lint.Severity]int{}
			for _, result := range run.Results {
				levels[result.Level]++
			}
			got := content{levels[lint.Error], levels[lint.Note], len(run.Results[0].Related), len(run.Results[0].Fixes)}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("content (-want +got):\n%s", diff)
			}

			logged := run.Invocations[0].Notifications
			if len(notices) != len(test.notices) || len(logged) != len(notices) {
				t.Fatalf("got the notices %q, and %v in the log; want %q", notices, logged, test.notices)
			}
			for i, want := range test.notices {
				if !strings.Contains(notices[i], want) || logged[i].Message.Text != notices[i] {
					t.Errorf("got the notice %q, and %v in the log; want %q in both", notices[i], logged[i], want)
				}
			}
		})
	}
}
