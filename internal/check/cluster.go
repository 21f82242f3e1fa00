package check

import (
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/deploy"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
)

// A Cluster answers questions about what surrounds a file. It knows the built-in
// classes, those in [Options.Classes], and those in the file's scope.
//
// The scope is the enclosing directory that matches [Options.Clusters], else
// [Object.Build], else the enclosing Helm chart, else the file's own directory without
// its subdirectories.
// Nothing is read from disk until a question needs it.
//
// Some answers list all that there is. Others stop after the first few, and cost
// the same however many neighbours a file has.
type Cluster struct {
	linter *Linter
	view   *deploy.View
	path   string // of the file, as the user named it
}

// in returns the cluster as another view of the same file sees it.
func (c *Cluster) in(view *deploy.View) *Cluster {
	if view == c.view {
		return c
	}
	return &Cluster{linter: c.linter, view: view, path: c.path}
}

// build names the build that is the scope, or returns "".
func (c *Cluster) build() string {
	if c.view.Build() == "" {
		return ""
	}
	return c.location(locate.Location{Path: c.view.Build()}).Path
}

// Complete reports whether [Options.Classes] is set, so that a class which is
// [Cluster.Missing] does not exist.
func (c *Cluster) Complete() bool { return len(c.linter.options.Classes) > 0 }

// Resolve returns the class that admission gives a pod that names name, and
// reports false if no such class is known. For "" that is the default class or,
// if there is none, a class without a name whose value is 0.
func (c *Cluster) Resolve(name string) (Class, bool) {
	if builtIn, ok := k8s.BuiltIn(name, c.linter.options.Profiles); ok {
		return Class{Name: name, Value: builtIn.Value, Policy: builtIn.Policy, Exact: true}, true
	}
	if name == "" {
		return c.class(c.view.Defaults().Picked), true
	}
	class, known := c.view.Resolve(name)
	return c.class(class), known
}

// Defaults returns the classes that are certainly global defaults: first any that
// are not [Class.Exact], then the others from the lowest up.
func (c *Cluster) Defaults() []Class { return c.classes(c.view.Defaults().Certain) }

// OtherDefaults returns the first six of [Cluster.Defaults] that have another name.
func (c *Cluster) OtherDefaults(name string) []Class {
	return c.classes(c.view.Defaults().Besides(name))
}

// Definitions returns the definitions of a name in the file's scope, in order of
// their paths. Fragments are not among them.
func (c *Cluster) Definitions(name string) []Class { return c.classes(c.view.Definitions(name)) }

// Conflicts returns the first five of [Cluster.Definitions] for the name of a class
// that differ from it and are not conditional.
func (c *Cluster) Conflicts(class Class) []Class { return c.classes(c.view.Conflicts(class.fact())) }

// Names returns the names of all known classes, in order.
func (c *Cluster) Names() []string {
	names := slices.Concat(k8s.SystemClasses, c.view.Names())
	slices.Sort(names)
	return slices.Compact(names)
}

// Missing reports whether a class is neither known nor defined anywhere in the
// repository. With [Options.Clusters], the search stays in the file's cluster.
func (c *Cluster) Missing(name string) bool {
	_, known := c.Resolve(name)
	return !known && !c.view.Defined(name)
}

// Meant returns the class that a name misspells, if the name is [Cluster.Missing]
// and one class in the repository is spelled nearly so.
func (c *Cluster) Meant(name string) (Class, bool) {
	if _, known := c.Resolve(name); known {
		return Class{}, false
	}
	var meant Class
	if i := slices.IndexFunc(k8s.SystemClasses, func(class string) bool { return k8s.Misspells(name, class) }); i >= 0 {
		meant, _ = c.Resolve(k8s.SystemClasses[i])
	} else if defined, found := c.view.Meant(name); found {
		meant = c.class(defined)
	}
	return meant, meant.Name != "" && !c.view.Defined(name)
}

// CreatedLate returns a class that the file's own chart creates only after its
// pre-install hooks have run.
func (c *Cluster) CreatedLate(name string) (Class, bool) {
	class, late := c.view.CreatedLate(name)
	return c.class(class), late
}

// Covered reports whether a ResourceQuota in a namespace may cover a class.
func (c *Cluster) Covered(namespace, class string) bool { return c.view.Covered(namespace, class) }

// Previous returns what a class was before the change: its definition in
// [Options.Classes] and in [Options.Base], where those have one.
func (c *Cluster) Previous(name string) []Class { return c.classes(c.view.Previous(name)) }

// Removed returns the definition in [Options.Base] of a class that no file
// defines any more.
func (c *Cluster) Removed(name string) (Class, bool) {
	if _, builtIn := k8s.BuiltIn(name, c.linter.options.Profiles); builtIn {
		return Class{}, false
	}
	class, removed := c.view.Removed(name)
	return c.class(class), removed
}

// ShutdownSeconds returns the length of the stage in which a graceful node shutdown
// stops a pod with a number. It reports false unless [Options.KubeletConfig] turns
// that on, with settings that are known.
func (c *Cluster) ShutdownSeconds(number int32) (seconds int32, known bool) {
	shutdown := c.linter.workspace.Shutdown()
	if len(shutdown) == 0 {
		return 0, false
	}
	return shutdown[shutdown.StageOf(number)].Seconds, true
}

// A Use is an object that names a class.
type Use struct {
	Ref
	At Location
}

// Users returns the first few objects in the repository that name a class, and
// how many there are. With [Options.Clusters], it stays in the file's cluster.
func (c *Cluster) Users(name string) (first []Use, total int) {
	users := c.view.Users(name)
	for _, use := range users.First {
		first = append(first, Use{Ref{use.Kind, use.Namespace, use.Name}, c.location(use.At)})
	}
	return first, users.Total
}

// Rivals returns the other definitions of a pod in its kubelet directory, in the
// order in which the kubelet reads them. A file that the kubelet rejects has no
// rivals, and is none.
func (c *Cluster) Rivals(o *Object) (rivals []Location) {
	all := c.rivals(o)
	return c.podLocations(slices.Concat(all.Before, all.After))
}

// FirstRivals returns the first five of [Cluster.Rivals], the last, and how many there are.
func (c *Cluster) FirstRivals(o *Object) (first []Location, last Location, total int) {
	all := c.rivals(o)
	for _, pods := range [][]summary.StaticPod{all.Before, all.After} {
		if len(pods) == 0 {
			continue
		}
		wanted := min(len(pods), deploy.Few-len(first))
		first = append(first, c.podLocations(pods[:wanted])...)
		last = c.location(pods[len(pods)-1].At)
		total += len(pods)
	}
	return first, last, total
}

func (c *Cluster) rivals(o *Object) deploy.Rivals {
	name, ok := o.object.KubeletName()
	if !ok || o.object.Rejected() {
		return deploy.Rivals{}
	}
	return c.view.Rivals(name)
}

func (c *Cluster) podLocations(pods []summary.StaticPod) []Location {
	var locations []Location
	for _, pod := range pods {
		locations = append(locations, c.location(pod.At))
	}
	return locations
}

func (c *Cluster) classes(definitions []deploy.Class) []Class {
	var classes []Class
	for _, definition := range definitions {
		classes = append(classes, c.class(definition))
	}
	return classes
}

func (c *Cluster) class(definition deploy.Class) Class {
	class := newClass(definition.Class, origins[definition.Origin])
	if definition.Origin == deploy.FromFiles {
		class.At = c.location(definition.At)
	}
	return class
}

// location names a file of the workspace in the way that the user named this one.
func (c *Cluster) location(at locate.Location) Location {
	if at.Path == c.view.Path() {
		at.Path = c.path
		return Location(at)
	}
	relative, err := filepath.Rel(c.linter.workspace.Dir, filepath.FromSlash(at.Path))
	if err == nil && !filepath.IsAbs(c.path) {
		at.Path = filepath.ToSlash(relative)
	}
	return Location(at)
}
