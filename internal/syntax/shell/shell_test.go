package shell

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

func mustRead(t *testing.T, script string) *Script {
	t.Helper()
	s, err := Read(&text.Text{Bytes: []byte(script)})
	if err != nil {
		t.Fatalf("%q: %v", script, err)
	}
	return s
}

// body ends a command that opens a here-document with <<E.
const body = "\npod\nE\n"

// fate describes what becomes of the literal whose text is "pod".
func fate(s *Script) string {
	for _, l := range s.Literals {
		if strings.TrimSpace(string(l.Text.Bytes)) != "pod" {
			continue
		}
		words := l.Paths
		if l.Applied {
			words = append(words, "applied")
		}
		if l.Added != k8s.AddsNothing {
			words = append(words, "partial")
		}
		return strings.Join(words, " ")
	}
	return "not found"
}

var fates = map[string]string{
	"cat <<E >/a/b" + body: "/a/b",
	"cat <<E 2>/log | sudo -u root tee /a /b >/dev/null" + body: "/a /b",
	"dd of=/a <<E" + body:                         "/a",
	"install -m 600 /dev/stdin /a <<E" + body:     "/a",
	"cat <<E | envsubst | some-filter >/a" + body: "/a",
	"cat <<X >/x; cat <<E >/a\nother\nX" + body:   "/a",
	"# cat <<E >/a" + body:                        "not found",
	"echo 'cat <<E >/a'" + body:                   "not found",

	`D=/a; export F="${D}/b"; cat <<E >"${F%/}"` + body:         "/a/b",
	": ${D:=/a}; cat <<E >$D//./${F:-b}" + body:                 "/a/b",
	"cat <<E >$ROOT/a" + body:                                   "${ROOT}/a",
	"cat <<E >{{ root }}/a" + body:                              "{{ root }}/a",
	"cd /a; (cd /b); cat <<E >c" + body:                         "/a/c",
	"T=$(mktemp); cat <<E >$T" + body + "mv $T /etc/kubelet.d/": "${T} /etc/kubelet.d/${T}",
	"cat <<E >/a" + body + "cp /a /b /d/":                       "/a /d/a",
	"cat <<E >/a" + body + "install -m 600 -Dt /d /a /b":        "/a /d/a",
	"cat <<E >/a" + body + "mv --target-directory=/d /a":        "/a /d/a",
	"P=$(cat <<E" + body + ")\necho \"$P\" >/a":                 "/a",
	"read -r -d '' P <<E" + body + "printf '%s\\n' \"$P\" >/a":  "/a",
	"f() { cat <<E" + body + "}\nf >/a":                         "/a",
	"f() { shift; cat >$D/$1; }; D=/a; f x b <<E" + body:        "/a/b",
	"F=/a; f() { local F=/b; }; f; cat <<E >$F" + body:          "/a",
	"f() { cat <<E >$1" + body + "}\nmain() { f /a; }":          "/a",
	"f() { f; cat <<E >/a" + body + "}\nf":                      "/a",
	`D=/a; sudo sh -c "cat >$D/b" <<E` + body:                   "/a/b",
	"ssh host \"cat <<E >/a" + body + "\"":                      "/a",
	"fi\nif a; then\ncat <<E >/a" + body:                        "/a",
	"kubectl -n a apply -f - <<E" + body + "echo done":          "applied",
	"cat <<E >a" + body + "\"$KUBECTL\" create -f a":            "a applied",
	"if a; then cat <<E" + body + "else echo b; fi >/a":         "/a",
	"{ mkdir /b; echo c >&2; cat <<E" + body + "} >/a":          "/a",
	"cat <<E | sed s/a/b/ >/a" + body:                           "/a",
	"cat <<E | sed s/a/priorityClassName/ >/a" + body:           "/a partial",
	"{ cat <<E" + body + "echo b; } >/a":                        "/a partial",
	"(cat <<E" + body + "b) | tee /a":                           "/a partial",
	"cat <<E >/a" + body + `curl -d"$(cat /a)"`:                 "/a",
	"P=$(cat <<E" + body + ")\necho \"$P b\" >/a":               "/a partial",
	"cat - /b <<E >/a" + body:                                   "/a partial",
	"cat <<E" + body + "echo b":                                 "partial",
	"P=$(cat <<E" + body + ")\nP+=b; cat <<X\n$P\nX":            "partial",
	"cat <<E >/a" + body + "fi ) echo b >>$F":                   "/a partial",
}

func TestFate(t *testing.T) {
	for script, want := range fates {
		for _, form := range []string{script, strings.ReplaceAll(script, "\n", "\r\n")} {
			if got := fate(mustRead(t, form)); got != want {
				t.Errorf("%q: got %q, want %q", form, got, want)
			}
		}
	}
}

func TestText(t *testing.T) {
	for script, want := range map[string]string{
		"cat <<E\n\\$a \\`b\\` \\\\ \\n \\\" c\\\nd\nE": "$a `b` \\ \\n \\\" cd\n",
		"cat <<'E'\n\\$a $(b) c\\\nd\nE":                "\\$a $(b) c\\\nd\n",
		"cat <<\\E\n$1\nE":                              "$1\n",
		"cat <<E\n$a ${b:-c} $1 $(d\ne) `f` $((1))\nE":  "$a ${b:-c} ? ? ? ?\n",
		"cat <<-E\n\ta\n\t\tb\\\n\tc\n\tE":              "a\nb\tc\n",
		"cat <<E\n{{ $a | f \"\\\\\" }}\nE":             "{{ $a | f \"\\\\\" }}\n",
		"cat <<E\r\n$a\r\n$1\r\nb\\\r\nc\r\nE\r\n":      "$a\r\n?\r\nbc\r\n",
		"cat <<E\n\xff\nE":                              "\xff\n",
	} {
		got := strings.ReplaceAll(string(mustRead(t, script).Literals[0].Text.Bytes), text.Filler, "?")
		if got != want {
			t.Errorf("%q: got %q, want %q", script, got, want)
		}
	}
}

func TestGaps(t *testing.T) {
	priority := []text.Unseen{{MentionsPriority: true}}
	for _, c := range []struct {
		before, line string
		want         []text.Unseen
	}{
		{"", "a: $B", nil},
		{"", "$A: b", nil},
		{"", "  $A", []text.Unseen{{Names: []string{"A"}, Inputs: []string{"A"}}}},
		{"", "$(render pod)", []text.Unseen{{Inputs: []string{"render"}}}},
		{"", "$1", []text.Unseen{{Inputs: []string{"$1"}}}},
		{"A=b", "${A}", []text.Unseen{{}}},
		{"A=$B; B=$A", "${A}", []text.Unseen{{}}},
		{"", "$(echo priorityClassName)", priority},
		{"A=$(f); f() { g; }; g() { echo $B; }; B+=priorityClassName", "$A", priority},
		{"read A <<<priorityClassName", "$A", []text.Unseen{{MentionsPriority: true, Inputs: []string{"read"}}}},
		{"A=priorityClassName", "${A}b: c", priority},
		{"", "$(cat 'a b.yaml')", []text.Unseen{{Files: []string{"a b.yaml"}}}},
		{"A=$(<b)", "$A", []text.Unseen{{Files: []string{"b"}}}},
		{"D=a", "`cat $D/b`", []text.Unseen{{Computed: true}}},
		{"echo a >b", "$(cat b)", []text.Unseen{{Computed: true}}},
		{"A='{% include \"b\" %}'", "$A", []text.Unseen{{Computed: true}}},
	} {
		body := mustRead(t, c.before+"\ncat <<E\n"+c.line+"\nE").Literals[0].Text
		var got []text.Unseen
		for _, gap := range body.Gaps(body.All()) {
			got = append(got, gap.Unseen)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%q after %q (-want +got):\n%s", c.line, c.before, diff)
		}
	}
}

func TestArgumentsFillGaps(t *testing.T) {
	for argument, want := range map[string]bool{"priorityClassName": true, "--enable-priority-and-fairness": false} {
		body := mustRead(t, "f() { cat <<E\npriorityClassName: a\n$1\nE\n}\nf "+argument).Literals[0].Text
		if got := body.Gaps(body.All())[0].MentionsPriority; got != want {
			t.Errorf("%s: got %v, want %v", argument, got, want)
		}
	}
}

func TestFunctionsThatMultiplyCallsEnd(t *testing.T) {
	var script strings.Builder
	for i := range maxDepth - 1 {
		fmt.Fprintf(&script, "f%d() { f%d; f%[2]d; }\n", i, i+1)
	}
	if got := fate(mustRead(t, script.String()+"f0; cat <<E >/a"+body)); got != "/a partial" {
		t.Errorf("got %q, want a literal that is not trusted to be whole", got)
	}
}

func TestTooManyWordsAreRefused(t *testing.T) {
	if _, err := Read(&text.Text{Bytes: []byte(strings.Repeat("a;", maxTokens+1))}); !errors.Is(err, errTokens) {
		t.Errorf("got %v, want %v", err, errTokens)
	}
}

// FuzzRead checks that each letter of a literal, and of the rest, is traced to
// that letter in the script.
func FuzzRead(f *testing.F) {
	for script := range fates {
		f.Add(script)
	}
	f.Add("A='YWJjZGVmZ2hpamtsbW5vcA=='\"b\"c; base64 -d <<<$A | sed -i \"$@\" <(cat <<-E\n\t$(a) \\$ ${b:-`c`}\n\tE\n)")
	f.Fuzz(func(t *testing.T, script string) {
		s := mustRead(t, script)
		texts := []*text.Text{s.Rest}
		for _, l := range s.Literals {
			texts = append(texts, l.Text)
		}
		for _, derived := range texts {
			for at, c := range derived.Bytes {
				if c < 'a' || c > 'z' {
					continue
				}
				if written := derived.Source(text.Span{Start: at, End: at + 1}); !strings.HasSuffix(string(written), string(c)) {
					t.Fatalf("byte %d of %q is traced to %q", at, derived.Bytes, written)
				}
			}
		}
	})
}
