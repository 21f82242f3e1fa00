package deploy

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/prioritylint/prioritylint/internal/deploy/gopods"
	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

var goModules = snapshot.Index[area, map[string]*program.Structs]{Topics: summary.GoSource}

// structs returns what the module of a Go file shows of the static pods that the file has a part in, or nil.
func (v *View) structs() *program.Structs {
	if path.Ext(v.path()) != ".go" || v.Text.Route == k8s.KubeletDirectory || program.IsManifest(v.Text.Data, v.path()) {
		return nil
	}
	if v.file.Alone {
		m := goModule(v.query, flatArea(v.dir), []string{v.path()})
		m.List = func(string) []string { return []string{path.Base(v.path())} }
		m.Read = func(file string) []byte { return map[string][]byte{v.path(): v.Text.Data}[file] }
		return gopods.Follow(v.query.Context, m)[v.path()]
	}
	module := flatArea(v.dir)
	if dir := v.goModuleOf(v.dir); dir != "" {
		module = deepArea(dir)
	}
	return v.structsIn(module)[v.path()]
}

// FollowModules does the work for those of some directories that are Go modules, which their files would ask for.
func (g *Given) FollowModules(q *snapshot.Query, dirs []string) {
	for _, dir := range dirs {
		if v := (&View{given: g, query: q, dir: dir, file: File{File: snapshot.File{Entry: files.Entry{Base: dir}}}}); v.goModuleOf(dir) == dir {
			v.structsIn(deepArea(dir))
		}
	}
}

func (v *View) structsIn(module area) map[string]*program.Structs {
	return goModules.Get(v.query, module, func() map[string]*program.Structs {
		var seeds []string
		for _, abs := range v.query.GoSeeds(module.Dir) {
			dir := filepath.Dir(abs)
			if dir == module.Dir || (module.Deep && files.Within(module.Dir, dir) && v.goModuleOf(dir) == module.Dir) {
				seeds = append(seeds, filepath.ToSlash(abs))
			}
		}
		return gopods.Follow(v.query.Context, goModule(v.query.Detached(), module, seeds))
	})
}

// goModuleOf returns the nearest directory with a go.mod at or above one, or "".
func (v *View) goModuleOf(start string) string {
	for dir := range v.upwards(start) {
		children, _ := v.query.Files.ReadDir(dir) // what cannot be listed has none
		if slices.ContainsFunc(children, func(child files.Child) bool { return child.Name == "go.mod" }) {
			return dir
		}
	}
	return ""
}

func goModule(q *snapshot.Query, a area, seeds []string) gopods.Module {
	root := q.Files.RealDir(a.Dir)
	m := gopods.Module{Root: filepath.ToSlash(a.Dir), Seeds: seeds, Shortcuts: q.Shortcuts}
	m.Read = func(file string) []byte {
		f, err := q.Read(filepath.FromSlash(file))
		if err != nil || !files.Within(root, f.Real) {
			return nil
		}
		data, _ := text.Decode(f.Data)
		return data
	}
	m.List = func(dir string) (names []string) {
		children, _ := q.Files.ReadDir(filepath.FromSlash(dir)) // what cannot be listed has none
		for _, child := range children {
			names = append(names, child.Name)
		}
		return names
	}
	m.Route = func(file string) k8s.Route {
		abs := filepath.FromSlash(file)
		if q.NotStatic.Match(abs) {
			return k8s.ThroughAPI
		}
		return q.Route(files.Entry{Abs: abs, Real: abs})
	}
	m.Importers = func(importPath string) (importers []string) {
		for _, abs := range q.GoImporters(a.Dir, importPath) {
			importers = append(importers, filepath.ToSlash(abs))
		}
		return importers
	}
	return m
}
