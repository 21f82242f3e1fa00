package rules_test

import (
	"encoding/binary"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/prioritylint/prioritylint/fix"
	"github.com/prioritylint/prioritylint/internal/check"
	"github.com/prioritylint/prioritylint/lint"
	"github.com/prioritylint/prioritylint/rules"
)

// A scenario is a tree to lint and fix: a fixture's case, or a page's example.
type scenario struct {
	flags []string
	forms []string          // keys of encoders; nil stands for the usual four
	files map[string]string // by path, or by committedPrefix and path
}

// committedPrefix marks a file that is in the last commit and not in the work tree.
const committedPrefix = "HEAD:"

// An outcome is what lint and fix make of a scenario.
type outcome struct {
	Results      []lint.Result
	Safe, Unsafe repair
}

// A repair is what one run of fix does.
type repair struct {
	Changed map[string]string // the new texts, by path
	Left    []lint.Result
}

var allRules = rules.All()

var encoders = map[string]func(string) string{
	"lf":      func(s string) string { return s },
	"crlf":    func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"bom":     func(s string) string { return "\uFEFF" + s },
	"unended": func(s string) string { return strings.TrimSuffix(s, "\n") },
	"utf16": func(s string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\uFEFF" + s)) {
			data = binary.LittleEndian.AppendUint16(data, unit)
		}
		return string(data)
	},
}

// run returns the outcome of the first form, and holds the other forms to it.
func (s scenario) run(t *testing.T) outcome {
	t.Helper()
	if s.forms == nil {
		s.forms = []string{"lf", "crlf", "bom", "unended"}
	}
	first := s.runAs(t, s.forms[0])
	for _, form := range s.forms[1:] {
		got, want := s.runAs(t, form), first
		want.Safe.Changed, want.Unsafe.Changed = encode(first.Safe.Changed, form), encode(first.Unsafe.Changed, form)
		if diff := cmp.Diff(want, got, cmp.Transformer("describe", describe)); diff != "" {
			t.Errorf("the form makes a difference (-%s +%s):\n%s", s.forms[0], form, diff)
		}
	}
	return first
}

func encode(files map[string]string, form string) map[string]string {
	encoded := map[string]string{}
	for path, text := range files {
		encoded[path] = encoders[form](text)
	}
	return encoded
}

func (s scenario) runAs(t *testing.T, form string) (o outcome) {
	t.Helper()
	if encoders[form] == nil {
		t.Fatalf("unknown form %q", form)
	}
	t.Chdir(t.TempDir())
	layOut(t, encode(s.files, form))
	o.Results = s.lint(t, ".")
	if form == s.forms[0] {
		s.lintAlone(t, o.Results)
	}
	o.Safe, o.Unsafe = s.converge(t, form, fix.Options{}), s.converge(t, form, fix.Options{Unsafe: true})
	return o
}

// lintAlone names each file by itself, as pre-commit does.
func (s scenario) lintAlone(t *testing.T, walked []lint.Result) {
	t.Helper()
	for i, r := range walked {
		alone := s.lint(t, r.Path)
		// A removal that a walk reports at another file is not lost where that one is left out.
		isRemoval := func(f lint.Finding) bool { return f.Rule == "removed-class-in-use" }
		if len(alone) == 1 && !slices.ContainsFunc(r.Findings, isRemoval) {
			alone[0].Findings = slices.DeleteFunc(alone[0].Findings, isRemoval)
		}
		if diff := cmp.Diff(describe(walked[i:i+1]), describe(alone)); diff != "" {
			t.Errorf("naming %s makes a difference (-walk +alone):\n%s", r.Path, diff)
		}
	}
}

// converge fixes the tree twice, and then puts it back as it was. The second run
// must change nothing, and leave what the first one said it had left.
func (s scenario) converge(t *testing.T, form string, options fix.Options) repair {
	t.Helper()
	first := s.fix(t, options)
	if len(first.Changed) == 0 {
		return first
	}
	for path, text := range first.Changed {
		writeFile(t, path, text)
	}
	want := repair{Changed: map[string]string{}, Left: first.Left}
	if diff := cmp.Diff(want, s.fix(t, options), cmp.Transformer("describe", describe)); diff != "" {
		t.Errorf("as %s with %+v, a second fix differs (-want +got):\n%s", form, options, diff)
	}
	for path := range first.Changed {
		writeFile(t, path, encoders[form](s.files[path]))
	}
	return first
}

func (s scenario) lint(t *testing.T, path string) []lint.Result {
	t.Helper()
	l := s.linter(t)
	return slices.Collect(check.QuickWalk(t.Context(), l, []string{path}, l.Lint))
}

func (s scenario) fix(t *testing.T, options fix.Options) repair {
	t.Helper()
	r := repair{Changed: map[string]string{}}
	for result := range fix.Walk(t.Context(), s.linter(t), []string{"."}, options, func(r fix.Result) lint.Result { return r.Result }) {
		if r.Left = append(r.Left, result); result.Fixed != nil {
			r.Changed[result.Path] = string(result.Fixed)
		}
	}
	return r
}

// linter returns a new linter, which remembers nothing about the tree.
func (s scenario) linter(t *testing.T) *lint.Linter {
	t.Helper()
	o := lint.Options{Rules: allRules}
	flags := flag.NewFlagSet("flags", flag.ContinueOnError)
	flags.StringVar(&o.StaticClass, "static-class", "", "")
	flags.StringVar(&o.Namespace, "namespace", "", "")
	flags.StringVar(&o.Base, "base", "", "")
	flags.Func("kubelet-config", "", func(path string) error {
		o.KubeletConfigs = append(o.KubeletConfigs, path)
		return nil
	})
	for name, list := range map[string]*[]string{
		"enable": &o.Enable, "only": &o.Only, "disable": &o.Disable, "static": &o.Static, "not-static": &o.NotStatic,
		"exclude": &o.Exclude, "profile": &o.Profiles, "classes": &o.Classes, "cluster": &o.Clusters,
	} {
		flags.Func(name, "", func(value string) error {
			*list = append(*list, value)
			return nil
		})
	}
	if err := flags.Parse(s.flags); err != nil || flags.NArg() > 0 {
		t.Fatalf("the flags %q are not understood", s.flags)
	}
	l, err := lint.New(o)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// layOut writes files into the working directory, and commits those so marked.
func layOut(t *testing.T, files map[string]string) {
	t.Helper()
	committed := false
	for name, text := range files {
		if path, ok := strings.CutPrefix(name, committedPrefix); ok {
			committed = true
			writeFile(t, path, text)
		}
	}
	if committed {
		git(t, "init", "--template=")
		git(t, "add", ".")
		git(t, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message=base")
		git(t, "rm", "-r", ".")
	}
	for path, text := range files {
		if !strings.HasPrefix(path, committedPrefix) {
			writeFile(t, path, text)
		}
	}
}

// git runs git in the working directory, free of the user's configuration.
func git(t *testing.T, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "git", args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
