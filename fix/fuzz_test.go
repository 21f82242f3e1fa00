package fix_test

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/prioritylint/prioritylint/fix"
	"github.com/prioritylint/prioritylint/lint"
)

// FuzzFix checks, for any text, that the fixes come to an end in one run, break
// nothing that could be read, have a diff that applies, and change nothing but
// priority in the eyes of Kubernetes' own parser.
func FuzzFix(f *testing.F) {
	pods := rapid.Custom(func(t *rapid.T) string {
		faulty, _ := drawManifest(t, drawStyle(t))
		if rapid.Bool().Draw(t, "carried") {
			return drawCarrier(t, faulty, 0).wrap(faulty)
		}
		return faulty
	})
	for seed := range 24 {
		f.Add([]byte(pods.Example(seed)), seed%2 == 0)
	}
	for _, c := range slices.Concat(layouts, declined) {
		f.Add([]byte(c.faulty), true)
	}
	l := newLinter(f)
	f.Fuzz(func(t *testing.T, data []byte, static bool) {
		file := lint.File{Path: map[bool]string{false: "pod.yaml", true: staticPath}[static], Data: bytes.Clone(data)}
		was := l.Lint(file)
		got := fix.File(l, file, fix.Options{Unsafe: true})
		if !bytes.Equal(file.Data, data) || got.Err != nil && was.Err == nil {
			t.Fatalf("fixing %q leaves it as %q, with the error %v", data, file.Data, got.Err)
		}
		if got.Fixed == nil {
			return
		}
		file.Data = got.Fixed
		if again := fix.File(l, file, fix.Options{Unsafe: true}); again.Fixed != nil {
			t.Fatalf("%q becomes %q, and in a second run %q", data, got.Fixed, again.Fixed)
		}
		if unread(got.Result) > unread(was) {
			t.Fatalf("%q becomes %q, which cannot be read: %+v", data, got.Fixed, got.Findings)
		}
		if diff := fix.Diff("pod.yaml", data, got.Fixed); patch(string(data), diff) != string(got.Fixed) {
			t.Fatalf("the diff %q does not apply to %q", diff, data)
		}
		if len(got.Payloads) == 0 && !beyondOracle.Match(data) {
			checkMeaning(t, data, got.Fixed)
		}
	})
}

// beyondOracle matches a template, whose meaning a parser cannot tell, and a class,
// whose fields have names that other objects use too.
var beyondOracle = regexp.MustCompile(`\{[{%#]|%\{|<%|\$|__|\{[\w.]+\}|PriorityClass`)

func unread(r lint.Result) int {
	return len(slices.DeleteFunc(slices.Clone(r.Findings), func(f lint.Finding) bool {
		return f.Rule != "invalid-syntax" && f.Rule != "unchecked-file"
	}))
}

// comment matches a comment on a line without quotes, up to any colon: text that
// looks like an entry may be one, in a string.
var comment = regexp.MustCompile(`(?m)^[^"'\n]* (#[ -9;-~]*)`)

func checkMeaning(t *testing.T, data, fixed []byte) {
	old := meaning(data)
	now := meaning(fixed)
	if old != nil && (now == nil || len(now) != len(old)) {
		t.Fatalf("%q means %q, and %q means %q", data, old, fixed, now)
	}
	for _, match := range comment.FindAllSubmatch(data, -1) {
		if !bytes.Contains(fixed, match[1]) {
			t.Fatalf("%q loses the comment %q when it becomes %q", data, match[1], fixed)
		}
	}
	for path, value := range old {
		// A string with a pod in it changes with the pod.
		if now[path] != value && !strings.Contains(value, "spec") {
			t.Fatalf("%s changes from %s to %s when %q becomes %q", path, value, now[path], data, fixed)
		}
	}
}
