package ladder

import (
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

// longestList is how many files a message names before it counts the rest.
const longestList = 5

// A Node is what one kubelet does at a shutdown.
type Node struct {
	Shutdown k8s.Shutdown
	Files    []string // those that set it, in the order that they are merged
}

// A layer is some configurations that are merged in order, such as a directory of drop-ins.
type layer []configuration

// Node merges what was collected into the settings of one kubelet: a whole
// configuration, then kubeadm's patches, then drop-ins. It fails if there are no
// settings, if they are those of several nodes, or if they are unknown or refused.
func (k *Kubelets) Node() (Node, error) {
	all := k.configurations()
	if len(all) == 0 {
		return Node{}, errors.New("--shutdown found no " + k8s.KubeletConfiguration + "; name the node's with --kubelet-config")
	}
	for _, c := range all {
		if c.fault != "" {
			return Node{}, fmt.Errorf("%v: %s", c.at, c.fault)
		}
	}

	var chosen layer
	for _, rivals := range layersOf(all) {
		if len(rivals) == 0 {
			continue
		}
		if !agree(rivals) {
			return Node{}, fmt.Errorf("the kubelet's settings differ between %s; name one node's with --kubelet-config", listLayers(rivals))
		}
		chosen = append(chosen, rivals[0]...)
	}

	settings := chosen.settings()
	if refusals := settings.Refusals(); len(refusals) > 0 {
		return Node{}, fmt.Errorf("%s: the kubelet will not start, since %v", list(chosen.files()), refusals[0])
	}
	return Node{Shutdown: settings.Shutdown(), Files: chosen.files()}, nil
}

// layersOf returns the layers of each sort, in the order that the sorts are merged.
// One node has at most one layer of a sort.
func layersOf(all []configuration) [][]layer {
	var whole, carried []layer
	var patches, dropIns []configuration
	for _, c := range all {
		_, isPatch := k8s.ParsePatchName(c.at.Path)
		switch {
		case !c.merges:
			c.settings = c.settings.Over(k8s.DefaultSettings())
			whole = append(whole, layer{c})
		case isPatch:
			patches = append(patches, c)
		case k8s.IsDropIn("/" + c.at.Path):
			dropIns = append(dropIns, c)
		default:
			carried = addCarried(carried, c)
		}
	}
	return [][]layer{whole, carried, byDirectory(patches), byDirectory(dropIns)}
}

// addCarried adds a patch or a drop-in that another file holds, so that its own name
// is out of view. It joins the others of that file only if their order cannot matter.
func addCarried(layers []layer, c configuration) []layer {
	if last := len(layers) - 1; last >= 0 && layers[last][0].at.Path == c.at.Path {
		others := layers[last].settings()
		if reflect.DeepEqual(c.settings.Over(others), others.Over(c.settings)) {
			layers[last] = append(layers[last], c)
			return layers
		}
	}
	return append(layers, layer{c})
}

// byDirectory gives a layer for each directory, with all that lies below it.
func byDirectory(configurations []configuration) []layer {
	directories := map[string]bool{}
	for _, c := range configurations {
		directories[path.Dir(c.at.Path)] = true
	}
	var layers []layer
	indexes := map[string]int{}
	for _, c := range configurations {
		top := topDirectory(c.at.Path, directories)
		if _, seen := indexes[top]; !seen {
			indexes[top] = len(layers)
			layers = append(layers, nil)
		}
		layers[indexes[top]] = append(layers[indexes[top]], c)
	}
	return layers
}

// topDirectory returns the highest of some directories that holds a file, at any depth.
func topDirectory(file string, directories map[string]bool) string {
	top := path.Dir(file)
	for dir := top; dir != path.Dir(dir); dir = path.Dir(dir) {
		if directories[path.Dir(dir)] {
			top = path.Dir(dir)
		}
	}
	return top
}

// comparePaths orders files as a walk meets them, which is how kubeadm and the kubelet do.
func comparePaths(a, b string) int {
	return slices.Compare(strings.Split(a, "/"), strings.Split(b, "/"))
}

func agree(layers []layer) bool {
	first := layers[0].settings()
	return !slices.ContainsFunc(layers[1:], func(l layer) bool { return !reflect.DeepEqual(l.settings(), first) })
}

func (l layer) settings() k8s.Settings {
	var merged k8s.Settings
	for _, c := range l {
		merged = c.settings.Over(merged)
	}
	return merged
}

func (l layer) files() []string {
	var files []string
	for _, c := range l {
		files = append(files, c.at.Path)
	}
	return slices.Compact(files)
}

// listLayers names the start of each layer.
func listLayers(layers []layer) string {
	var names []string
	for _, l := range layers {
		names = append(names, l[0].at.String())
	}
	return list(names)
}

// list joins some names, as in "a, b and c".
func list(names []string) string {
	if len(names) > longestList {
		names = append(names[:longestList:longestList], fmt.Sprintf("%d more", len(names)-longestList))
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
