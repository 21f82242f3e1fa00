package fix_test

import (
	"strings"
	"testing"

	"github.com/prioritylint/prioritylint/fix"
	"github.com/prioritylint/prioritylint/lint"
)

// The first payload takes two rounds, and after one of them it reads as the second does.
func TestEachPayloadShowsItsOwnChange(t *testing.T) {
	const second = spec + "  " + class + "\n"
	first := strings.Replace(second, "priorityClassName", "PriorityClassName", 1)
	entry := func(name, pod string) string {
		return "- path: /etc/kubernetes/manifests/" + name + "\n  encoding: b64\n  content: " + encoded(pod) + "\n"
	}
	data := "write_files:\n" + entry("a.yaml", first) + entry("b.yaml", second)

	got := fix.File(newLinter(t), lint.File{Path: "user-data.yaml", Data: []byte(data)}, fix.Options{Unsafe: true}).Payloads
	if len(got) != 2 || got[0].Line == got[1].Line {
		t.Fatalf("want a change for each payload, at its own line: %+v", got)
	}
	for i, before := range []string{first, second} {
		if string(got[i].Before) != before || !strings.Contains(string(got[i].After), "priority: 2000001000") {
			t.Errorf("payload %d went from %q to %q", i, got[i].Before, got[i].After)
		}
	}
}
