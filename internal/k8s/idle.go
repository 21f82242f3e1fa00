package k8s

import (
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
)

// IdleWords are the words of which a command that only waits has at least one.
var IdleWords = []string{"sleep", "/dev/null"}

var (
	statementEnd = pattern.Lazy(`[;&|\n]`)
	// launchers run the rest of their statement.
	launchers = []string{"sh", "bash", "ash", "busybox", "env", "exec", "nsenter", "chroot", "host", "while", "do"}
	// idlers do nothing that a node would miss.
	idlers = []string{"sleep", "wait", "trap", "true", ":", "done", "echo", "date", "exit"}
)

// OnlyWaits reports whether a container's command does nothing but keep it alive.
// That is the mark of a pod that someone means to open a shell in.
func OnlyWaits(command string) bool {
	if !slices.ContainsFunc(IdleWords, func(word string) bool { return strings.Contains(command, word) }) {
		return false
	}
	return !slices.ContainsFunc(statementEnd().Split(command, -1), doesWork)
}

func doesWork(statement string) bool {
	if strings.Contains(statement, ">") {
		return true // it writes a file
	}
	words := strings.Fields(statement)
	program := slices.IndexFunc(words, func(word string) bool {
		isOption := strings.HasPrefix(word, "-") || strings.Trim(word, "0123456789") == ""
		return !isOption && !slices.Contains(launchers, programName(word))
	})
	if program < 0 {
		return false
	}
	name := programName(words[program])
	if name == "tail" {
		return words[len(words)-1] != "/dev/null"
	}
	return !slices.Contains(idlers, name)
}

func programName(word string) string { return path.Base(strings.Trim(word, `"'`)) }
