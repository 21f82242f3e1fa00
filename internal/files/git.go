package files

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/once"
)

// Git asks the git program about work trees, and remembers its answers. Starting it costs more
// than checking a file, so each question is put once for a whole repository. It is safe for
// concurrent use.
type Git struct {
	// These are by the root of the work tree.
	ignoreLists once.Map[string, *ignoreList]
	checkers    once.Map[string, *attributeChecker]
	absent      once.Map[string, Paths]

	// These are by directory.
	roots             once.Map[string, string]
	mentionsGenerated once.Map[string, bool]

	refusals *refusals
}

// NewGit returns a Git that has asked nothing yet.
func NewGit() *Git { return &Git{refusals: new(refusals)} }

// renewed returns a Git that asks anew, and adds to the same [Git.Refusals].
func (g *Git) renewed() *Git { return &Git{refusals: g.refusals} }

// gitDirectory marks the top of a work tree.
const gitDirectory = ".git"

// Root returns the top of the work tree that holds the absolute path dir, or "".
func (g *Git) Root(dir string) string {
	return g.roots.Get(dir, func() string {
		if _, err := os.Lstat(filepath.Join(dir, gitDirectory)); err == nil {
			return dir
		}
		if parent := filepath.Dir(dir); parent != dir {
			return g.Root(parent)
		}
		return ""
	})
}

// hookVariables are set while a hook runs. They are relative to the top of the
// work tree, which need not be where git is started.
var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}

// settings override the user's and the repository's own.
var settings = []string{
	"-c", "core.fsmonitor=false", // it would name a program to run
	"-c", "submodule.recurse=false",
}

var variables = []string{
	// A partial clone would fetch what it lacks. An older git heeds only the second.
	"GIT_NO_LAZY_FETCH=1",
	"GIT_ALLOW_PROTOCOL=none",
	"GIT_FLUSH=1", // an answer is read before the next question
	"LC_ALL=C",    // its errors are read
}

func command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("git", slices.Concat(settings, args)...) //nolint:gosec // No shell is involved.
	cmd.Dir = dir
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(hookVariables, name)
	})
	cmd.Env = slices.Concat(inherited, variables)
	return cmd
}

// run runs git in dir, and returns its output. If git fails and says why, that is
// the error.
func run(dir string, args ...string) ([]byte, error) {
	out, err := command(dir, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return nil, errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	return out, err
}

// A Paths is a set of absolute paths.
type Paths map[string]bool

// listFiles runs "git ls-files" in dir, and returns the files that it lists with a tag.
func listFiles(dir, tag string, args ...string) (Paths, error) {
	out, err := run(dir, slices.Concat([]string{"ls-files", "-z"}, args)...)
	paths := Paths{}
	for line := range strings.SplitSeq(string(out), "\x00") {
		if name, tagged := strings.CutPrefix(line, tag); tagged && name != "" {
			paths[filepath.Join(dir, name)] = true
		}
	}
	return paths, err
}

// NotCheckedOut returns the files that a sparse checkout leaves out of the work
// tree at root.
func (g *Git) NotCheckedOut(root string) Paths {
	return g.absent.Get(root, func() Paths {
		skipped, _ := listFiles(root, "S ", "-t") // if git refuses, Ignored has said so
		maps.DeleteFunc(skipped, func(path string, _ bool) bool {
			_, err := os.Lstat(path)
			return err == nil
		})
		return skipped
	})
}
