package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A patchSet is a directory of kubeadm patches.
type patchSet struct {
	targets []string          // the pods that it has files for
	files   map[string]string // the text at each path
}

func (s patchSet) String() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		fmt.Fprintf(&text, "-- patches/%s --\n%s", name, s.files[name])
	}
	return text.String()
}

// patchSet returns one to five files for one or two pods.
func (g *generator) patchSet() patchSet {
	s := patchSet{files: map[string]string{}}
	targets := []string{pick(g, patchTargets...), pick(g, patchTargets...)}
	for range 1 + g.IntN(5) {
		target := pick(g, targets[0], targets[0], targets[1])
		name, text := g.patchFile(target)
		s.files[name] = text
		if !slices.Contains(s.targets, target) {
			s.targets = append(s.targets, target)
		}
	}
	return s
}

func (g *generator) patchFile(target string) (name, text string) {
	// Some of these sort one way as paths, and another as the names in a directory.
	directory := pick(g, "", "", "", "", "", "a/", "z/", "z/deep/", target+"/", target+"0/")
	suffix := pick(g, "", "", "0", "1", "10", "2", "-priority", "_B", "a")
	kind := pick(g, "", "", "+strategic", "+merge", "+json")
	extension := pick(g, ".yaml", ".yaml", ".yaml", ".yaml", ".json", ".json")
	if g.oneIn(15) {
		extension = pick(g, ".yml", ".yaml.bak") // kubeadm passes these over
	}

	var documents []string
	for range pick(g, 1, 1, 1, 2, 3) {
		s := pick(g, blockYAML, blockYAML, flowYAML)
		if extension == ".json" {
			s = plainJSON
		}
		if kind == "+json" {
			documents = append(documents, g.jsonPatch(s))
		} else {
			documents = append(documents, g.mergePatch(s, target))
		}
	}
	return directory + target + suffix + kind + extension, strings.Join(documents, "---\n")
}

// patchValue returns a value for a pod's class or number, which is written alike in JSON and YAML.
func (g *generator) patchValue(key string) string {
	if key == classKey {
		return strconv.Quote(pick(g, nodeCritical, clusterCritical, clusterCritical, "high", ""))
	}
	return fmt.Sprint(pick[int32](g, nodeCriticalValue, clusterCriticalValue, clusterCriticalValue, 1000, 0, -5))
}

// patchKey returns a key, or now and then a typo for it.
func (g *generator) patchKey(key string) string {
	switch {
	case !g.oneIn(8):
		return key
	case key == classKey:
		return pick(g, "priorityClass", "PriorityClassName", "priorityClasName")
	default:
		return pick(g, "Priority", "priorty")
	}
}

// mergePatch returns a document that may be a strategic or a merge patch.
func (g *generator) mergePatch(s syntax, target string) string {
	d := &draft{syntax: s, root: mapping(""), spec: mapping("spec")}
	for _, key := range []string{classKey, numberKey} {
		switch g.IntN(5) {
		case 0:
			d.spec.append(scalar(g.patchKey(key), "null"))
		case 1, 2:
			d.spec.append(scalar(g.patchKey(key), g.patchValue(key)))
		}
	}
	if len(d.spec.fields) == 0 || g.oneIn(4) {
		containers := mapping("containers", d.str("name", target), d.str("image", "example.invalid/main:1"))
		containers.listed = true
		d.spec.append(pick(g, containers, scalar("terminationGracePeriodSeconds", "60")))
	}
	if g.oneIn(4) {
		d.root.append(d.str("apiVersion", "v1"))
		d.root.append(d.str("kind", "Pod"))
		d.root.append(mapping("metadata", d.str("name", target)))
	}
	d.root.append(d.spec)

	switch g.IntN(25) {
	case 0, 1:
		d.spec.prepend(d.str("$patch", "replace"))
	case 2:
		d.spec.prepend(d.str("$patch", "delete"))
	case 3:
		d.root.append(scalar(numberKey, g.patchValue(numberKey)))
	case 4:
		d.spec.append(mapping("securityContext", scalar(classKey, g.patchValue(classKey))))
	case 5:
		d.spec.key = "Spec"
	case 6:
		d.spec.append(scalar(numberKey, g.patchValue(numberKey))) // It may be there already.
	}
	return d.text()
}

// jsonPatch returns a list of one to three operations.
func (g *generator) jsonPatch(s syntax) string {
	var operations []string
	for range 1 + g.IntN(3) {
		operation := g.operation()
		switch s {
		case blockYAML:
			operation.listed = true
			operations = append(operations, operation.block("  "))
		case flowYAML:
			operations = append(operations, "- "+operation.braced("  ", "")+"\n")
		default:
			operations = append(operations, operation.braced("", `"`))
		}
	}
	if s == plainJSON {
		return "[" + strings.Join(operations, ",\n") + "]\n"
	}
	return strings.Join(operations, "")
}

func (g *generator) operation() *node {
	operation := func(op, path string, more ...*node) *node {
		return mapping("", append([]*node{scalar("op", strconv.Quote(op)), scalar("path", strconv.Quote(path))}, more...)...)
	}
	key := pick(g, classKey, numberKey)
	path := "/spec/" + key
	value := scalar("value", g.patchValue(key))
	switch g.IntN(16) {
	case 0, 1, 2:
		return operation("remove", path)
	case 3, 4, 5:
		return operation("replace", path, value)
	case 6:
		return operation("add", path, scalar("value", "null"))
	case 7:
		return operation("add", "/spec/hostname", scalar("value", `"high"`))
	case 8:
		return operation(pick(g, "move", "copy"), "/spec/subdomain", scalar("from", `"/spec/priorityClassName"`))
	case 9:
		return operation("test", "/spec/priorityClassName", scalar("value", strconv.Quote(nodeCritical)))
	case 10:
		spec := fmt.Sprintf(`{"containers": [{"name": "main", "image": "example.invalid/main:1"}], %q: %s}`, key, value.text)
		return operation("replace", "/spec", scalar("value", spec))
	default:
		return operation("add", "/spec/"+g.patchKey(key), value)
	}
}
