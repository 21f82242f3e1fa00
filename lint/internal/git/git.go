// Package git asks the git program what is ignored and what a revision holds.
package git

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Root returns the top of the work tree that holds the absolute path dir, or "".
func Root(dir string) string {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

func run(dir string, input []byte, args ...string) ([]byte, error) {
	// A repository's own configuration must not get to name a program to run.
	cmd := exec.Command("git", append([]string{"-c", "core.fsmonitor=false"}, args...)...) //nolint:gosec // No shell is involved.
	cmd.Dir, cmd.Stdin = dir, bytes.NewReader(input)
	// In a hook these are relative to the top of the work tree, which dir need not be.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	return out, err
}

func fields(out []byte) []string {
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 })
}

// Ignored returns the absolute paths under dir that git ignores. An ignored
// directory stands for all that is in it. Where git is absent or refuses the
// directory, nothing is ignored.
func Ignored(dir string) []string {
	out, _ := run(dir, nil, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	paths := fields(out)
	for i, path := range paths {
		paths[i] = filepath.Join(dir, path)
	}
	return paths
}

// Commit resolves a revision in the work tree at root. Its errors say what to do.
func Commit(root, revision string) (string, error) {
	if _, err := run(root, nil, "rev-parse", "--git-dir"); err != nil {
		return "", fmt.Errorf("git cannot be asked: %w", err)
	}
	out, err := run(root, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err == nil {
		return strings.TrimSpace(string(out)), nil
	}
	if shallow, _ := run(root, nil, "rev-parse", "--is-shallow-repository"); bytes.HasPrefix(shallow, []byte("true")) {
		return "", errors.New(`this shallow clone does not have that revision; run "git fetch --unshallow", or set "fetch-depth: 0" in CI`)
	}
	return "", errors.New(`unknown revision; check its spelling, or run "git fetch" to get it`)
}

// Grep calls visit with the absolute path and the content of each file of a
// commit that holds word.
func Grep(root, commit, word string, visit func(path string, data []byte)) error {
	out, err := run(root, nil, "grep", "--no-color", "-z", "-l", "-I", "-F", "-e", word, commit, "--")
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return nil // no file has it
	} else if err != nil {
		return err
	}
	names := slices.DeleteFunc(fields(out), func(name string) bool { return strings.Contains(name, "\n") })
	if out, err = run(root, []byte(strings.Join(names, "\n")+"\n"), "cat-file", "--batch=%(objectsize)"); err != nil {
		return err
	}
	blobs := bufio.NewReader(bytes.NewReader(out))
	for _, name := range names {
		var size int
		if _, err := fmt.Fscanln(blobs, &size); err != nil {
			return fmt.Errorf("reading %s: %w", name, err)
		}
		data := make([]byte, size+1) // a line break follows each blob
		if _, err := io.ReadFull(blobs, data); err != nil {
			return fmt.Errorf("reading %s: %w", name, err)
		}
		visit(filepath.Join(root, strings.TrimPrefix(name, commit+":")), data[:size])
	}
	return nil
}
