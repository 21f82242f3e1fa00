package git

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"strings"
)

// A File is a file of a revision.
type File struct {
	Name string // from the top of the work tree, with slashes
	Data []byte
}

// Grep returns the files of a revision that hold word. Its errors say what to do.
func Grep(root, revision, word string) ([]File, error) {
	commit := revision + "^{commit}"
	if strings.HasPrefix(revision, "-") {
		return nil, errUnknownRevision
	}
	// The empty pattern matches every line, so git prints those files whole.
	out, err := run(root, "grep", "-z", "-I", "--no-color", "--no-line-number", "--no-column",
		"--all-match", "-F", "-e", word, "-e", "", commit, "--")
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return nil, nil // no file has it
	}
	if err != nil {
		return nil, explain(root, commit, err)
	}
	return joinLines(out, commit+":"), nil
}

// joinLines puts files together from grep's output, in which each line has the
// prefix, a name and a NUL before it.
func joinLines(out []byte, prefix string) []File {
	var files []File
	var previous []byte
	for len(out) > 0 {
		name, rest, _ := bytes.Cut(out, []byte{0})
		line, rest, _ := bytes.Cut(rest, []byte("\n"))
		out = rest
		if !bytes.Equal(name, previous) {
			files = append(files, File{Name: strings.TrimPrefix(string(name), prefix)})
			previous = name
		}
		file := &files[len(files)-1]
		file.Data = append(file.Data, line...)
		file.Data = append(file.Data, '\n')
	}
	return files
}

var (
	errUnknownRevision = errors.New(`unknown revision; check its spelling, or run "git fetch" to get it`)
	errShallow         = errors.New(`this shallow clone does not have that revision; run "git fetch --unshallow", or set "fetch-depth: 0" in CI`)
)

// explain finds out why a commit could not be searched.
func explain(root, commit string, searchErr error) error {
	shallow, err := run(root, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return fmt.Errorf("git cannot be asked: %w", err)
	}
	_, err = run(root, "rev-parse", "--verify", "--quiet", commit)
	switch {
	case err == nil:
		return searchErr
	case bytes.HasPrefix(shallow, []byte("true")):
		return errShallow
	default:
		return errUnknownRevision
	}
}
