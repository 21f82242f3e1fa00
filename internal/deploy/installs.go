package deploy

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
)

// Open prepares the view's file for being read under a name. A pod whose own path does
// not tell how it reaches a node takes its route from the files that install it.
func (v *View) Open(name string) carrier.File {
	opened := v.workspace.Open(v.file, name)
	mayBeInstalled := opened.Route == k8s.UnknownRoute && !v.workspace.NotStatic.Match(v.file.Abs)
	if !mayBeInstalled || !skim.HasPodKind(opened.Data) || files.IsProseOrSource(v.file.Abs) {
		return opened
	}
	for _, install := range v.Installs() {
		if route := v.workspace.routeTo(install.Destination); route != k8s.UnknownRoute && !opened.Route.Static() {
			opened.Route = route
		}
	}
	return opened
}

// routeTo returns the route of a file that is installed at a path on a node.
func (w *Workspace) routeTo(destination string) k8s.Route {
	if object.ReadsPodsFrom(w.kubelet.StaticPodPath, destination) {
		return k8s.KubeletDirectory
	}
	return k8s.RouteOf(destination)
}

// Installs returns what other files say about putting this one on a node, each with
// the destination of this file.
func (v *View) Installs() []summary.Install { return v.memo.installs.Get(v.findInstalls) }

func (v *View) findInstalls() []summary.Install {
	var installs []summary.Install
	for _, index := range v.installIndexes() {
		// It may be installed by itself, or with any directory that it is in.
		for source := v.Path(); source != path.Dir(source); source = path.Dir(source) {
			for _, c := range slices.Concat(index[path.Base(source)], index[anyName]) {
				if c.matches(source) {
					installs = append(installs, c.install(source, v.Path()))
				}
			}
		}
	}
	return installs
}

// An installIndex has what the files of an area may install, by the last name in the source's path.
type installIndex map[string][]candidate

// anyName is the key of the sources whose last name is a pattern.
const anyName = "*"

// A candidate is an install, or a round of a task whose destination has yet to be worked out.
type candidate struct {
	summary.Install
	round *summary.Round
}

func (index installIndex) add(c candidate) {
	name := path.Base(c.Source)
	if strings.Contains(name, "*") {
		name = anyName
	}
	index[name] = append(index[name], c)
}

// matches reports whether an absolute path is the candidate's source.
func (c candidate) matches(source string) bool {
	dir, name := path.Split(c.Source)
	nameMatches, _ := path.Match(name, path.Base(source)) // a name that is no pattern matches only itself
	if !nameMatches && name != path.Base(source) {
		return false
	}
	own, _ := path.Split(source)
	return own == dir || (!path.IsAbs(dir) && strings.HasSuffix(own, "/"+dir))
}

// install returns the install of a file that is, or lies under, the candidate's source.
func (c candidate) install(source, file string) summary.Install {
	install := c.Install
	if c.round != nil {
		install.Destination = c.round.Destination(source, source != file)
	}
	if install.Destination != "" {
		install.Destination += strings.TrimPrefix(file, source)
	}
	return install
}

// A vantage is what decides which installers a file has.
type vantage struct{ dir, base string }

// installIndexes returns the indexes of the areas in which the file's installers may lie.
func (v *View) installIndexes() []installIndex {
	if v.alone {
		return nil
	}
	return v.workspace.installs.around.Get(vantage{v.dir, v.file.Base}, func() []installIndex {
		var indexes []installIndex
		for _, a := range v.installerAreas() {
			if index := v.installsIn(a); len(index) > 0 {
				indexes = append(indexes, index)
			}
		}
		return indexes
	})
}

// installsIn reads the installers of an area.
func (v *View) installsIn(a installerArea) installIndex {
	w := v.workspace
	bounds := v.memo.bounds.Get(v.findBounds)
	key := boundedArea{a, strings.Join(bounds, string(filepath.ListSeparator))}
	return w.installs.indexes.Get(key, func() installIndex {
		index := installIndex{}
		var tasks []summary.Task
		for _, installer := range w.installersIn(a) {
			for _, install := range installer.Installs {
				index.add(candidate{Install: install})
			}
			tasks = append(tasks, installer.Tasks...)
		}
		w.addTasks(index, tasks, bounds)
		return index
	})
}

// mostRounds bounds the passes through the loops of an area's tasks, which could be the square of their size.
const mostRounds = 20_000

func (w *Workspace) addTasks(index installIndex, tasks []summary.Task, bounds []string) {
	lookups := map[string]summary.Lookup{} // by the path of the tasks
	rounds := 0
	for _, task := range tasks {
		if lookups[task.At.Path] == nil {
			lookups[task.At.Path] = w.variablesFor(task.At.Path, bounds)
		}
		for round := range task.Rounds(lookups[task.At.Path]) {
			rounds++
			if rounds > mostRounds {
				return
			}
			for _, source := range round.Sources {
				index.add(candidate{summary.Install{Source: source, At: task.At}, &round})
			}
		}
	}
}
