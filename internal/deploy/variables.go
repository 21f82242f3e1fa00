package deploy

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
)

// variablesFor returns the variables that other files give to the Ansible tasks in a file. They are
// read only as far as a name needs, and only within the bounds.
func (v *View) variablesFor(tasks string) summary.Lookup {
	role := cmp.Or(filepath.FromSlash(summary.RoleOf(filepath.ToSlash(tasks))), filepath.Dir(tasks))
	// The check of any file may be the first to need a name, so this view belongs to none.
	shared := &View{given: v.given, query: v.query.Detached()}
	shared.memo.bounds.Get(v.bounds)
	directories := sync.OnceValue(func() []string { return shared.variableDirectories(role) })
	return func(name string) (summary.Value, bool) {
		isInRole := filepath.Base(filepath.Dir(role)) == "roles"
		switch {
		case name == "role_path", name == "playbook_dir" && !isInRole:
			return summary.Value{Text: filepath.ToSlash(role)}, true
		case name == "playbook_dir", name == "inventory_dir":
			return summary.Value{}, false
		}
		for _, dir := range directories() {
			if value, ok := shared.variablesIn(dir)[name]; ok {
				return value, true
			}
		}
		return summary.Value{}, false
	}
}

// variableDirectories returns the directories whose files give a role its variables, in Ansible's
// order of precedence. The other roles come last, since a play may or may not have them.
func (v *View) variableDirectories(role string) []string {
	groups := []string{filepath.Join(role, "vars")}
	others := []string{filepath.Join(role, "defaults")}
	for dir := range v.upwards(role) {
		groups = append(groups, filepath.Join(dir, "group_vars"), filepath.Join(dir, "inventory", "group_vars"))
		for _, inventories := range []string{filepath.Join(dir, "inventory"), filepath.Join(dir, "inventories")} {
			for _, inventory := range v.subdirectories(inventories) {
				groups = append(groups, filepath.Join(inventories, inventory, "group_vars"))
			}
		}
		others = append(others, filepath.Join(dir, "vars"))
		if filepath.Base(dir) == "roles" {
			for _, other := range v.subdirectories(dir) {
				others = append(others, filepath.Join(dir, other, "defaults"), filepath.Join(dir, other, "vars"))
			}
		}
	}
	return slices.DeleteFunc(append(groups, others...), func(dir string) bool {
		return !v.query.Files.HasDirectory(filepath.Dir(dir), filepath.Base(dir)) || !v.dirInBounds(dir)
	})
}

var variables = snapshot.Index[string, summary.Variables]{Topics: summary.Data}

// variablesIn returns the variables of all files under a directory. As in Ansible, a later file wins.
func (v *View) variablesIn(dir string) summary.Variables {
	return variables.Get(v.query, dir, func() summary.Variables {
		all := summary.Variables{}
		for _, values := range snapshot.Search[summary.Values](v.query, snapshot.Area{Dir: dir, Deep: true, WithIgnored: true}, nil) {
			maps.Copy(all, values.Root.Fields)
		}
		return all
	})
}
