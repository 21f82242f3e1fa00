// Package git asks the git program what is ignored and what a revision holds.
//
// Starting git costs more than checking a file, so each question is put once
// for a whole repository.
package git

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/once"
)

// A Client remembers git's answers. It is safe for concurrent use, and the zero
// Client is ready to use.
type Client struct {
	ignoreLists once.Map[string, *ignoreList] // by root
}

// Root returns the top of the work tree that holds the absolute path dir, or "".
func Root(dir string) string {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

// hookVariables are set while a hook runs. They are relative to the top of the
// work tree, which need not be where git is started.
var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}

// run starts git in dir, and returns its output. If git fails and says why, that
// is the error.
func run(dir string, args ...string) ([]byte, error) {
	// A repository's own configuration must not get to name a program to run.
	args = append([]string{"-c", "core.fsmonitor=false"}, args...)
	cmd := exec.Command("git", args...) //nolint:gosec // No shell is involved.
	cmd.Dir = dir
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(hookVariables, name)
	})
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return nil, errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	return out, err
}

// A Paths is a set of absolute paths.
type Paths map[string]bool

// listFiles runs "git ls-files" in dir.
func listFiles(dir string, args ...string) (Paths, error) {
	out, err := run(dir, append([]string{"ls-files", "-z"}, args...)...)
	paths := Paths{}
	for name := range strings.SplitSeq(string(out), "\x00") {
		if name != "" {
			paths[filepath.Join(dir, name)] = true
		}
	}
	return paths, err
}
