package spell

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"priorityClassName", "priority"}
	for word, want := range map[string]string{
		"PRIORITY_CLASS-NAME":     "priorityClassName",
		"proirityClassNmae":       "priorityClassName", // two swaps
		"prority":                 "priority",
		"priorities":              "",
		"podPriorityClassName":    "",
		"backupPriorityClassName": "",
		"runtimeClassName":        "",
		"":                        "",
	} {
		if got, ok := Nearest(word, names); got != want || ok != (want != "") {
			t.Errorf("Nearest(%q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}
