package summary

import (
	"cmp"
	"errors"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// A Resource is a pod, a workload, a class or a quota as a build reads it from its file.
type Resource struct {
	APIVersion, Kind, Namespace, Name string
	// IsForeign is set for a custom kind that has the name of a built-in one, and IsLocal for what is read and not built.
	IsForeign, IsLocal bool
	Position           Position
	Settings           object.Settings
	// Definitions has its class or its quota, if it is one.
	Definitions Definitions
	Evidence    k8s.Evidence // if it is a Pod
	// Err is all that is set for a document that could not be read.
	Err error
}

func (Resource) topic() Topic { return Resources }

const resourceSigns = skim.Pod | skim.Workload | skim.Class

func readResources(u *unit) []Fact {
	if err := u.failure(resourceSigns); err != nil {
		return []Fact{Resource{Err: err}}
	}
	var resources []Fact
	for renderings := range u.objects {
		first := renderings[0]
		if !first.IsResource() {
			continue
		}
		resource := Resource{Kind: first.Kind, Namespace: first.Namespace, Name: first.Name, Position: PositionOf(first)}
		resource.APIVersion = first.Root.Get("apiVersion").Text()
		resource.IsLocal = first.IsLocalConfig()
		resource.Definitions.add(renderings, u.spelling)
		resource.Settings = settingsOf(renderings)
		if first.Bare {
			resource.Evidence = object.EvidenceOf(renderings)
		}
		resources = append(resources, resource)
	}
	if own := u.own(); len(resources) == 0 && len(own) > 0 && k8s.IsFollowedInBuilds(own[0].Root().Get("kind").Value()) {
		root := own[0].Root()
		foreign := Resource{APIVersion: root.Get("apiVersion").Value(), Kind: root.Get("kind").Value(), IsForeign: true}
		foreign.Name = root.Get("metadata", "name").Display()
		foreign.Namespace = root.Get("metadata", "namespace").Display()
		resources = append(resources, foreign)
	}
	return resources
}

// A Layer is one document of a kustomize patch.
type Layer struct {
	// These name its target. A JSON patch has only the last, if it gives a new name.
	APIVersion, Kind, Namespace, Name string

	// Applier is what it does if its target is one.
	Applier ApplierPatch
	// Recreates is set if it marks a class to be deleted where an update would be refused.
	Recreates bool
	IsJSON    bool
	Deletes   bool
	Position  Position
	At        locate.Location
	ValueAt   locate.Location // of the value that it gives to a class
	Evidence  k8s.Evidence    // that it gives to a Pod
	// SetsPriority is set if it may give a priority field to anything.
	SetsPriority bool
	// Needs and Reads are those of a JSON patch; see [source.Node.Pointers].
	Needs, Reads []string

	// Err is all that is set for a document that could not be read.
	Err error

	settings []object.Settings // for each of patchedKinds
}

func (Layer) topic() Topic { return Layers }

// patchedKinds have one kind for each path at which an object keeps its priority.
var patchedKinds = []string{k8s.PriorityClass, k8s.Pod, "Deployment", "CronJob", "PodTemplate"}

// Settings returns what the patch gives to an object of a kind.
func (l Layer) Settings(kind string) object.Settings {
	i := slices.IndexFunc(patchedKinds, func(other string) bool {
		isClass := kind == k8s.PriorityClass
		return isClass == (other == k8s.PriorityClass) && slices.Equal(k8s.KindOf(kind).Spec, k8s.KindOf(other).Spec)
	})
	if i < 0 || kind == k8s.ResourceQuota {
		return nil
	}
	return l.settings[i]
}

var errUnreadPatch = errors.New("it does not parse, or is a template")

func readLayer(u *unit) []Fact {
	if skim.Describes(u.file.Bytes(u.Unit)) {
		return nil // it patches nothing that is followed
	}
	documents := u.own()
	switch {
	case len(documents) != 1:
		return []Fact{Layer{Err: errUnreadPatch}}
	case documents[0].Root().Empty():
		return nil
	default:
		return []Fact{layerOf(documents[0], u.locator)}
	}
}

func layerOf(d carrier.Document, locator locate.Locator) Layer {
	layer := Layer{IsJSON: d.Root().IsJSONPatch(), Kind: d.Root().Get("kind").Value()}
	layer.APIVersion = d.Root().Get("apiVersion").Value()
	layer.Applier = applierPatchOf(object.AsPatch(d, k8s.Pod).Merged().Get("spec"))
	layer.At = locator.Range(d.Root().Range())
	layer.SetsPriority = k8s.WritesPriority(d.Text.Bytes)
	if layer.IsJSON {
		layer.Needs, layer.Reads = d.Root().Pointers()
	}
	for _, kind := range patchedKinds {
		patch := object.Open([]object.Found{object.AsPatch(d, kind)}, locator)[0]
		layer.settings = append(layer.settings, patch.Settings())
		if kind == k8s.Pod {
			layer.Evidence = object.EvidenceOf([]*object.Object{patch})
		}
		if kind == k8s.PriorityClass {
			layer.Namespace = patch.Namespace
			layer.Name = patch.Name
			layer.Deletes = patch.Deletes()
			layer.Recreates = patch.Timing().Recreated
			layer.Position = PositionOf(patch)
			layer.ValueAt = patch.Spec.Get(k8s.ValueKey).Location()
		}
	}
	return layer
}

// Patched returns the class with a patch's settings, whose value is at a location.
func (c Class) Patched(settings object.Settings, valueAt locate.Location) Class {
	if value, ok := settings[k8s.ValueKey]; ok {
		c.Value, c.HasValue = value.Value.Int()
		c.Exact = c.HasValue
		c.At = valueAt
	}
	if policy, ok := settings[k8s.PolicyKey]; ok {
		c.Policy = cmp.Or(policy.Value.Text, k8s.PreemptLower)
		c.Exact = c.Exact && !policy.Templated
	}
	if isDefault, ok := settings[k8s.DefaultKey]; ok {
		c.Default = isDefault.Value == source.Scalar{Type: source.Bool, Text: "true"}
		c.MayBeDefault = c.Default || isDefault.Templated
	}
	return c
}

// Sets reports whether the patch gives a priority field to an object of a kind.
func (l Layer) Sets(kind string) bool {
	if l.Err != nil {
		return false
	}
	return slices.ContainsFunc(slices.Concat(k8s.PodKeys.Names, []string{k8s.ValueKey, k8s.DefaultKey}), l.Settings(kind).Has)
}
