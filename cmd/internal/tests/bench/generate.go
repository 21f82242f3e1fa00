//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sigs.k8s.io/yaml"
)

// container returns a container of about 2.5 KB, as a list item at column 0.
func container(n int) string {
	var b strings.Builder
	fmt.Fprintf(&b, "- name: main\n  image: example.com/app-%d:1.%d\n  args:\n", n, n%40)
	for i := range 14 {
		fmt.Fprintf(&b, "  - --option-%d=/var/lib/app/value-%d\n", i, n)
	}
	b.WriteString("  env:\n")
	for i := range 17 {
		fmt.Fprintf(&b, "  - name: SETTING_%d\n    value: \"value-%d-%d\"\n", i, n, i)
	}
	b.WriteString(`  ports:
  - {name: http, containerPort: 8080}
  resources:
    requests:
      cpu: 100m
      memory: 128Mi
  livenessProbe:
    httpGet:
      path: /healthz
      port: 8080
    initialDelaySeconds: 10
  volumeMounts:
`)
	for i := range 6 {
		fmt.Fprintf(&b, "  - name: data-%d\n    mountPath: /var/lib/app/data-%d\n", i, i)
	}
	return b.String()
}

func indent(text string, columns int) string {
	margin := strings.Repeat(" ", columns)
	return margin + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+margin) + "\n"
}

func podSpec(n int, fields string) string {
	var b strings.Builder
	b.WriteString(fields + "containers:\n" + container(n) + "volumes:\n")
	for i := range 6 {
		fmt.Fprintf(&b, "- name: data-%d\n  hostPath:\n    path: /srv/app/data-%d\n", i, i)
	}
	return b.String()
}

func header(version, kind, namespace string, n int) string {
	const format = `apiVersion: %s
kind: %s
metadata:
  name: app-%d
  namespace: %s
  labels:
    app: app-%d
`
	return fmt.Sprintf(format, version, kind, n, namespace, n)
}

// staticPod returns a static pod. Every other one lacks its number.
func staticPod(n int) string {
	fields := "hostNetwork: true\npriorityClassName: system-node-critical\n"
	if n%2 == 0 {
		fields += "priority: 2000001000\n"
	}
	return header("v1", "Pod", "kube-system", n) + "spec:\n" + indent(podSpec(n, fields), 2)
}

func deployment(n int, fields string) string {
	const format = `spec:
  selector:
    matchLabels:
      app: app-%d
  template:
    metadata:
      labels:
        app: app-%d
    spec:
`
	return header("apps/v1", "Deployment", "shop", n) + fmt.Sprintf(format, n, n) + indent(podSpec(n, fields), 6)
}

func configMap(n int) string {
	var b strings.Builder
	b.WriteString(header("v1", "ConfigMap", "shop", n) + "data:\n")
	for i := range 40 {
		fmt.Fprintf(&b, "  setting-%d: \"value-%d-%d\"\n", i, n, i)
	}
	b.WriteString("  app.conf: |\n")
	for i := range 45 {
		fmt.Fprintf(&b, "    option_%d = /var/lib/app/value-%d\n", i, n)
	}
	return b.String()
}

func priorityClass(n int) string {
	return fmt.Sprintf("apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata:\n  name: %s\nvalue: %d\n", teamClass(n), n)
}

// teamClass is the name of the class in the directory of a file.
func teamClass(n int) string { return fmt.Sprintf("team-%d", n/filesPerDirectory) }

const filesPerDirectory = 50

// How many files in a directory of the usual tree are of each kind. The last
// is a PriorityClass, and the rest are ConfigMaps.
const (
	staticPods         = 1
	workloadsWithClass = 12
	plainWorkloads     = 25
)

// mixed returns a file of the usual tree.
func mixed(n int) string {
	switch rank := n % filesPerDirectory; {
	case rank < staticPods:
		return staticPod(n / filesPerDirectory)
	case rank < staticPods+workloadsWithClass:
		return deployment(n, "priorityClassName: "+teamClass(n)+"\n")
	case rank < staticPods+workloadsWithClass+plainWorkloads:
		return deployment(n, "")
	case rank == filesPerDirectory-1:
		return priorityClass(n)
	default:
		return configMap(n)
	}
}

// controller returns about 8 KB of Go that speaks of pods and of priority throughout, and builds no static pod.
func controller(n int) string {
	const function = `
// reconcile%[1]d evicts the pods of a node whose priority is below the limit.
func (c *Controller) reconcile%[1]d(ctx context.Context, node string, limit int32) error {
	pods, err := c.client.CoreV1().Pods("").List(ctx, metav1.ListOptions{FieldSelector: "spec.nodeName=" + node})
	if err != nil {
		return fmt.Errorf("listing the pods of %%s: %%w", node, err)
	}
	for _, pod := range pods.Items {
		if pod.Status.Phase == corev1.PodRunning && *pod.Spec.Priority < limit {
			c.queue.Add(pod.Name)
		}
	}
	return nil
}
`
	var b strings.Builder
	fmt.Fprintf(&b, "package team%d\n", n)
	for i := range 15 {
		fmt.Fprintf(&b, function, i)
	}
	return b.String()
}

// inRepository returns what writes a file at the top of a git repository that has the usual tree.
func inRepository(content string) func(file string) error {
	return func(file string) error {
		dir := filepath.Dir(file)
		if err := writeTree(dir, 10_000, mixed); err != nil {
			return err
		}
		if err := (command{"git", "init", "-q", dir}).run(); err != nil {
			return err
		}
		return os.WriteFile(file, []byte(content), 0o600)
	}
}

func writeTree(dir string, files int, content func(n int) string) error {
	return writeFiles(dir, files, ".yaml", content)
}

func writeFiles(dir string, files int, extension string, content func(n int) string) error {
	for n := range files {
		team := filepath.Join(dir, fmt.Sprintf("team-%d", n/filesPerDirectory))
		if err := os.MkdirAll(team, 0o750); err != nil {
			return err
		}
		path := filepath.Join(team, fmt.Sprintf("app-%d%s", n, extension))
		if err := os.WriteFile(path, []byte(content(n)), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// A list is the text of a List, in which one item is repeated.
type list struct{ start, item, end string }

func yamlList(item string) list {
	return list{
		start: "apiVersion: v1\nitems:\n",
		item:  "- " + strings.TrimLeft(indent(item, 2), " "),
		end:   "kind: List\n",
	}
}

func jsonList(item string) (list, error) {
	converted, err := yaml.YAMLToJSON([]byte(item))
	return list{
		start: `{"apiVersion": "v1", "items": [` + "\n",
		item:  string(converted) + ",\n",
		end:   string(converted) + "\n" + `], "kind": "List"}` + "\n",
	}, err
}

func livePod() string {
	spec := podSpec(0, "priorityClassName: business\npriority: 1000\n")
	return header("v1", "Pod", "shop", 0) + "  uid: 5d1c\nspec:\n" + indent(spec, 2) + "status:\n  phase: Running\n"
}

// writeDump writes a List of live pods, as kubectl prints it, of at least size bytes.
// The path's extension chooses between JSON and YAML.
func writeDump(path string, size int) error {
	if filepath.Ext(path) != ".json" {
		return yamlList(livePod()).write(path, size)
	}
	pods, err := jsonList(livePod())
	if err != nil {
		return err
	}
	return pods.write(path, size)
}

func (l list) write(path string, size int) error {
	f, err := os.Create(filepath.Clean(path))
	if err != nil {
		return err
	}
	w := bufio.NewWriter(f) // it keeps its first error for Flush
	_, _ = w.WriteString(l.start)
	for range size/len(l.item) + 1 {
		_, _ = w.WriteString(l.item)
	}
	_, _ = w.WriteString(l.end)
	return errors.Join(w.Flush(), f.Close())
}
