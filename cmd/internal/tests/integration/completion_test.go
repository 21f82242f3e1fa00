//go:build integration

package integration

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// completions holds what is typed after "prioritylint", and what one Tab makes of it.
var completions = []struct{ typed, want string }{
	{"ins", "inspect"},
	{"--vers", "--version"},
	{"--form", "--format"},
	{"--format sa", "--format sarif"},
	{"--format=ju", "--format=junit"},
	{"lint --format j", "lint --format j"},
	{"inspect --format j", "inspect --format json"},
	{"--color never ins", "--color never inspect"},
	{"--color=never fix --un", "--color=never fix --unsafe"},
	{"--config fix --un", "--config fix --un"},
	{"--verbose fix apps --wr", "--verbose fix apps --write"},
	{"fix --write --fail-on ne", "fix --write --fail-on never"},
	{"fix --write --", "fix --write --"},
	{"lint --uns", "lint --uns"},
	{"apps --profile op", "apps --profile openshift"},
	{"--static-class system-c", "--static-class system-cluster-critical"},
	{"--disable missing-class --disable unused-i", "--disable missing-class --disable unused-ignore"},
	{"fix --only=dup", "fix --only=duplicate-field"},
	{"--severity missing-class=n", "--severity missing-class=note"},
	{"explain karm", "explain karmada-schedule-priority"},
	{"completion z", "completion zsh"},
	{"apps/sh", "apps/shop.yaml"},
	{"fix -w apps/sh", "fix -w apps/shop.yaml"},
	{"--classes apps/cl", "--classes apps/classes.yaml"},
	{"lint --config=bro", "lint --config=broken.yaml"},
	{"lint --base bro", "lint --base bro"},
	{"--format con", "--format concise"},
	{"--format=gitl", "--format=gitlab"},
	{"--statis", "--statistics"},
	{"--write-b", "--write-baseline"},
	{"--write-baseline apps/sh", "--write-baseline apps/shop.yaml"},
	{"fix --baseline=bro", "fix --baseline=broken.yaml"},
	{"fix --generated apps/sh", "fix --generated apps/shop.yaml"},
	{"inspect --kubelet-config bro", "inspect --kubelet-config broken.yaml"},
	{"inspect --shu", "inspect --shutdown"},
	{"--enable dae", "--enable daemonset-without-class"},
	{"--names", "--namespace"},
	{"--namespace bro", "--namespace bro"},
	{"explain app", "explain app"},
}

func TestCompletion(t *testing.T) {
	bin := t.TempDir()
	(&sandbox{t: t, dir: checkout}).run("go", "build", "-o", bin, "./cmd/prioritylint")
	driver, err := filepath.Abs("testdata/type.zsh")
	if err != nil {
		t.Fatal(err)
	}
	start := func(t *testing.T) *sandbox {
		s := newSandbox(t)
		s.addProject()
		s.set("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
		s.set("TERM", "dumb")
		return s
	}
	setup := func(shell string) string {
		return strings.TrimSpace(snippet(t, "install.md", "Shell completion", shell))
	}

	// Once the script is loaded, a function that logs its arguments stands for the
	// program. The log so shows each completed line, and any other run as well.
	const logger = `prioritylint() { echo "$*" >>~/log; }`
	const compinit = "autoload -U compinit; compinit -u; "
	for _, test := range []struct{ name, shell, setup string }{
		{"bash", "bash --norc -i", setup("bash")},
		{"zsh", "zsh -f -i", compinit + setup("zsh")},
		{"zsh with fpath", "zsh -f -i", "prioritylint completion zsh >~/_prioritylint; fpath+=(~); " + compinit},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := start(t)
			args := []string{"-f", driver, test.shell, test.setup + "\n" + logger}
			var want []string
			for _, c := range completions {
				args = append(args, "prioritylint "+c.typed)
				want = append(want, c.want)
			}
			t.Log(s.run("zsh", args...))
			got := strings.Split(strings.TrimSpace(s.in(s.home).read("log")), "\n")
			for i := range got {
				got[i] = strings.TrimSuffix(got[i], "=") // zsh may leave one after a flag
			}
			wantEqual(t, "lines", got, want)
		})
	}

	t.Run("fish", func(t *testing.T) {
		s := start(t)
		s.run("fish", "-c", setup("fish"))
		const script = `function prioritylint; echo $argv >>~/log; end; complete --do-complete "prioritylint $argv[1]"`
		for _, c := range completions {
			before := c.typed[:strings.LastIndex(c.typed, " ")+1]
			// Fish also lists loose matches, which Tab takes only if no word starts with what was typed.
			var offers []string
			for line := range strings.Lines(s.run("fish", "-c", script, "--", c.typed)) {
				if word, _, _ := strings.Cut(strings.TrimSpace(line), "\t"); strings.HasPrefix(before+word, c.typed) {
					offers = append(offers, before+word)
				}
			}
			if len(offers) != 1 {
				offers = []string{c.typed}
			}
			wantEqual(t, c.typed, offers[0], c.want)
		}
		if _, err := os.Stat(filepath.Join(s.home, "log")); err == nil {
			t.Error("completing ran the program")
		}
	})
}
