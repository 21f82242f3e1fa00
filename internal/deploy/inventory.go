package deploy

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/summary"
)

var errNoManifests = errors.New(`it holds no manifests; use "kubectl get priorityclasses -o yaml"`)

// readInventory reads the classes that the cluster has now.
func (w *Workspace) readInventory() (*catalogue, error) {
	inventory := newCatalogue()
	if len(w.Inventory) == 0 {
		return inventory, nil
	}
	entries := files.Files(w.Inventory, files.Options{Dir: w.Dir, Git: &w.git, Cache: &w.cache})
	for definitions := range files.Map(context.Background(), entries, &w.cache, files.Share, w.readInventoryFile) {
		if definitions.Err != nil {
			return nil, fmt.Errorf("reading the cluster's classes: %w", definitions.Err)
		}
		inventory.add(definitions, FromInventory)
	}
	return inventory, nil
}

func (w *Workspace) readInventoryFile(e files.Entry, data []byte) summary.Definitions {
	file := w.Open(File{Entry: e, Data: data}, filepath.ToSlash(e.Path))
	definitions := summary.ReadDefinitions(file, w.Spelling)
	err := cmp.Or(e.Err, definitions.Err)

	// kubectl's table, its error or its silence must not pass for a cluster without classes.
	wasNamed := slices.ContainsFunc(w.Inventory, func(path string) bool { return files.Abs(w.Dir, path) == e.Abs })
	if err == nil && wasNamed && !bytes.Contains(file.Data, []byte("kind")) {
		err = errNoManifests
	}
	if err != nil {
		definitions.Err = files.FileError(file.Name, err)
	}
	return definitions
}
