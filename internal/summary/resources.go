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
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Resource is a pod, a workload, a class or a quota as a build reads it from its file.
type Resource struct {
	Kind, Namespace, Name string
	Position              Position
	Settings              object.Settings
	// Definitions has its class or its quota, if it is one.
	Definitions Definitions
}

// ReadResources returns the resources in a file, or an error if some could not be read.
func ReadResources(file carrier.File, spelling Spelling) ([]Resource, error) {
	var resources []Resource
	err := eachObject(file, mayBeResource, func(renderings []*object.Object) {
		first := renderings[0]
		if !first.IsResource() {
			return
		}
		resource := Resource{Kind: first.Kind, Namespace: first.Namespace, Name: first.Name, Position: PositionOf(first)}
		resource.Definitions.add(renderings, spelling)
		resource.Settings = settingsOf(renderings)
		resources = append(resources, resource)
	})
	return resources, err
}

func mayBeResource(data []byte) (worth bool, unneeded []text.Span) {
	if skim.IsUnrelatedObject(data) {
		return false, nil
	}
	return skim.Having(skim.Pod | skim.Workload | skim.Class)(data)
}

// A Layer is one document of a kustomize patch.
type Layer struct {
	// These name its target. A JSON patch has only the last, if it gives a new name.
	Kind, Namespace, Name string

	IsJSON   bool
	Deletes  bool
	Position Position
	ValueAt  locate.Location // of the value that it gives to a class

	settings []object.Settings // for each of patchedKinds
}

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

// ReadLayers returns the documents of a patch.
func ReadLayers(file carrier.File) ([]Layer, error) {
	file.Filter = everything
	fileLocator := locate.New(file.Name, file.Data)
	var layers []Layer
	for unit := range file.Units() {
		if skim.Describes(unit.Bytes()) {
			continue // it patches nothing that is followed
		}
		documents := slices.DeleteFunc(unit.Read().Documents, carrier.Document.Embedded)
		if len(documents) != 1 {
			return nil, errUnreadPatch
		}
		if !documents[0].Root().Empty() {
			layers = append(layers, layerOf(documents[0], fileLocator.From(unit.Start)))
		}
	}
	return layers, nil
}

func layerOf(d carrier.Document, locator locate.Locator) Layer {
	layer := Layer{IsJSON: d.Root().IsJSONPatch(), Kind: d.Root().Get("kind").Value()}
	for _, kind := range patchedKinds {
		patch := object.Open([]object.Found{object.AsPatch(d, kind)}, locator)[0]
		layer.settings = append(layer.settings, patch.Settings())
		if kind == k8s.PriorityClass {
			layer.Namespace = patch.Namespace
			layer.Name = patch.Name
			layer.Deletes = patch.Deletes()
			layer.Position = PositionOf(patch)
			layer.ValueAt = patch.Spec.Get(k8s.ValueKey).Location()
		}
	}
	return layer
}

// Patched returns the class with a patch's settings, whose value is at a location.
func (c Class) Patched(settings object.Settings, valueAt locate.Location) Class {
	if value, ok := settings[k8s.ValueKey]; ok {
		c.Value, c.Exact = value.Value.Int()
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
