package deploy

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// variablesFor returns the variables that other files give to the Ansible tasks at a slash-separated
// path. They are read only as far as a name needs, and only within the bounds.
func (w *Workspace) variablesFor(tasks string, bounds []string) summary.Lookup {
	role := filepath.FromSlash(summary.RoleOf(tasks))
	if role == "" {
		role = filepath.Dir(filepath.FromSlash(tasks))
	}
	directories := sync.OnceValue(func() []string { return w.variableDirectories(role, bounds) })
	return func(name string) (summary.Value, bool) {
		isInRole := filepath.Base(filepath.Dir(role)) == "roles"
		switch {
		case name == "role_path", name == "playbook_dir" && !isInRole:
			return summary.Text(filepath.ToSlash(role)), true
		case name == "playbook_dir", name == "inventory_dir":
			return summary.Value{}, false
		}
		for _, dir := range directories() {
			if value, ok := w.variablesIn(dir)[name]; ok {
				return value, true
			}
		}
		return summary.Value{}, false
	}
}

// variableDirectories returns the directories whose files give a role its variables, in Ansible's
// order of precedence. The other roles come last, since a play may or may not have them.
func (w *Workspace) variableDirectories(role string, bounds []string) []string {
	inBounds := func(dir string) bool {
		resolved := w.realDir(dir)
		return slices.ContainsFunc(bounds, func(bound string) bool { return files.Within(bound, resolved) })
	}
	groups := []string{filepath.Join(role, "vars")}
	others := []string{filepath.Join(role, "defaults")}
	below := ""
	for dir := role; dir != below && inBounds(dir); dir = filepath.Dir(dir) {
		inventories := []string{dir, filepath.Join(dir, "inventory")}
		inventories = append(inventories, w.subdirectories(filepath.Join(dir, "inventory"))...)
		inventories = append(inventories, w.subdirectories(filepath.Join(dir, "inventories"))...)
		for _, inventory := range inventories {
			groups = append(groups, filepath.Join(inventory, "group_vars"))
		}
		others = append(others, filepath.Join(dir, "vars"))
		if filepath.Base(dir) == "roles" {
			for _, other := range w.subdirectories(dir) {
				others = append(others, filepath.Join(other, "defaults"), filepath.Join(other, "vars"))
			}
		}
		below = dir
	}
	return slices.DeleteFunc(append(groups, others...), func(dir string) bool { return !isPlainDirectory(dir) || !inBounds(dir) })
}

func (w *Workspace) subdirectories(dir string) []string {
	children, _ := w.cache.ReadDir(dir) // most do not exist
	var dirs []string
	for _, child := range children {
		if child.IsDir() {
			dirs = append(dirs, filepath.Join(dir, child.Name()))
		}
	}
	return dirs
}

// variablesIn returns the variables of all files under a directory. As in Ansible, a later file wins.
func (w *Workspace) variablesIn(dir string) summary.Variables {
	return w.installs.variables.Get(dir, func() summary.Variables {
		variables := summary.Variables{}
		for _, abs := range w.filesUnder(dir, maxDepth) {
			if isYAML(abs) || filepath.Ext(abs) == "" || filepath.Ext(abs) == ".json" {
				data, _ := text.Decode(w.contentOf(abs))
				maps.Copy(variables, summary.ReadVariables(data))
			}
		}
		return variables
	})
}
