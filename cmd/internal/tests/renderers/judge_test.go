//go:build integration

package renderers

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"
	k8syaml "sigs.k8s.io/yaml"

	"github.com/prioritylint/prioritylint/internal/k8s"
)

const (
	nodeCritical    = "system-node-critical"
	clusterCritical = "system-cluster-critical"
)

// numbers are stated here anew, so that the judge does not depend on the linter.
var numbers = map[string]string{nodeCritical: "2000001000", clusterCritical: "2000000000"}

// A pod is what a rendering comes to.
type pod struct {
	// Each value as it is written, by its path. The last of two equal keys wins.
	priorityFields, otherFields map[string]string
	repeatedKeys                int
	classes                     int // the keys of the spec that name one
}

// readPod parses a rendering, and reports whether it is a Pod.
func readPod(rendering string) (pod, bool) {
	if strings.Contains(rendering, "write_files:") {
		rendering = writtenByCloudInit(rendering)
	}
	rendering = strings.TrimSuffix(rendering, "\n") + "\n" // Jinja drops the last line break, and Ansible puts it back
	root, err := yaml.Parse(rendering)
	if err != nil || root.YNode().Kind != yaml.MappingNode {
		return pod{}, false
	}
	// kyaml shows repeated keys, and Kubernetes' own parser says what is YAML.
	if _, err := k8syaml.YAMLToJSON([]byte(rendering)); err != nil {
		return pod{}, false
	}
	p := pod{priorityFields: map[string]string{}, otherFields: map[string]string{}}
	p.add("", root.YNode())
	return p, p.otherFields[".kind"] == "Pod"
}

func writtenByCloudInit(rendering string) (written string) {
	var config struct {
		Files []struct{ Content string } `json:"write_files"`
	}
	if k8syaml.Unmarshal([]byte(rendering), &config) != nil {
		return ""
	}
	for _, file := range config.Files {
		written += file.Content
	}
	return written
}

func (p *pod) add(path string, n *yaml.Node) {
	switch n.Kind {
	case yaml.MappingNode:
		seen := map[string]bool{}
		for entry := range slices.Chunk(n.Content, 2) {
			key := entry[0].Value
			if seen[key] {
				p.repeatedKeys++
			}
			seen[key] = true
			if path == ".spec" && key == k8s.ClassKey {
				p.classes++
			}
			if slices.Contains([]string{k8s.ClassKey, k8s.NumberKey, "priorityClass", "Priority"}, key) {
				p.priorityFields[path+"."+key] = written(entry[1])
			} else {
				p.add(path+"."+key, entry[1])
			}
		}
	case yaml.SequenceNode:
		for i, item := range n.Content {
			p.add(fmt.Sprintf("%s[%d]", path, i), item)
		}
	default:
		if n.Value != "" { // a mapping that loses its last key becomes null
			p.otherFields[path] = n.Value
		}
	}
}

func written(n *yaml.Node) string {
	if n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		return "'" + n.Value + "'"
	}
	return n.Value
}

// A setting is the class and the number in a pod's spec, each "" if it is absent.
type setting struct{ class, number string }

func (p pod) setting() setting {
	return setting{p.priorityFields[".spec."+k8s.ClassKey], p.priorityFields[".spec."+k8s.NumberKey]}
}

// isGarbled reports whether white space has gone so wrong that a priority field lies inside another's text.
func (p pod) isGarbled() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(p.otherFields)), func(value string) bool { return strings.Contains(value, "riority") })
}

// runs reports whether the spec has its containers. One from which a trim mark has moved them never runs, whatever it has.
func (p pod) runs() bool { return p.otherFields[".spec.containers[0].name"] != "" }

// agrees reports whether the API server would take the pod's mirror: any class exists, and any number goes with it.
func (p pod) agrees() bool {
	s := p.setting()
	return !p.runs() || s == setting{} || (numbers[s.class] != "" && (s.number == "" || s.number == numbers[s.class]))
}

// isRight reports whether the pod has one class, and that class's number.
func (p pod) isRight() bool {
	return !p.runs() || (p.classes == 1 && p.setting().number != "" && p.agrees())
}

// judge returns what is wrong with a rendering of a fixed sample, or "". No fix may make a pod worse. One
// whose class or number was changed has to be right, unless it may stay wrong.
func judge(old pod, rendering string, mayStayWrong bool) string {
	now, parses := readPod(rendering)
	switch {
	case !parses:
		return "it does not parse"
	case !maps.Equal(old.otherFields, now.otherFields):
		return "more than its priority differs"
	case now.repeatedKeys > old.repeatedKeys:
		return "it has a duplicate key"
	case !now.agrees() && old.agrees():
		return "its class and its number disagree"
	case !now.isRight() && old.isRight():
		return "it has lost its class or its number"
	case !now.isRight() && old.setting() != now.setting() && !mayStayWrong:
		return "it was fixed, and lacks one class and that class's number"
	default:
		return ""
	}
}
