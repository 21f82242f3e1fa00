package deploy

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/files"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
)

// A cluster is all that Flux or Argo CD applies to one destination, from one root.
type cluster struct {
	key     clusterKey
	sources []*manifests
	// isPartial is set if it also gets manifests from a path that is out of view.
	isPartial bool
	// unfollowed names the appliers that may apply anything in the repository: ApplicationSets, and those that a patch redirects.
	unfollowed []string
}

// A clusterKey names a cluster in every revision.
type clusterKey struct {
	// root is the directory, the build or the file of the appliers that no other applies. For a chart by itself it is a file of values.
	root        string
	destination string
}

// An application is some manifests as one cluster gets them.
type application struct {
	cluster *cluster
	source  *manifests
}

// A fleet is the clusters of a repository.
type fleet struct {
	byKey map[clusterKey]*cluster
	// byPath has the applications of each file, and of each chart by its directory.
	byPath map[string][]application
	// paths has what each applier leads to, and isOwn the repositories that are taken for this one.
	paths map[*summary.Applier][]*manifests
	isOwn map[string]bool
	// generators are the appliers that make artifacts.
	generators []*summary.Applier
	// charts has the chart that each file of values is given to.
	charts map[string]string
}

const fleetTopics = summary.Appliers | summary.Kustomizations | summary.Layers

var (
	fleets   = snapshot.Index[string, *fleet]{Topics: fleetTopics}
	appliers = snapshot.Index[string, []*summary.Applier]{Topics: summary.Appliers}
)

func (t tree) appliers() []*summary.Applier {
	return appliers.Get(t.query, t.root, func() (all []*summary.Applier) {
		if t.root != "" {
			for _, applier := range snapshot.Search[*summary.Applier](t.query, deepArea(filepath.FromSlash(t.root)).Area, nil) {
				all = append(all, applier)
			}
		}
		return all
	})
}

func (v *View) fleet() *fleet {
	t := v.tree()
	all := t.appliers()
	if len(all) == 0 {
		return &fleet{} // so the answer depends on no other topic
	}
	return fleets.Get(v.query, t.root, func() *fleet {
		f := &fleet{
			byKey:  map[clusterKey]*cluster{},
			byPath: map[string][]application{},
			paths:  map[*summary.Applier][]*manifests{},
			charts: map[string]string{},
		}
		byFile := map[string][]*summary.Applier{}
		for _, applier := range all {
			byFile[applier.At.Path] = append(byFile[applier.At.Path], applier)
		}
		f.generators = slices.DeleteFunc(slices.Clone(all), func(a *summary.Applier) bool { return len(a.Copies) == 0 })
		f.isOwn = f.ownRepositories(t, all)
		for _, applier := range all {
			f.paths[applier] = f.follow(t, applier)
			for _, m := range f.paths[applier] {
				for _, file := range m.valueFiles {
					f.charts[file] = m.chart
				}
			}
		}
		for _, root := range v.rootsAmong(f, all) {
			f.grow(t, root, byFile)
		}
		return f
	})
}

// pathsOf returns an applier's paths, with each that lies in an artifact traced to its repository. Clusters often have
// artifacts of the same name, so a generator beside the applier wins.
func (f *fleet) pathsOf(applier *summary.Applier) []summary.AppliedPath {
	paths := slices.Clone(applier.Paths)
	for i, applied := range paths {
		if !applied.Artifact || applied.OutOfView != "" {
			continue
		}
		origins := map[bool][][2]string{} // by whether the generator lies beside it
		for _, generator := range f.generators {
			for _, c := range generator.Copies {
				if rest, ok := strings.CutPrefix(path.Join("/", applied.Path)+"/", strings.TrimSuffix(c.To, "/")+"/"); ok && c.Artifact == applied.Repository {
					isBeside := path.Dir(generator.At.Path) == path.Dir(applier.At.Path)
					origins[isBeside] = append(origins[isBeside], [2]string{c.Repository, path.Join(c.From, rest)})
				}
			}
		}
		if found := slices.Compact(origins[len(origins[true]) > 0]); len(found) == 1 {
			paths[i].Repository = found[0][0]
			paths[i].Path = found[0][1]
		} else {
			paths[i].OutOfView = "its artifact is no plain copy of one directory"
		}
	}
	return paths
}

// ownRepositories returns the repositories of which at least half of the paths are in this one. Nothing else
// tells, since a clone's remote need not be the one that a cluster reads.
func (f *fleet) ownRepositories(t tree, all []*summary.Applier) map[string]bool {
	balance := map[string]int{}
	for _, applier := range all {
		for _, applied := range f.pathsOf(applier) {
			if applied.OutOfView != "" || path.Join("/", applied.Path) == "/" {
				continue
			}
			if _, err := t.query.Files.ReadDir(filepath.FromSlash(t.at(applied.Path))); err == nil {
				balance[applied.Repository]++
			} else {
				balance[applied.Repository]--
			}
		}
	}
	isOwn := map[string]bool{"flux-system": true} // that is what Flux's bootstrap calls it
	for repository, surplus := range balance {
		isOwn[repository] = surplus >= 0
	}
	return isOwn
}

// at returns the absolute path for one from the top of the repository. It cannot lead out of that.
func (t tree) at(name string) string { return path.Join(t.root, path.Join("/", name)) }

// whyOutOfView says why a path is not followed, or returns "".
func (f *fleet) whyOutOfView(applied summary.AppliedPath) string {
	if applied.OutOfView == "" && !f.isOwn[applied.Repository] {
		return "its path is in another repository"
	}
	return applied.OutOfView
}

func (f *fleet) follow(t tree, applier *summary.Applier) (all []*manifests) {
	for _, applied := range f.pathsOf(applier) {
		dir := t.at(applied.Path)
		if f.whyOutOfView(applied) != "" || !files.Within(t.query.Files.RealDir(filepath.FromSlash(t.root)), t.query.Files.RealDir(filepath.FromSlash(dir))) {
			continue
		}
		for _, m := range t.manifestsAt(dir, applied, true) {
			m.isForced = applier.Force
			m.dir = dir
			if applier.Kind == summary.Application {
				m.application = applier.Name
			}
			m.applier = applier.At.Path
			for _, name := range applied.ValueFiles {
				// Argo CD counts from the chart, or from a source that it refers to. Flux counts from the top.
				file := path.Join(dir, name)
				if _, rest, _ := strings.Cut(name, "/"); strings.HasPrefix(name, "$") {
					file = t.at(rest)
				} else if applier.Kind == summary.HelmRelease || path.IsAbs(name) {
					file = t.at(name)
				}
				m.valueFiles = append(m.valueFiles, file)
			}
			all = append(all, m)
		}
	}
	return all
}
