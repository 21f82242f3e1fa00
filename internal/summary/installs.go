package summary

import (
	"path"
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// An Install says that one file puts another, or a directory of them, on a node.
type Install struct {
	// Source is the slash-separated path of what is installed. If it is relative, it is the end
	// of that path: what it counts from is given when the installer is run.
	Source string
	// Destination is the path on the node, or "" if the source is only a part of that file.
	// What is not known of it is a placeholder.
	Destination string
	// Checksum is set if the installer has a checksum of the content.
	Checksum bool
	At       locate.Location
}

// An Installer is what one file says about putting others on a node.
type Installer struct {
	Installs []Install
	// Tasks are Ansible's, whose installs depend on the variables of other files.
	Tasks []Task
}

// An installerSort is the language in which an installer is written.
type installerSort int

const (
	noInstaller installerSort = iota
	ansibleTasks
	butaneConfiguration
	saltState
)

func installerSortOf(data []byte) installerSort {
	has := func(word string) bool { return text.Has(data, word) }
	switch {
	case has("dest") && has("src"):
		return ansibleTasks
	case has("storage") && has("local") && (has("files") || has("trees")):
		return butaneConfiguration
	case has("salt://") && has("file"):
		return saltState
	default:
		return noInstaller
	}
}

// MayInstall reports, at a fraction of the cost of [ReadInstaller], whether that may find anything.
func MayInstall(data []byte) bool { return installerSortOf(data) != noInstaller }

// ReadInstaller reads a Butane configuration, a Salt state, or Ansible's tasks or plays.
// The file's name must be its absolute path.
func ReadInstaller(file carrier.File) Installer {
	switch installerSortOf(file.Data) {
	case ansibleTasks:
		return Installer{Tasks: readTasks(file)}
	case butaneConfiguration:
		return Installer{Installs: readInstalls(file, butaneInstalls)}
	case saltState:
		return Installer{Installs: readInstalls(file, saltInstalls)}
	default:
		return Installer{}
	}
}

// readInstalls gathers the installs of each rendering of each document.
func readInstalls(file carrier.File, read func(source.Node, locate.Locator) []Install) []Install {
	file.Filter = everything
	fileLocator := locate.New(file.Name, file.Data)
	var installs []Install
	for unit := range file.Units() {
		for _, document := range unit.Read().Documents {
			installs = append(installs, read(document.Root(), fileLocator.From(unit.Start))...)
		}
	}
	return installs
}

// knownEnd returns the segments of a path that follow its last placeholder.
func knownEnd(name string) string {
	if last := strings.LastIndex(name, text.Filler); last >= 0 {
		_, name, _ = strings.Cut(name[last:], "/")
	}
	return strings.TrimPrefix(path.Clean("/"+name), "/")
}
