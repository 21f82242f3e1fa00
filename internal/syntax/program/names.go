package program

import "github.com/prioritylint/prioritylint/internal/pattern"

// Names are the words of a source file. A word is true if the file seems to declare it.
type Names map[string]bool

var (
	word = pattern.Lazy(`\w+`)
	// declaration matches that of a function, or an assignment that starts a line, in any language.
	declaration = pattern.Lazy(`(?m)^[ \t]*(?:(?:const|var|let|func|def) (?:\(.*?\) )?(\w+)|(\w+)[\w\[\]: ]*=[^=])`)
)

// NamesIn returns those of some source.
func NamesIn(source []byte) Names {
	names := Names{}
	for _, name := range word().FindAll(source, -1) {
		names[string(name)] = false
	}
	for _, match := range declaration().FindAllSubmatch(source, -1) {
		names[string(match[1])+string(match[2])] = true
	}
	return names
}

// Borrow reports whether a file uses a name that it does not declare, and that another does.
func (n Names) Borrow(from Names) bool {
	for name, isDeclared := range from {
		if isOwn, isUsed := n[name]; isDeclared && isUsed && !isOwn {
			return true
		}
	}
	return false
}
