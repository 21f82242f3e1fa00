package deploy

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/once"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// installMemory is what a workspace has found out about installers.
type installMemory struct {
	around     once.Map[vantage, []installIndex]
	indexes    once.Map[boundedArea, installIndex]
	installers once.Map[string, summary.Installer] // by path
	variables  once.Map[string, summary.Variables] // by the path of a directory
}

// An installerArea is a directory whose files may install others.
type installerArea struct {
	dir  string
	kind areaKind
}

type areaKind int

const (
	besideOrAbove areaKind = iota // its own files: plays, states and Butane configurations
	roleTasks                     // all files under it
	saltFormula                   // the states under it
)

// A boundedArea is an area, and the directories from which its tasks may take variables.
type boundedArea struct {
	installerArea
	bounds string
}

// installerAreas returns where the installers of the view's file may lie: beside it and above
// it, and in the role or the formula whose files or templates it is among.
func (v *View) installerAreas() []installerArea {
	var areas []installerArea
	below := ""
	for dir := v.dir; dir != below && v.dirInBounds(dir); dir = filepath.Dir(dir) {
		areas = append(areas, installerArea{dir, besideOrAbove})
		for _, tasks := range v.workspace.taskDirectories(dir) {
			areas = append(areas, installerArea{tasks, roleTasks})
		}
		if name := filepath.Base(below); name == "files" || name == "templates" {
			areas = append(areas, installerArea{dir, saltFormula})
		}
		below = dir
	}
	return areas
}

// crowded is the number of YAML files above which a directory is taken to hold manifests, and no plays.
const crowded = 64

// installersIn returns the installers of an area.
func (w *Workspace) installersIn(a installerArea) []summary.Installer {
	depth := maxDepth
	if a.kind == besideOrAbove {
		depth = 0
	}
	files := w.filesUnder(a.dir, depth)
	plainYAML := slices.DeleteFunc(slices.Clone(files), func(abs string) bool { return !isYAML(abs) })
	readsYAML := a.kind == roleTasks || (a.kind == besideOrAbove && len(plainYAML) <= crowded)

	var installers []summary.Installer
	// The walk is reading these files from the first, so the two meet and neither reads a file again.
	for _, abs := range slices.Backward(files) {
		if namesInstaller(abs) || (readsYAML && isYAML(abs)) {
			installers = append(installers, w.installerAt(abs))
		}
	}
	slices.Reverse(installers)
	return installers
}

func (w *Workspace) installerAt(abs string) summary.Installer {
	f := File{Entry: files.Entry{Abs: abs, Real: abs}, Data: w.contentOf(abs)}
	if data, _ := text.Decode(f.Data); !summary.MayInstall(data) {
		return summary.Installer{}
	}
	return w.installs.installers.Get(abs, func() summary.Installer { return summary.ReadInstaller(w.Open(f, filepath.ToSlash(abs))) })
}

// extensionsOf returns all that follow the first dot of a file's name, so that a template's count too.
func extensionsOf(abs string) []string { return strings.Split(filepath.Base(abs), ".")[1:] }

func isYAML(abs string) bool {
	return slices.ContainsFunc(extensionsOf(abs), func(extension string) bool { return extension == "yml" || extension == "yaml" })
}

// namesInstaller reports whether the name of a file says that it is a state, a Butane configuration or a playbook.
func namesInstaller(abs string) bool {
	isInstallers := func(extension string) bool {
		return slices.Contains([]string{"sls", "bu", "butane", "fcc", "rcc"}, extension)
	}
	name := filepath.Base(abs)
	isPlaybook := strings.HasPrefix(name, "site.") || strings.Contains(name, "playbook") || strings.Contains(name, "butane")
	return slices.ContainsFunc(extensionsOf(abs), isInstallers) || (isPlaybook && isYAML(abs))
}

// filesUnder returns the regular files in a directory, and in those up to some levels below it. It
// follows no link, and asks git nothing: that would take longer than checking one file does.
func (w *Workspace) filesUnder(dir string, depth int) []string {
	children, _ := w.cache.ReadDir(dir) // what cannot be listed installs nothing
	var files []string
	for _, child := range children {
		abs := dir + string(filepath.Separator) + child.Name()
		switch {
		case strings.HasPrefix(child.Name(), "."), foreign(child.Name()):
		case child.IsDir() && depth > 0:
			files = append(files, w.filesUnder(abs, depth-1)...)
		case child.Type().IsRegular():
			files = append(files, abs)
		}
	}
	return files
}

// contentOf returns the content of a file from [Workspace.filesUnder], or nil if it is excluded or cannot be read.
func (w *Workspace) contentOf(abs string) []byte {
	if w.Exclude.Covers(abs) {
		return nil
	}
	data, _ := w.readFile(abs) // it is reported if it is checked itself
	return data
}

var foreign = files.Foreign
