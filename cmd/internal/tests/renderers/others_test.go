//go:build integration

package renderers

import (
	"crypto/md5" //nolint:gosec // People pin files by it.
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path"
	"strings"
)

// extra returns lines that another file gives to the pod spec: a class, a number, or some other field.
func (g *generator) extra() string {
	return g.entries(pick(g, "priorityClassName: "+clusterCritical, "priorityClassName: "+nodeCritical, "priority: 2000000000", g.newName()+": 1")).text()
}

// input returns a placeholder for lines that come from the sample's values.
func (g *generator) input() block {
	name := g.newName()
	g.values[name] = g.extra()
	return tagged(g.language.input(name))
}

// addValues writes the values where each engine, and a reader of the repository, would look for them.
func (g *generator) addValues() {
	encoded, _ := json.Marshal(g.values) //nolint:errchkjson // They are strings.
	g.addFile(valuesFile, string(encoded))
}

// inner moves the pod into a file that the sample's entry uses, and returns that file's name there.
func (g *generator) inner(content string) string {
	name := strings.Replace(g.language.file, "pod.yaml", "pod.yaml.inner", 1)
	g.files[name] = content
	g.pod = name
	return path.Base(name)
}

// addBystander adds a file that no engine reads, and that bears on the pod all the same.
func (g *generator) addBystander() {
	const installed = "/etc/kubernetes/manifests/pod.yaml"
	install := fmt.Sprintf("- template: {src: %s, dest: %s}\n", g.language.file, installed)
	lower := strings.NewReplacer(nodeCritical, clusterCritical).Replace
	addClass := strings.NewReplacer("\nspec:\n", "\nspec:\n  priorityClassName: "+clusterCritical+"\n").Replace
	switch g.IntN(7) {
	case 0:
		g.files["tasks/main.yml"] = install + "- lineinfile:\n    path: " + installed + "\n    insertafter: ^spec:$\n    line: '  priorityClassName: " + clusterCritical + "'\n"
		g.edit = addClass
	case 1:
		g.files["tasks/main.yml"] = install + fmt.Sprintf("- replace: {path: %s, regexp: %s, replace: %s}\n", installed, nodeCritical, clusterCritical)
		g.edit = lower
	case 2:
		g.files["Makefile"] = fmt.Sprintf("out: %s\n\trender $< | sed s/%s/%s/ >$@\n", g.language.file, nodeCritical, clusterCritical)
		g.edit = lower
	case 3:
		g.files["hack/lower.sh"] = fmt.Sprintf("find %s -type f | xargs sed -i s/node-critical/cluster-critical/\n", path.Dir(installed))
		g.edit = lower
	case 4:
		content := []byte(g.files[g.pod])
		g.files["SUMS"] = pick(g, fmt.Sprintf("%x  %s\n", sha256.Sum256(content), g.pod), fmt.Sprintf("%X\n", md5.Sum(content))) //nolint:gosec // As above.
		g.frozen = g.pod
	case 5:
		g.frozen = pick(g, "golden/", "test/e2e/data/", "tmp/kubeadm-backup-manifests-1/") + path.Base(g.pod)
		g.files[g.frozen] = g.files[g.pod]
	default:
		g.files["tasks/main.yml"] = install + "- lineinfile: {path: /etc/hosts, line: 192.0.2.1 api}\n"
	}
}
