package summary

import (
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Round is one pass through a task's loop.
type Round struct {
	// Sources are the absolute paths at which its source may lie, or else the end of that path.
	// They may be patterns.
	Sources []string
	task    Task
	scope   scope
}

// Rounds yields what a task installs, given the variables of other files.
func (t Task) Rounds(others Lookup) iter.Seq[Round] {
	return func(yield func(Round) bool) {
		outer := scope{variables: t.variables, others: others}
		if t.loopKind == "" {
			yield(t.round(outer))
			return
		}
		for _, item := range t.items(outer) {
			for _, item := range t.flatten(item, outer) {
				inner := outer
				inner.variables = slices.Concat([]Variables{{t.itemName: item}}, t.variables)
				if !yield(t.round(inner)) {
					return
				}
			}
		}
	}
}

// items returns the items of a task's loop. A loop that is not known has one, which is not known either.
func (t Task) items(s scope) []Value {
	loop := s.resolve(t.loop)
	switch {
	case t.loopKind == dictLoop || strings.Contains(t.loop.Text, "dict2items"):
		var items []Value
		for _, key := range slices.Sorted(maps.Keys(loop.Fields)) {
			items = append(items, Value{Fields: Variables{"key": {Text: key}, "value": loop.Fields[key]}})
		}
		return items
	case loop.Items == nil:
		return []Value{loop}
	default:
		return loop.Items
	}
}

// flatten returns the members of an item that is a list, where the loop takes them one by one.
func (t Task) flatten(item Value, s scope) []Value {
	if members := s.resolve(item).Items; members != nil && t.loopKind == itemsLoop {
		return members
	}
	return []Value{item}
}

func (t Task) round(s scope) Round {
	name := s.expand(t.source)
	r := Round{task: t, scope: s}
	switch {
	case strings.Contains(name, text.Filler):
		// A name alone would match any file of that name.
		if end := knownEnd(name); strings.Contains(end, "/") {
			r.Sources = []string{end}
		}
	case path.IsAbs(name):
		r.Sources = []string{path.Clean(name)}
	default:
		for _, dir := range t.searchPath() {
			r.Sources = append(r.Sources, path.Join(dir, name))
		}
	}
	return r
}

// searchPath returns the directories in which Ansible looks for a task's source.
func (t Task) searchPath() []string {
	dir := path.Dir(t.At.Path)
	dirs := []string{path.Join(dir, t.directory), dir}
	if role := RoleOf(t.At.Path); role != "" {
		dirs = append(dirs, path.Join(role, t.directory), role)
	}
	return dirs
}

// RoleOf returns the directory of the role, or the playbook, among whose tasks a file lies, or "".
func RoleOf(file string) string {
	if end := max(strings.LastIndex(file, "/tasks/"), strings.LastIndex(file, "/handlers/")); end >= 0 {
		return file[:end]
	}
	return ""
}

// Destination returns where a round puts a source, which may be a directory.
func (r Round) Destination(source string, isDirectory bool) string {
	destination := r.scope.expand(r.task.destination)
	givesContents := strings.HasSuffix(r.scope.expand(r.task.source), "/")
	switch {
	case isDirectory && givesContents:
		return destination
	case isDirectory, namesDirectory(destination):
		return destination + "/" + path.Base(source)
	default:
		return destination
	}
}

// namesDirectory reports whether a destination is surely a directory, into which a file goes under its own name.
func namesDirectory(destination string) bool {
	return strings.HasSuffix(destination, "/") || k8s.IsKubeletDirectory(destination)
}
