package summary

import (
	"bytes"
	"maps"

	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Patch is one document of a kubeadm patch to a static pod.
type Patch struct {
	Target   string
	Path     string // of its file, or the one that its carrier writes it to
	Position Position
	Settings object.Settings
}

// A Position identifies an object in its file. The objects in an encoded payload
// share a line, and those in different units may share an address.
type Position struct {
	line    int
	address text.Address
}

// PositionOf returns the position of an object.
func PositionOf(o *object.Object) Position {
	return Position{o.Root.Location().Line, o.Root.Range().Address()}
}

// ReadPatches returns the documents of a file that are patches to kubeadm's pods.
func ReadPatches(file carrier.File, evidence object.PatchEvidence) []Patch {
	file.Filter = everything
	fileLocator := locate.New(file.Name, file.Data)
	var patches []Patch
	for unit := range file.Units() {
		objects := object.Find(unit.Read(), object.Surroundings{Path: file.Name, Patch: evidence})
		patches = append(patches, PatchesAmong(objects, fileLocator.From(unit.Start))...)
	}
	return patches
}

// PatchesAmong returns those of a unit's objects that are patches to kubeadm's pods.
func PatchesAmong(objects [][]object.Found, locator locate.Locator) []Patch {
	var patches []Patch
	for _, found := range objects {
		if !found[0].IsKubeadmPod() {
			continue
		}
		renderings := object.Open(found, locator)
		first := renderings[0]
		patches = append(patches, Patch{Target: first.Name, Path: first.Path, Position: PositionOf(first), Settings: settingsOf(renderings)})
	}
	return patches
}

// settingsOf returns what an object sets. What its renderings differ in is not known.
func settingsOf(renderings []*object.Object) object.Settings {
	all := make([]object.Settings, len(renderings))
	settings := object.Settings{}
	for i, o := range renderings {
		all[i] = o.Settings()
		maps.Copy(settings, all[i])
	}
	for key, setting := range settings {
		for _, own := range all {
			if other, ok := own[key]; !ok || other != setting {
				settings[key] = object.Unknown
			}
		}
	}
	return settings
}

// ReadPatchDirectories returns the directories that a file tells kubeadm to take patches from.
func ReadPatchDirectories(file carrier.File) []string {
	if !bytes.Contains(file.Data, []byte("patches")) || !bytes.Contains(file.Data, []byte("directory")) {
		return nil
	}
	file.Filter = everything
	var dirs []string
	for unit := range file.Units() {
		dirs = append(dirs, object.PatchDirectories(unit.Read())...)
	}
	return dirs
}
