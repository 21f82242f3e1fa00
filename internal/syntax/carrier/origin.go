package carrier

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/program"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
)

// An Origin is what a document's surroundings say about it.
type Origin struct {
	Route k8s.Route
	// Manifest is set if the document is meant to parse as it stands.
	Manifest bool
	// Later is set if another document comes before it in its stream.
	Later bool
	// Conditional is set if it starts inside a template's conditional.
	Conditional bool
	// Preceding is the text of its file before its unit, where a template's conditional may start.
	Preceding []byte
	// Added is what its carrier does to it, by more text or by an edit.
	Added k8s.Addition
	// InDefinition is set if it, or its carrier, is the body of a named template.
	InDefinition bool
	// IsDefault is set if it stands for the class that a template's tag falls back on.
	IsDefault bool
	// Rollout, if set, is a sentence that says what a change to the carrier sets
	// off on the machines that it describes.
	Rollout string
	// IsPatch is set for a patch that is written in a kustomization or the like, and
	// PatchTarget is then the kind that it is aimed at, or "".
	IsPatch     bool
	PatchTarget string
	// List is the kind of the List that it is an item of, if that was read
	// item by item.
	List string
	// Payload is all of the innermost text that its carrier holds, if it is embedded.
	Payload []byte
	// Encoded is set if it cannot be seen in its file without decoding.
	Encoded bool
	// Struct is set if it stands for a pod that Go builds.
	Struct *program.Struct

	name        string       // of its file, unless it is embedded
	abs         string       // likewise
	marked      bool         // its stream has a byte order mark
	depth       int          // levels of embedding
	destination *destination // the innermost that its carriers name, or nil
	direct      bool         // that destination is its own, and not a carrier's
}

// fileOrigin returns the origin of the documents in a file.
func fileOrigin(name string, route k8s.Route) Origin {
	origin := Origin{Route: route, name: name}
	manifestName := name == "-" || slices.Contains([]string{".yaml", ".yml", ".json"}, origin.extension())
	origin.Manifest = manifestName || route.Static()
	return origin
}

// inner returns the origin of a payload that lies in a document with the origin o.
func (o Origin) inner(w wrapping) Origin {
	inner := Origin{
		Route:        w.route,
		Manifest:     w.route.Static(),
		Conditional:  o.Conditional,
		Preceding:    o.Preceding,
		Added:        max(o.Added, w.added),
		InDefinition: o.InDefinition,
		Rollout:      o.Rollout,
		IsPatch:      w.isPatch,
		PatchTarget:  w.patchTarget,
		Encoded:      o.Encoded || w.encoded(),
		depth:        o.depth + 1,
		destination:  o.destination,
	}
	if len(w.paths) > 0 {
		inner.destination = &destination{paths: w.paths, outer: o.destination}
		inner.direct = true
	}
	return inner
}

// Embedded reports whether the document lies inside another text.
func (o Origin) Embedded() bool { return o.depth > 0 }

// Destination returns the path that an embedded document is written to, or "".
func (o Origin) Destination() string {
	if o.destination == nil || !o.direct {
		return ""
	}
	return o.destination.paths[0]
}

// HasUnknownDirectory reports whether a variable gives the start of an embedded document's [Origin.Destination].
func (o Origin) HasUnknownDirectory() bool {
	start, _, hasDirectory := strings.Cut(o.Destination(), "/")
	return hasDirectory && hasUnknown(start)
}

// Path returns the absolute path of the document's file, or its [Origin.Destination].
func (o Origin) Path() string { return cmp.Or(o.abs, o.Destination()) }

// matters reports whether a document with some signs could give a finding.
func (o Origin) matters(signs skim.Signs, shortcuts skim.Shortcuts) bool {
	mayBeUnusedPatch := signs.Any(skim.ClassKey|skim.NumberKey) && strings.Contains(o.Path(), "/patches/")
	isPodWithoutKind := o.Route.Static() && signs.Any(skim.Workload|skim.Containers)
	return shortcuts.Matters(signs) || o.mayBePatch() || mayBeUnusedPatch || isPodWithoutKind || k8s.HoldsSettings(o.Path())
}

// mayBePatch reports whether the document's file is named like one of kubeadm's
// patches, which matters whatever it says.
func (o Origin) mayBePatch() bool { return isPatchName(o.name) || isPatchName(o.Destination()) }

// mayBeStaticWithoutKind reports whether the document may be a static pod, or a part of
// one, although it names no kind. The items of a PodList need none.
func (o Origin) mayBeStaticWithoutKind() bool {
	isStaticItem := o.List != "" && o.Route.Static()
	return isStaticItem || o.mayBePatch()
}

// mayBePatchPath also takes a name that kubeadm would pass over.
func mayBePatchPath(file string) bool {
	return isPatchName(file) || strings.Contains(file, "/patches/")
}

func isPatchName(file string) bool {
	_, ok := k8s.ParsePatchName(file)
	return ok
}

func (o Origin) extension() string { return strings.ToLower(path.Ext(o.name)) }
