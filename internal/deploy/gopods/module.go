// Package gopods follows the pods that Go builds through their module, to the line that sets each one's class.
//
// It starts at the files that show a sign of a static pod, and interprets their functions. Every branch is taken.
// A function of the module that gets a pod is entered, and one that returns a pod is followed into its callers. All
// other names and calls stay unknown until a pod is seen to depend on them; then they are looked up, and the function is
// interpreted again. So only the packages that a pod reaches are read.
//
// Package types resolves the names within one file, with every import empty. Nothing is loaded from outside the module,
// and the code need not compile.
package gopods

import (
	"path"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
)

// A Module is the source that pods are followed through. Its paths are absolute, with slashes.
type Module struct {
	Root string
	// Seeds are the files for which [program.MayBuildStaticPod] holds, or that the user has declared static.
	Seeds []string
	// Read returns a file's text, or nil. List returns the names in a directory.
	Read func(file string) []byte
	List func(dir string) []string
	// Importers returns the files that may import the package at an import path.
	Importers func(importPath string) []string
	// Route returns what the user has said of a file.
	Route     func(file string) k8s.Route
	Shortcuts skim.Shortcuts
}

// A loader reads and parses each file of a module at most once.
type loader struct {
	Module
	goMod *modfile.File // nil if there is none
	texts map[string][]byte
	files map[string]*file // nil for one that does not parse
	found map[[2]string][]declaration
}

func newLoader(m Module) *loader {
	l := &loader{Module: m, texts: map[string][]byte{}, files: map[string]*file{}, found: map[[2]string][]declaration{}}
	if parsed, err := modfile.ParseLax("go.mod", m.Read(path.Join(m.Root, "go.mod")), nil); err == nil && parsed.Module != nil {
		l.goMod = parsed
	}
	return l
}

func (l *loader) text(name string) []byte {
	data, isRead := l.texts[name]
	if !isRead {
		data = l.Read(name)
		l.texts[name] = data
	}
	return data
}

// dirOf returns the directory of a package of the module, or "".
func (l *loader) dirOf(importPath string) string {
	if l.goMod == nil {
		return ""
	}
	rest, isInside := strings.CutPrefix(importPath+"/", l.goMod.Module.Mod.Path+"/")
	if !isInside || strings.Contains(rest, "..") {
		return ""
	}
	return path.Join(l.Root, rest)
}
