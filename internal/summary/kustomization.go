package summary

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// KustomizationNames are the names that a kustomization's file may have.
var KustomizationNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// A Kustomization is what decides the classes and the pods of a kustomize build.
// Its paths are as they are written.
type Kustomization struct {
	// IsComponent is set for one that is applied to the resources of another.
	IsComponent           bool
	Resources, Components []string
	// Patches are applied before the names change, and LatePatches after that.
	Patches, LatePatches      []PatchEntry
	Prefix, Suffix, Namespace string
	// Recreates is set if it marks all that it builds to be deleted where an update would be refused.
	Recreates bool
	// Problem says why what it builds is not known, or is "".
	Problem string
}

// A PatchEntry is a patch in a kustomization: a file, or text of its own.
type PatchEntry struct {
	Path     string
	Inline   []Layer
	Target   *Selector // nil if each document names its own target
	TargetAt text.Span // in the kustomization's file
}

// A Selector chooses what is patched. Its fields are patterns, and "" matches all.
type Selector struct {
	Group, Version, Kind, Name, Namespace string
	// ByLabels is set if labels or annotations narrow the choice.
	ByLabels bool
}

func (*Kustomization) topic() Topic { return Kustomizations }

func readKustomization(u *unit) []Fact {
	documents := u.read().Documents
	switch {
	case len(documents) == 0:
		return []Fact{&Kustomization{Problem: errUnparsed.Error()}}
	case documents[0].Root().Empty():
		return nil
	default:
		reader := kustomizationReader{root: documents[0].Root(), start: u.Start, locator: u.locator, parsed: u.read().Documents}
		return []Fact{reader.read()}
	}
}

type kustomizationReader struct {
	Kustomization
	root    source.Node
	start   int // of its unit
	locator locate.Locator
	parsed  []carrier.Document // among them its patches that matter
}

func (k *kustomizationReader) read() *Kustomization {
	k.IsComponent = anyCase(k.root, "kind").Value() == "Component"
	k.Resources = slices.Concat(k.paths("resources"), k.paths("bases"))
	k.Components = k.paths("components")
	k.Prefix = k.literal(anyCase(k.root, "namePrefix"))
	k.Suffix = k.literal(anyCase(k.root, "nameSuffix"))
	k.Namespace = anyCase(k.root, "namespace").Display()
	k.Patches = slices.Concat(k.patches("patchesStrategicMerge"), k.patches("patches"))
	k.LatePatches = k.patches("patchesJson6902")
	k.Recreates = marksForce(anyCase(k.root, "commonAnnotations"))

	for _, key := range []string{"transformers", "generators", "helmCharts", "helmChartInflationGenerator"} {
		if !anyCase(k.root, key).Empty() {
			k.fail(fmt.Sprintf("it has %q", key))
		}
	}
	if slices.ContainsFunc(anyCase(k.root, "replacements").Items(), mayReplacePriority) {
		k.fail(`its "replacements" may change a name, or read or change a priority`)
	}
	if !k.root.IsMapping() {
		k.fail("it is no mapping")
	}
	return new(k.Kustomization) // a copy, which keeps no tree alive
}

func (k *kustomizationReader) fail(problem string) { k.Problem = cmp.Or(k.Problem, problem) }

func (k *kustomizationReader) literal(n source.Node) string {
	if n.Templated() {
		k.fail("it is a template")
	}
	return n.Value()
}

func (k *kustomizationReader) paths(key string) []string {
	var paths []string
	for _, item := range anyCase(k.root, key).Items() {
		paths = append(paths, k.literal(item))
	}
	return paths
}

func (k *kustomizationReader) patches(key string) []PatchEntry {
	var entries []PatchEntry
	for _, item := range anyCase(k.root, key).Items() {
		var entry PatchEntry
		switch {
		case anyCase(item, "patch").IsScalar():
			entry.Inline = k.inline(anyCase(item, "patch"))
		case strings.Contains(item.Value(), ":"):
			entry.Inline = k.inline(item)
		default:
			entry.Path = k.literal(cmp.Or(anyCase(item, "path"), item))
		}
		if target := anyCase(item, "target"); target.IsMapping() {
			at := target.Document().Text.Visible(item.LookupFold("target").Key.Span())
			entry.TargetAt = text.Span{Start: k.start + at.Start, End: k.start + at.End}
			entry.Target = &Selector{
				Group:     anyCase(target, "group").Value(),
				Version:   anyCase(target, "version").Value(),
				Kind:      anyCase(target, "kind").Value(),
				Name:      anyCase(target, "name").Value(),
				Namespace: anyCase(target, "namespace").Value(),
				ByLabels:  !anyCase(target, "labelSelector").Empty() || !anyCase(target, "annotationSelector").Empty(),
			}
		}
		if item.Get("options", "allowNameChange").True() || item.Get("options", "allowKindChange").True() {
			k.fail("a patch may change a name or a kind")
		}
		entries = append(entries, entry)
	}
	return entries
}

// inline reads the documents of a patch that is written in the kustomization.
func (k *kustomizationReader) inline(patch source.Node) []Layer {
	content := patch.Content()
	var layers []Layer
	for _, span := range source.Split(content.Bytes) {
		document, err := k.parse(content.Slice(span))
		if err != nil {
			k.fail("a patch does not parse")
			continue
		}
		layers = append(layers, layerOf(carrier.Document{Document: document}, k.locator))
	}
	return layers
}

// parse returns the document of an inline patch. One that matters has been parsed as a payload.
func (k *kustomizationReader) parse(t *text.Text) (*source.Document, error) {
	i := slices.IndexFunc(k.parsed, func(d carrier.Document) bool {
		return bytes.Equal(d.Text.Bytes, t.Bytes) && d.Text.Address(0) == t.Address(0)
	})
	if i >= 0 {
		return k.parsed[i].Document, nil
	}
	return source.Parse(t, source.Options{})
}

func mayReplacePriority(replacement source.Node) bool {
	if replacement.Get("path").Exists() {
		return true // it is in a file that is not read
	}
	if k8s.MentionsPriority([]byte(replacement.Get("source", "fieldPath").Value())) {
		return true
	}
	return slices.ContainsFunc(replacement.Get("targets").Items(), func(target source.Node) bool {
		kind := target.Get("select", "kind").Value()
		return kind == k8s.PriorityClass || slices.ContainsFunc(anyCase(target, "fieldPaths").Items(), func(path source.Node) bool {
			renames := path.Value() == "metadata.name" && (kind == "" || k8s.KindOf(kind).Category != k8s.Unrelated)
			return renames || strings.Contains(path.Value(), k8s.NumberKey) || strings.Contains(path.Value(), k8s.PolicyKey)
		})
	})
}

// anyCase returns the value of a key, which kustomize matches in any case.
func anyCase(mapping source.Node, key string) source.Node { return mapping.LookupFold(key).Value }
