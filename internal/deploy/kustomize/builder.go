package kustomize

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/prioritylint/prioritylint/internal/summary"
)

// A Source has the facts of the files at absolute, slash-separated paths.
type Source interface {
	// Kustomization returns nil unless the path is a directory that has one.
	Kustomization(dir string) *summary.Kustomization
	// KustomizationFile returns the path of that file.
	KustomizationFile(dir string) string
	Resources(file string) ([]summary.Resource, error)
	Layers(file string) ([]summary.Layer, error)
}

// These bound a build.
const (
	maxDepth     = 32
	maxResources = 100_000
	maxSteps     = 100_000 // components, which are applied anew wherever they are used
)

// A Builder builds each base once, however many overlays share it. It is
// safe for concurrent use.
type Builder struct {
	// Two builds may work out one base at once. If one waited for the other, a cycle would never end.
	mu    sync.Mutex
	bases map[string]base
	// matched has the targets that have chosen a resource in some build.
	matched sync.Map
}

// HasMatched reports whether a patch's target has chosen any resource, in the builds so far.
func (b *Builder) HasMatched(target *summary.Selector) bool {
	_, has := b.matched.Load(target)
	return has
}

func splitVersion(apiVersion string) (group, version string) {
	group, version = path.Split(apiVersion)
	return strings.TrimSuffix(group, "/"), version
}

// A job is the work on one build.
type job struct {
	*Builder
	ctx    context.Context
	source Source
	steps  int
}

// A base is what a kustomization gives to one that has it among its resources.
type base struct {
	resources []*resource
	err       error
}

// NewBuilder returns a builder that has built nothing yet.
func NewBuilder() *Builder { return &Builder{bases: map[string]base{}} }

// Build returns what the kustomization in a directory builds. Every call must be given the same facts.
func (b *Builder) Build(ctx context.Context, source Source, dir string) *Build {
	j := job{Builder: b, ctx: ctx, source: source}
	built := j.base(dir, nil)
	if built.err != nil {
		return &Build{Dir: dir, Problem: built.err}
	}
	return newBuild(dir, built.resources)
}

// Overlay returns what becomes of some files and bases under the components, patches and names that an
// object in another file gives them, as Flux and Argo CD do.
func (b *Builder) Overlay(ctx context.Context, source Source, k *summary.Kustomization, file string, locations, components []string) *Build {
	j := job{Builder: b, ctx: ctx, source: source}
	var resources []*resource
	for _, location := range locations {
		more, err := j.load(location, nil)
		if err != nil {
			return &Build{Problem: err}
		}
		resources = append(resources, more...)
	}
	for _, dir := range components {
		var err error
		if resources, err = j.apply(dir, resources, nil); err != nil {
			return &Build{Problem: err}
		}
	}
	resources, err := j.transform(file, k, resources)
	if err != nil {
		return &Build{Problem: err}
	}
	return newBuild("", resources)
}

var (
	errTooLarge = errors.New("it is too deep or too large")
	errCycle    = errors.New("it is among its own resources")
)

// base builds a kustomization that the given ones lead to.
func (j *job) base(dir string, chain []string) base {
	j.mu.Lock()
	built, done := j.bases[dir]
	j.mu.Unlock()
	if done {
		return built
	}
	built.resources, built.err = j.apply(dir, nil, chain)
	dependsOnChain := errors.Is(built.err, errTooLarge) || errors.Is(built.err, errCycle)
	if !dependsOnChain && j.ctx.Err() == nil {
		j.mu.Lock()
		j.bases[dir] = built
		j.mu.Unlock()
	}
	return built
}

// apply adds a kustomization's resources to the given ones, and transforms them all.
// Only a component is given any.
func (j *job) apply(dir string, resources []*resource, chain []string) ([]*resource, error) {
	j.steps++
	k := j.source.Kustomization(dir)
	switch {
	case k == nil:
		return nil, fmt.Errorf("%s has no kustomization", path.Base(dir))
	case slices.Contains(chain, dir):
		return nil, errCycle
	case len(chain) > maxDepth || j.steps > maxSteps:
		return nil, errTooLarge
	case k.Problem != "":
		return nil, errors.New(k.Problem)
	}
	chain = append(slices.Clip(chain), dir)

	for _, name := range k.Resources {
		more, err := j.load(path.Join(dir, name), chain)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		resources = append(resources, more...)
		if len(resources) > maxResources {
			return nil, errTooLarge
		}
	}
	if err := checkDistinct(resources); err != nil {
		return nil, err
	}
	for _, name := range k.Components {
		var err error
		resources, err = j.apply(path.Join(dir, name), resources, chain)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return j.transform(j.source.KustomizationFile(dir), k, resources)
}

// load returns copies of the resources in a file or a base.
func (j *job) load(location string, chain []string) ([]*resource, error) {
	if err := j.ctx.Err(); err != nil {
		return nil, err
	}
	var resources []*resource
	if j.source.Kustomization(location) != nil {
		built := j.base(location, chain)
		for _, r := range built.resources {
			resources = append(resources, r.clone())
		}
		return resources, built.err
	}
	read, err := j.source.Resources(location)
	for _, r := range read {
		if r.Err != nil {
			return nil, r.Err
		}
		shared := resource{
			kind:        r.Kind,
			names:       []string{r.Name},
			namespaces:  []string{r.Namespace},
			layers:      []layer{{LayerID{location, r.Position}, r.Settings}},
			definitions: r.Definitions,
			evidence:    r.Evidence,
			isForeign:   r.IsForeign,
			isLocal:     r.IsLocal,
		}
		shared.group, shared.version = splitVersion(r.APIVersion)
		resources = append(resources, shared.clone())
	}
	return resources, err
}

func checkDistinct(resources []*resource) error {
	seen := map[[4]string]bool{}
	for _, r := range resources {
		id := [4]string{r.group, r.kind, r.namespace(), r.name()}
		if seen[id] {
			return fmt.Errorf("it has the %s %q twice", r.kind, r.name())
		}
		seen[id] = true
	}
	return nil
}
