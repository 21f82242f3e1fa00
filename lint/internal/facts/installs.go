package facts

import (
	"bytes"
	"path"

	"github.com/prioritylint/prioritylint/lint/internal/carrier"
	"github.com/prioritylint/prioritylint/lint/internal/locate"
	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// An Install says that one file puts another on a node.
type Install struct {
	// Source is the end of that file's slash-separated path. What it counts from is
	// given when the installer is run.
	Source string
	// Checksum is set if the installer has a checksum of the content.
	Checksum bool
	At       locate.Location
}

// ReadInstalls returns the files that a Butane configuration embeds.
func ReadInstalls(file carrier.File) []Install {
	if !bytes.Contains(file.Data, []byte("local")) || !bytes.Contains(file.Data, []byte("storage")) {
		return nil
	}
	file.Filter = func([]byte) (bool, []text.Span) { return true, nil }
	fileLocator := locate.New(file.Name, file.Data)
	var installs []Install
	for unit := range file.Units() {
		for _, document := range unit.Read().Documents {
			installs = append(installs, butaneInstalls(document.Root(), fileLocator.From(unit.Start))...)
		}
	}
	return installs
}

func butaneInstalls(root source.Node, locator locate.Locator) []Install {
	var installs []Install
	for _, file := range root.Get("storage", "files").Items() {
		for _, content := range append(file.Get("append").Items(), file.Get("contents")) {
			local := content.Get("local")
			if local.Value() == "" {
				continue
			}
			installs = append(installs, Install{
				Source:   path.Clean(local.Value()),
				Checksum: !content.Get("verification", "hash").Empty(),
				At:       locator.Range(local.Range()),
			})
		}
	}
	return installs
}
