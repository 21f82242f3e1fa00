//go:build linux && integration

package faults_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// capped runs the program with 1 GiB of writable memory. A cap on address space
// would not do, since Go reserves far more than it uses.
func (n node) capped(args ...string) *process {
	return n.command(append([]string{"prlimit", "--data=1073741824", program}, args...)...)
}

const (
	mebibyte  = 1 << 20
	smallPod  = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  priorityClass: b\n  containers: [{image: c}]\n"
	jsonStart = `{"kind": "Pod", "spec": {"priorityClass": "b", "containers": `
)

func TestLimitsRefuseByName(t *testing.T) {
	padding := strings.Repeat("# padding\n", 11*mebibyte/10)
	nested := func(levels int) string { return strings.Repeat("[", levels) + strings.Repeat("]", levels) }
	const endless = 1_000_000 // levels; more would pass the limit on keys and values first
	embedded := smallPod
	for range 5 {
		embedded = "content: |\n  " + strings.ReplaceAll(embedded, "\n", "\n  ")
	}
	for _, c := range []struct {
		name, text string
		size       int64 // if set, a hole fills the file up to it
		limit      string
	}{
		{"file", smallPod + padding, 256*mebibyte + 1, "256 MiB a file"},
		{"document", smallPod + padding, 0, "10 MiB a document"},
		{"item of a List", "kind: List\nitems:\n- " + strings.ReplaceAll(smallPod+padding, "\n", "\n  "), 0, "10 MiB a document"},
		{"payload", "encoding: gzip+base64\ncontent: " + compressed(t, padding, 200), 0, "10 MiB a decoded payload"},
		{"YAML nesting", smallPod + "  a: " + nested(501), 0, "500 levels of nesting"},
		{"endless YAML nesting", smallPod + "  a: " + nested(endless), 0, "500 levels of nesting"},
		{"JSON nesting", jsonStart + nested(501) + "}}", 0, "500 levels of nesting"},
		{"endless JSON nesting", jsonStart + nested(endless) + "}}", 0, "500 levels of nesting"},
		{"embedding", embedded, 0, "4 levels of embedding"},
	} {
		t.Run(c.name, func(t *testing.T) {
			n := newNode(t, 1)
			path := filepath.Join(t.TempDir(), "large.yaml")
			n.must(os.WriteFile(path, []byte(c.text), 0o644))
			n.must(os.Truncate(path, max(c.size, int64(len(c.text)))))
			n.capped("fix", "--write", path, ".").start().exits(2, "large.yaml", "exceeds the limit of "+c.limit)
			n.expect(1) // the other files are still handled
		})
	}
}

// TestBulkWithinTheFileLimitIsRefused fills a file with what the readers keep a
// record of: tags, lines that may end a here-document, and payloads.
func TestBulkWithinTheFileLimitIsRefused(t *testing.T) {
	payload := "- encoding: gzip+base64\n  content: " + compressed(t, smallPod+strings.Repeat("# padding\n", 9*mebibyte/10), 1) + "\n"
	for _, c := range []struct {
		name, head, repeated, tail string
		size                       int
		limit                      string
	}{
		{"template", "a: b\n---\n" + smallPod, "  a: {{ .B }}\n", "", 250 * mebibyte, "10 MiB a document"},
		{"script", "#!/bin/sh\ncat <<END\n" + smallPod, "word\n", "END\n", 250 * mebibyte, "10 MiB a document"},
		{"payloads", "files:\n", payload, "", 8 * mebibyte, "32 MiB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			n := newNode(t, 0)
			n.must(os.WriteFile(n.path(0), []byte(c.head+strings.Repeat(c.repeated, c.size/len(c.repeated))+c.tail), 0o644))
			n.capped("lint").start().exits(2, "pod-000.yaml", "exceeds the limit of "+c.limit)
		})
	}
}

// compressed returns a pod and then many copies of the padding, in gzip and base64.
func compressed(t *testing.T, padding string, copies int) string {
	member := func(text string) []byte {
		var out bytes.Buffer
		w := gzip.NewWriter(&out)
		if _, err := io.WriteString(w, text); err != nil || w.Close() != nil {
			t.Fatal("cannot compress:", err)
		}
		return out.Bytes()
	}
	return base64.StdEncoding.EncodeToString(append(member(smallPod), bytes.Repeat(member(padding), copies)...))
}

// An endless reader gives the same text for ever.
type endless string

func (e endless) Read(buffer []byte) (int, error) { return copy(buffer, e), nil }

func TestEndlessStreamIsRefused(t *testing.T) {
	p := newNode(t, 0).capped("lint", "-")
	p.Stdin = endless(strings.Repeat(smallPod+"---\n", 300))
	p.start().exits(2, "exceeds the limit of 256 MiB a file or stream")
}

func TestAliasesAreNotExpanded(t *testing.T) {
	text := bytes.NewBufferString("x-0: &a0 {a: b}\n")
	for i := range 100 {
		fmt.Fprintf(text, "x-%d: &a%[1]d {<<: [*a%d, *a%[2]d], a: *a%[2]d, b: *a%[2]d}\n", i+1, i)
	}
	p := newNode(t, 0).capped("fix", "--write", "--unsafe", "-")
	p.Stdin = strings.NewReader(text.String() + smallPod + "  <<: *a100\n")
	p.start().exits(0, "Fixed 1 finding")
}
