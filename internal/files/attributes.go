package files

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
)

const generatedAttribute = "linguist-generated"

// IsGenerated reports whether the file at an absolute path has the attribute
// linguist-generated. Most repositories never use it, and git is not run for those.
func (g *Git) IsGenerated(path string) bool {
	root := g.Root(filepath.Dir(path))
	if root == "" || !g.mayBeGenerated(root, filepath.Dir(path)) {
		return false
	}
	checker := g.checkers.Get(root, func() *attributeChecker { return startChecker(root) })
	value := checker.value(path)
	return value == "set" || value == "true"
}

// An attributeChecker is one run of git that answers for any number of paths. It
// ends with the program, or once nothing refers to it.
type attributeChecker struct {
	mu        sync.Mutex
	questions io.WriteCloser // nil if git could not be started
	answers   *bufio.Reader
}

func startChecker(root string) *attributeChecker {
	cmd := command(root, "check-attr", "-z", "--stdin", generatedAttribute)
	questions, inErr := cmd.StdinPipe()
	answers, outErr := cmd.StdoutPipe()
	if inErr != nil || outErr != nil || cmd.Start() != nil {
		return &attributeChecker{}
	}
	checker := &attributeChecker{questions: questions, answers: bufio.NewReader(answers)}
	runtime.AddCleanup(checker, func(questions io.WriteCloser) {
		_ = questions.Close()
		_ = cmd.Wait() // nobody is left to tell
	}, questions)
	return checker
}

// value returns the attribute's value for a path, or "" if git does not answer.
func (a *attributeChecker) value(path string) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.questions == nil {
		return ""
	}
	if _, err := io.WriteString(a.questions, path+"\x00"); err != nil {
		return ""
	}
	// The answer is the path, the attribute and the value.
	var field string
	for range 3 {
		field, _ = a.answers.ReadString(0)
	}
	return strings.TrimSuffix(field, "\x00")
}

// mayBeGenerated reports whether a file of attributes that applies in dir has the word.
func (g *Git) mayBeGenerated(root, dir string) bool {
	return g.mentionsGenerated.Get(dir, func() bool {
		if hasAttribute(filepath.Join(dir, ".gitattributes")) {
			return true
		}
		if dir == root {
			// A linked work tree or a submodule keeps its own file elsewhere, and git knows where.
			info, err := os.Lstat(filepath.Join(root, gitDirectory))
			return (err == nil && !info.IsDir()) || hasAttribute(filepath.Join(root, gitDirectory, "info", "attributes"))
		}
		return g.mayBeGenerated(root, filepath.Dir(dir))
	})
}

func hasAttribute(path string) bool {
	// Like git, this follows no link.
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, _ := os.ReadFile(path) //nolint:gosec // It is the repository's own.
	return bytes.Contains(data, []byte(generatedAttribute))
}
