package summary

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// The kinds of appliers.
const (
	FluxKustomization = "Kustomization"
	HelmRelease       = "HelmRelease"
	Application       = "Application"
	ApplicationSet    = "ApplicationSet"
)

// An Applier is an object that has Flux or Argo CD apply some manifests to a cluster.
type Applier struct {
	Kind, Namespace, Name string
	At                    locate.Location
	// Destination names the cluster, or is "" for the one that the object itself is applied to.
	Destination string
	// Force is set if what cannot be updated is deleted and created anew.
	Force bool
	Paths []AppliedPath
	// Copies are those of an ArtifactGenerator, which applies nothing itself.
	Copies []Copy
}

// A Copy puts a directory of a repository into one of Flux's artifacts. Its paths start with a slash.
type Copy struct{ Artifact, Repository, From, To string }

func (*Applier) topic() Topic { return Appliers }

// An AppliedPath is one source of an applier's manifests.
type AppliedPath struct {
	// Repository is a URL, or the name of a GitRepository. Path is a directory in that.
	Repository, Path string
	// OutOfView says why it is not followed, or is "".
	OutOfView string
	// Artifact is set if the repository is the name of an ExternalArtifact.
	Artifact bool
	// Overlay has the applier's own patches and names, if those bear on classes.
	Overlay *Kustomization
	// Components are added to what the path builds, and count from it.
	Components []string
	// Changes is set if the applier may change classes in a way that is not followed.
	Changes bool
	Recurse bool

	// Variables are those that Flux fills in.
	Variables Variables
	// Values are given to a chart, after the ValueFiles. The last of either wins.
	Values     []Value
	ValueFiles []string
	Offers     []Offer
}

func readAppliers(u *unit) []Fact {
	documents := u.own()
	if len(documents) == 0 {
		return nil
	}
	d := documents[0]
	root := d.Root()
	spec := root.Get("spec")
	a := &Applier{Kind: root.Get("kind").Value(), Namespace: root.Get("metadata", "namespace").Display(), Name: root.Get("metadata", "name").Display()}
	a.Force = isForced(spec)
	a.Destination = spec.Get("kubeConfig", "secretRef", "name").Display()
	switch group, _, _ := strings.Cut(root.Get("apiVersion").Value(), "/"); group + "/" + a.Kind {
	case "kustomize.toolkit.fluxcd.io/" + FluxKustomization:
		p := fluxPath(spec, spec.Get("path"))
		p.Recurse = true
		p.addOverlay(u, spec)
		p.Variables = valueOf(spec.Get("postBuild", "substitute")).Fields
		a.Paths = []AppliedPath{p}
	case "helm.toolkit.fluxcd.io/" + HelmRelease:
		chart := spec.Get("chart", "spec")
		p := fluxPath(chart, chart.Get("chart"))
		p.ValueFiles = texts(chart.Get("valuesFiles"))
		p.Changes = spec.Get("valuesFrom").Len() > 0 || spec.Get("postRenderers").Len() > 0
		p.addValues(spec.Get("values"), u.Start)
		a.Paths = []AppliedPath{p}
	case "argoproj.io/" + Application:
		a.Destination = cmp.Or(spec.Get("destination", "name").Display(), spec.Get("destination", "server").Display())
		if a.Destination == "in-cluster" || strings.HasPrefix(a.Destination, "https://kubernetes.default.svc") {
			a.Destination = ""
		}
		sources := spec.Get("sources").Items()
		if len(sources) == 0 {
			sources = []source.Node{spec.Get("source")}
		}
		for _, from := range sources {
			if lendsFiles := from.Get("ref").Exists() && !from.Get("path").Exists() && len(sources) > 1; !lendsFiles {
				a.Paths = append(a.Paths, argoPath(u, from))
			}
		}
	case "source.extensions.fluxcd.io/ArtifactGenerator":
		a.Copies = copiesOf(spec)
	case "argoproj.io/" + ApplicationSet:
		a.Paths = []AppliedPath{{OutOfView: "it is an ApplicationSet's template"}}
	default:
		return nil
	}
	a.At = u.locator.Range(root.Lookup("kind").Key.Range())
	for i := range a.Paths {
		if len(documents) > 1 || d.Conditional {
			a.Paths[i].OutOfView = "a template decides whether it is applied"
		}
	}
	return []Fact{a}
}

// isForced reports whether an applier's spec has it recreate what it cannot update.
func isForced(spec source.Node) bool {
	return spec.Get("force").True() || slices.Contains(texts(spec.Get("syncPolicy", "syncOptions")), k8s.ArgoForce) ||
		marksForce(spec.Get("commonMetadata", "annotations"))
}

// marksForce reports whether some annotations ask the same for an object.
func marksForce(marks source.Node) bool {
	return slices.ContainsFunc(marks.Written(), func(e source.Entry) bool { return k8s.IsForceMark(e.Name(), e.Value.Value()) })
}

func texts(list source.Node) (all []string) {
	for _, item := range list.Items() {
		all = append(all, item.Display())
	}
	return all
}

func pathIn(repository string, path source.Node) AppliedPath {
	p := AppliedPath{Repository: repository, Path: path.Value()}
	if path.Templated() {
		p.OutOfView = "a template decides its path"
	}
	return p
}

func fluxPath(spec, path source.Node) AppliedPath {
	p := pathIn(spec.Get("sourceRef", "name").Display(), path)
	kind := spec.Get("sourceRef", "kind").Value()
	if p.Artifact = kind == "ExternalArtifact"; !p.Artifact && kind != "GitRepository" {
		p.OutOfView = "its source is no git repository"
	}
	return p
}

func argoPath(u *unit, from source.Node) AppliedPath {
	start := u.Start
	p := pathIn(strings.TrimSuffix(strings.TrimSuffix(from.Get("repoURL").Display(), "/"), ".git"), from.Get("path"))
	directory := from.Get("directory")
	switch {
	case !from.Get("path").Exists():
		p.OutOfView = "it is a remote chart, or has no path"
	case from.Get("plugin").Exists() || directory.Get("include").Exists() || directory.Get("exclude").Exists():
		p.OutOfView = "a plug-in or a pattern chooses its files"
	}
	p.Recurse = directory.Get("recurse").True()
	p.addOverlay(u, from.Get("kustomize"))

	helm := from.Get("helm")
	p.ValueFiles = texts(helm.Get("valueFiles"))
	if inline := helm.Get("values"); helm.Get("valuesObject").Exists() || !inline.IsScalar() {
		p.addValues(cmp.Or(helm.Get("valuesObject"), inline), start)
	} else if document, err := source.Parse(inline.Content(), source.Options{}); err == nil {
		p.addValues(document.Root(), start)
	}
	for _, parameter := range helm.Get("parameters").Items() {
		value := valueOf(parameter.Get("value"))
		// It is given to Helm's --set, which takes these for no string.
		value.IsZero = value.IsZero || (!parameter.Get("forceString").True() && slices.Contains([]string{"false", "0", "null"}, value.Text))
		keys := strings.Split(parameter.Get("name").Value(), ".")
		if k8s.MayNameClass(keys[len(keys)-1]) {
			at := parameter.Document().Text.Visible(parameter.Get("name").Span())
			p.Offers = append(p.Offers, Offer{Path: keys, Key: text.Span{Start: start + at.Start, End: start + at.End}, IsSet: !value.IsZero, IsPath: true})
		}
		for _, key := range slices.Backward(keys) {
			value = Value{Exists: true, Fields: Variables{key: value}}
		}
		p.Values = append(p.Values, value)
	}
	return p
}

func (p *AppliedPath) addValues(values source.Node, start int) {
	p.Values = append(p.Values, valueOf(values))
	p.Offers = appendOffers(p.Offers, values, nil, start)
}

// addOverlay reads the settings for kustomize that an applier has, if they may change a class or the one that a pod names.
func (p *AppliedPath) addOverlay(u *unit, settings source.Node) {
	p.Components = texts(settings.Get("components"))
	patchesPriority := slices.ContainsFunc(settings.Get("patches").Items(), func(patch source.Node) bool {
		content, kind := patch.Get("patch").Value(), patch.Get("target", "kind").Value()
		mayBeForClass := kind == "" && (strings.Contains(content, "/"+k8s.ValueKey) || strings.Contains(content, k8s.DefaultKey))
		return mayBeForClass || k8s.MentionsPriority([]byte(content+kind))
	})
	if !patchesPriority && settings.Get("namePrefix").Empty() && settings.Get("nameSuffix").Empty() {
		return
	}
	reader := kustomizationReader{root: settings, start: u.Start, locator: u.locator, parsed: u.read().Documents}
	p.Overlay = reader.read()
	p.Changes = p.Overlay.Problem != ""
}

// copiesOf returns the copies of whole directories from git repositories.
func copiesOf(spec source.Node) (copies []Copy) {
	repositories := map[string]string{}
	for _, from := range spec.Get("sources").Items() {
		if from.Get("kind").Value() == "GitRepository" {
			repositories["@"+from.Get("alias").Value()] = from.Get("name").Display()
		}
	}
	for _, artifact := range spec.Get("artifacts").Items() {
		for _, item := range artifact.Get("copy").Items() {
			pattern, isWhole := strings.CutSuffix(item.Get("from").Value(), "/**")
			alias, dir, _ := strings.Cut(pattern, "/")
			to := strings.TrimPrefix(item.Get("to").Value(), "@artifact")
			if isWhole && repositories[alias] != "" && item.Get("exclude").Empty() {
				copies = append(copies, Copy{artifact.Get("name").Value(), repositories[alias], path.Join("/", dir), path.Join("/", to)})
			}
		}
	}
	return copies
}
