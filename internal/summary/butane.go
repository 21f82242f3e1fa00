package summary

import (
	"cmp"
	"path"

	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// butaneInstalls returns the files and the trees that a Butane configuration embeds.
func butaneInstalls(root source.Node, locator locate.Locator) []Install {
	var installs []Install
	for _, file := range root.Get("storage", "files").Items() {
		contents := file.Get("append").Items()
		if file.Get("contents").Exists() {
			contents = append(contents, file.Get("contents"))
		}
		for _, content := range contents {
			local := content.Get("local")
			if local.Value() == "" {
				continue
			}
			install := Install{
				Source:   knownEnd(local.Value()),
				Checksum: !content.Get("verification", "hash").Empty(),
				At:       locator.Range(local.Range()),
			}
			if len(contents) == 1 {
				install.Destination = file.Get("path").Value()
			}
			installs = append(installs, install)
		}
	}
	for _, tree := range root.Get("storage", "trees").Items() {
		local := tree.Get("local")
		if local.Value() == "" {
			continue
		}
		install := Install{
			Source:      knownEnd(local.Value()),
			Destination: cmp.Or(tree.Get("path").Value(), "/"),
			At:          locator.Range(local.Range()),
		}
		if path.Clean(local.Value()) == "." {
			install.Source = path.Dir(install.At.Path)
		}
		installs = append(installs, install)
	}
	return installs
}
