package files

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"strings"
)

// A Blob is a file of a revision.
type Blob struct {
	Name string // from the top of the work tree, with slashes
	Data []byte
}

// Grep returns the files of a revision that hold word, which is made of letters.
// Its errors say what to do.
func Grep(root, revision, word string) ([]Blob, error) {
	if strings.HasPrefix(revision, "-") {
		return nil, errUnknownRevision
	}
	commit := revision + "^{commit}"
	files, err := grep(root, word, commit, commit+":")
	if err != nil {
		return nil, explain(root, commit, err)
	}
	return files, nil
}

// GrepIndex is like [Grep], for the files that are staged.
func GrepIndex(root, word string) ([]Blob, error) { return grep(root, word, "--cached", "") }

// grep searches a source, whose files git names with a prefix.
func grep(root, word, source, prefix string) ([]Blob, error) {
	// In UTF-16, a NUL stands between the letters.
	pattern := strings.Join(strings.Split(word, ""), "[^ -~]?")
	// The empty pattern matches every line, so git prints those files whole.
	out, err := run(root, "grep", "-z", "--text", "--no-color", "--no-line-number", "--no-column",
		"--all-match", "--extended-regexp", "-e", pattern, "-e", "", source, "--")
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return nil, nil // no file has it
	}
	return joinLines(out, prefix), err
}

// joinLines puts files together from grep's output, in which each line has the
// prefix, a name and a NUL before it.
func joinLines(out []byte, prefix string) []Blob {
	var files []Blob
	var previous []byte
	for len(out) > 0 {
		name, rest, _ := bytes.Cut(out, []byte{0})
		line, rest, _ := bytes.Cut(rest, []byte("\n"))
		out = rest
		if !bytes.Equal(name, previous) {
			files = append(files, Blob{Name: strings.TrimPrefix(string(name), prefix)})
			previous = name
		}
		file := &files[len(files)-1]
		file.Data = append(file.Data, line...)
		file.Data = append(file.Data, '\n')
	}
	// A last line may not have had its line break. In UTF-16 that is half a character.
	for i, file := range files {
		if isUTF16 := bytes.IndexByte(file.Data, 0) >= 0; isUTF16 && len(file.Data)%2 == 1 {
			files[i].Data = file.Data[:len(file.Data)-1]
		}
	}
	return files
}

var (
	errUnknownRevision = errors.New(`unknown revision; check its spelling, or run "git fetch" to get it`)
	errPartial         = errors.New(`this partial clone lacks some files of that revision, and nothing is fetched; clone without --filter, or run "git fetch --refetch --no-filter"`)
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
	case err == nil && strings.Contains(searchErr.Error(), "promisor remote"):
		return errPartial
	case err == nil:
		return searchErr
	case bytes.HasPrefix(shallow, []byte("true")):
		return errShallow
	default:
		return errUnknownRevision
	}
}
