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
	return fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata:\n  name: app-%d\n  namespace: %s\n  labels:\n    app: app-%d\n", version, kind, n, namespace, n)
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
	return header("apps/v1", "Deployment", "shop", n) +
		fmt.Sprintf("spec:\n  selector:\n    matchLabels:\n      app: app-%d\n  template:\n    metadata:\n      labels:\n        app: app-%d\n    spec:\n", n, n) +
		indent(podSpec(n, fields), 6)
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

// mixed returns a file of the usual tree. Of a hundred, 2 are static pods, 25 are
// workloads that name a class, 49 are workloads that do not, and 24 are ConfigMaps.
func mixed(n int) string {
	switch share := n % 100; {
	case share < 2:
		return staticPod(n)
	case share < 27:
		return deployment(n, "priorityClassName: business\n")
	case share < 76:
		return deployment(n, "")
	default:
		return configMap(n)
	}
}

// writeTree writes files a hundred to a directory.
func writeTree(dir string, files int, content func(n int) string) error {
	for n := range files {
		path := filepath.Join(dir, fmt.Sprintf("team-%d", n/100), fmt.Sprintf("app-%d.yaml", n))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(content(n)), 0o600)); err != nil {
			return err
		}
	}
	return nil
}

// writeDump writes a List of live pods, as kubectl prints it, of at least size bytes.
func writeDump(path string, size int) error {
	pod := header("v1", "Pod", "shop", 0) + "  uid: 5d1c\nspec:\n" +
		indent(podSpec(0, "priorityClassName: business\npriority: 1000\n"), 2) + "status:\n  phase: Running\n"
	head, item, last := "apiVersion: v1\nitems:\n", "-"+indent(pod, 2)[1:], "kind: List\n"
	if filepath.Ext(path) == ".json" {
		converted, err := yaml.YAMLToJSON([]byte(pod))
		if err != nil {
			return err
		}
		head, item, last = `{"apiVersion": "v1", "items": [`+"\n", string(converted)+",\n", string(converted)+"\n"+`], "kind": "List"}`+"\n"
	}
	f, err := os.Create(filepath.Clean(path))
	if err != nil {
		return err
	}
	w := bufio.NewWriter(f) // it keeps its first error for Flush
	_, _ = w.WriteString(head)
	for range size/len(item) + 1 {
		_, _ = w.WriteString(item)
	}
	_, _ = w.WriteString(last)
	return errors.Join(w.Flush(), f.Close())
}
