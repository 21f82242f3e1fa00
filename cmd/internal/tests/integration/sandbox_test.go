//go:build integration

package integration

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

// The docs name the project by this module path and tag.
const (
	module = "github.com/prioritylint/prioritylint"
	tag    = "v0.1.0"
)

const checkout = "../../../.."

// A sandbox is a working directory and a home of its own, in which git reaches
// only the local disk.
type sandbox struct {
	t    *testing.T
	dir  string
	home string
	env  []string
}

func newSandbox(t *testing.T) *sandbox {
	t.Helper()
	s := &sandbox{t: t, dir: t.TempDir(), home: t.TempDir()}
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "GIT_") && !strings.HasPrefix(variable, "XDG_") {
			s.env = append(s.env, variable)
		}
	}
	// Go keeps its caches and settings, which it would look for under the new home.
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOENV"} {
		s.set(name, strings.TrimSpace(s.run("go", "env", name)))
	}
	s.set("HOME", s.home)
	s.set("GIT_ALLOW_PROTOCOL", "file")
	s.run("git", "config", "--global", "user.name", "test")
	s.run("git", "config", "--global", "user.email", "test@example.com")
	return s
}

func (s *sandbox) set(name, value string) { s.env = append(s.env, name+"="+value) }

// in returns a sandbox that differs in its working directory.
func (s *sandbox) in(dir string) *sandbox {
	return &sandbox{s.t, dir, s.home, append([]string(nil), s.env...)}
}

// exits runs a program, wants an exit code of it, and returns its standard output.
func (s *sandbox) exits(code int, name string, args ...string) string {
	s.t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(s.t.Context(), name, args...)
	command.Dir = s.dir
	command.Env = s.env
	command.Stderr = &stderr
	stdout, err := command.Output()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		s.t.Fatalf(`%v; ".ci/run integration" installs the programs that this test needs`, err)
	}
	if got := command.ProcessState.ExitCode(); got != code {
		s.t.Fatalf("%s %q exited with %d, want %d:\n%s%s", name, args, got, code, stdout, &stderr)
	}
	return string(stdout)
}

func (s *sandbox) run(name string, args ...string) string {
	s.t.Helper()
	return s.exits(0, name, args...)
}

func (s *sandbox) write(name, content string) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		s.t.Fatal(err)
	}
}

func (s *sandbox) read(name string) string {
	s.t.Helper()
	return readFile(s.t, filepath.Join(s.dir, name))
}

// commitAll makes the working directory a repository with one commit.
func (s *sandbox) commitAll() {
	s.t.Helper()
	s.run("git", "init", "--quiet")
	s.run("git", "add", "--all")
	s.run("git", "commit", "--quiet", "--message", "Start")
}

// addProject fills the working directory with a user's files.
func (s *sandbox) addProject() {
	s.t.Helper()
	for _, f := range txtar.Parse([]byte(readFile(s.t, "testdata/project.txtar"))).Files {
		s.write(f.Name, string(f.Data))
	}
	s.write("logo.png", "\x89PNG\r\n\x1a\n\x00\x00kind: Pod\npriorityClass: x\n")
}

// publish tags a copy of the checkout, uncommitted changes included, and has git
// take that for the project's address.
func (s *sandbox) publish() {
	s.t.Helper()
	origin := s.in(s.t.TempDir())
	source := &sandbox{t: s.t, dir: checkout} // with the user's own environment
	names := source.run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	for name := range strings.SplitSeq(names, "\x00") {
		if info, err := os.Stat(filepath.Join(checkout, name)); err == nil && info.Mode().IsRegular() {
			origin.write(name, readFile(s.t, filepath.Join(checkout, name)))
		}
	}
	origin.commitAll()
	origin.run("git", "tag", tag)
	s.run("git", "config", "--global", "url.file://"+origin.dir+".insteadOf", "https://"+module)
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// snippet returns the first block of code in a language that follows a heading of a page.
func snippet(t *testing.T, page, heading, language string) string {
	t.Helper()
	_, section, _ := strings.Cut(readFile(t, filepath.Join(checkout, "docs", page)), "## "+heading+"\n")
	_, rest, _ := strings.Cut(section, "```"+language+"\n")
	code, _, found := strings.Cut(rest, "```")
	if !found {
		t.Fatalf("%s has no %s under %q", page, language, heading)
	}
	return code
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in:\n%s", part, got)
		}
	}
}
