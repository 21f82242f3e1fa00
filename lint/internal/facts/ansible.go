package facts

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/carrier"
	"github.com/prioritylint/prioritylint/lint/internal/locate"
	"github.com/prioritylint/prioritylint/lint/internal/source"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// A Task is a use of Ansible's template or copy, with its variables still in it.
type Task struct {
	At locate.Location

	source, destination string
	directory           string      // of a role, in which the source is looked for
	variables           []Variables // its own, then those of its blocks and its play

	loop     Value
	loopKind string // the key of the loop, or ""
	itemName string
}

// sourceDirectories has the modules that install a file, and where a role keeps the sources of each.
var sourceDirectories = map[string]string{
	"template":     "templates",
	"win_template": "templates",
	"copy":         "files",
	"win_copy":     "files",
}

// The keys of the loops that are followed.
const (
	plainLoop = "loop"
	itemsLoop = "with_items"
	listLoop  = "with_list"
	dictLoop  = "with_dict"
	globLoop  = "with_fileglob"
)

// taskLists are the keys of a play or a block that hold tasks.
var taskLists = []string{"tasks", "pre_tasks", "post_tasks", "handlers", "block", "rescue", "always"}

// A taskReader finds the tasks of one file.
type taskReader struct {
	locator locate.Locator
	tasks   []Task
}

// readTasks reads a list of tasks or of plays. Ansible parses such a file before it fills anything in.
func readTasks(file carrier.File) []Task {
	var r taskReader
	for root, start := range plainDocuments(file.Data) {
		r.locator = locate.New(file.Name, file.Data).From(start)
		r.list(root, nil)
	}
	return r.tasks
}

func (r *taskReader) list(tasks source.Node, outer []Variables) {
	if tasks.IsAlias() {
		return // its tasks have been read where they stand
	}
	for _, task := range tasks.Items() {
		if task.IsAlias() {
			continue
		}
		variables := outer
		if own := task.Get("vars"); own.IsMapping() {
			variables = slices.Concat([]Variables{valueOf(own).fields}, outer)
		}
		for _, e := range task.Written() {
			if slices.Contains(taskLists, e.Name()) {
				r.list(e.Value, variables)
			} else {
				r.module(task, e, variables)
			}
		}
	}
}

// module adds a task if one of its entries is a module that installs a file.
func (r *taskReader) module(task source.Node, e source.Entry, variables []Variables) {
	module := e.Name()
	if module == "action" {
		module, _, _ = strings.Cut(e.Value.Value()+e.Value.Get("module").Value(), " ")
	}
	directory, installs := sourceDirectories[module[strings.LastIndex(module, ".")+1:]]
	if !installs {
		return
	}
	argument := func(name string) string {
		return e.Value.Get(name).Value() + task.Get("args", name).Value() + inlineArgument(e.Value.Value(), name)
	}
	t := Task{
		At:          r.locator.Range(e.Key.Range()),
		source:      argument("src"),
		destination: argument("dest"),
		directory:   directory,
		variables:   variables,
		itemName:    "item",
	}
	isOnNode := slices.Contains([]string{"true", "yes"}, strings.ToLower(argument("remote_src")))
	if t.source == "" || isOnNode {
		return
	}
	for _, kind := range []string{plainLoop, itemsLoop, listLoop, dictLoop, globLoop} {
		if loop := task.Get(kind); loop.Exists() {
			t.loop = valueOf(loop)
			t.loopKind = kind
		}
	}
	if name := task.Get("loop_control", "loop_var").Value(); name != "" {
		t.itemName = name
	}
	r.tasks = append(r.tasks, t)
}

// keyValue matches an argument as in `src=a.j2 dest="{{ dir }}/a"`.
var keyValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\w+)=("[^"]*"|'[^']*'|(?:\{\{.*?\}\}|\S)+)`)
})

func inlineArgument(arguments, name string) string {
	if arguments == "" {
		return ""
	}
	for _, match := range keyValue().FindAllStringSubmatch(arguments, -1) {
		if match[1] == name {
			return strings.Trim(match[2], `"'`)
		}
	}
	return ""
}

// A Round is one pass through a task's loop.
type Round struct {
	// Sources are the absolute paths at which its source may lie, or else the end of that path.
	// They may be patterns.
	Sources []string
	task    Task
	scope   scope
}

// Rounds returns what a task installs, given the variables of other files.
func (t Task) Rounds(others Lookup) []Round {
	outer := scope{variables: t.variables, others: others}
	if t.loopKind == "" {
		return []Round{t.round(outer)}
	}
	var rounds []Round
	for _, item := range t.items(outer) {
		inner := outer
		inner.variables = slices.Concat([]Variables{{t.itemName: item}}, t.variables)
		rounds = append(rounds, t.round(inner))
	}
	return rounds
}

// items returns the items of a task's loop. A loop that is not known has one, which is not known either.
func (t Task) items(s scope) []Value {
	loop := s.resolve(t.loop)
	var items []Value
	switch {
	case t.loopKind == dictLoop || strings.Contains(t.loop.text, "dict2items"):
		for key, value := range loop.fields {
			items = append(items, Value{fields: Variables{"key": {text: key}, "value": value}})
		}
	case loop.items == nil:
		items = []Value{loop}
	default:
		for _, item := range loop.items {
			if inner := s.resolve(item).items; inner != nil && t.loopKind == itemsLoop {
				items = append(items, inner...)
			} else {
				items = append(items, item)
			}
		}
	}
	return items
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
