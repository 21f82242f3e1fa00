package carrier

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"strings"
	"testing"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

const (
	podPath = "/etc/kubernetes/manifests/a.yaml"
	podText = "kind: Pod\nspec:\n  containers: [{image: b}]\n"
)

func indented(s string, spaces int) string {
	margin := strings.Repeat(" ", spaces)
	return margin + strings.ReplaceAll(strings.TrimSuffix(s, "\n"), "\n", "\n"+margin) + "\n"
}

// fileEntry returns an item of a list of files, as cloud-init and Cluster API have it.
func fileEntry(path, content string) string {
	return "- path: " + path + "\n  content: |\n" + indented(content, 4)
}

func readFile(data string, route k8s.Route) (last *Reading) {
	file := File{Name: "file", Data: []byte(data), Route: route}
	for _, unit := range file.Units() {
		last = file.Read(unit)
	}
	return last
}

func podIn(t *testing.T, data string) Document {
	t.Helper()
	for _, d := range readFile(data, k8s.UnknownRoute).Documents {
		if d.Root().Get("kind").Value() == k8s.Pod {
			return d
		}
	}
	t.Fatalf("no pod is found in %q", data)
	return Document{}
}

func TestPartial(t *testing.T) {
	script := "#!/bin/sh\nD=/etc/kubernetes/manifests\ncat <<E >$D/a.yaml\n" + podText + "E\n"
	cloudInit := "write_files:\n" + fileEntry(podPath, podText)
	butane := "files:\n- path: " + podPath + "\n  contents:\n    inline: |\n" + indented(podText, 6)
	part := "Content-Type: multipart/mixed; boundary=B\n\n--B\n\n" + cloudInit + "--B\n\n"
	for data, want := range map[string]bool{
		script:                                false,
		script + script:                       false,
		strings.Replace(script, ">", ">>", 1): false,
		script + "echo c >>$D/b.yaml >>/tmp/a.yaml >>$LOG":     false,
		script + "echo c >>$D/$NAME.log":                       false,
		script + "sed -i s/b/c/ $D/a.yaml":                     false,
		script + "echo c >>" + podPath:                         true,
		script + "echo c | sudo tee --append $D//./a.yaml":     true,
		script + "cd $D && echo c >>a.yaml":                    true,
		script + "echo c >>$ELSEWHERE/a.yaml":                  true,
		script + "add() { echo c >>\"$1\"; }; add $D/a.yaml":   true,
		script + "F=$D/a.yaml; c && F=/b; echo c >>$F":         true,
		script + "for f in $D/*; do echo c >>$f; done":         true,
		script + "sed -i '/spec/a priority: 1' $D/*.yaml":      true,
		script + "yq -i .spec.priorityClassName=c $D/a.yaml":   true,
		script + "ssh host <<E\necho c >>" + podPath + "\nE\n": true,

		cloudInit:                           false,
		cloudInit + "  append: true\n":      false,
		cloudInit + fileEntry(podPath, "c"): false,
		cloudInit + fileEntry("/b", "c") + "  append: true\n":                       false,
		cloudInit + fileEntry(podPath, "c") + "  append: true\n":                    true,
		cloudInit + "runcmd:\n- sed -i s/b/c/ " + podPath:                           false,
		cloudInit + "runcmd:\n- echo c >> " + podPath:                               true,
		cloudInit + "runcmd:\n- [sh, -c, 'echo c >>" + podPath + "']":               true,
		cloudInit + "runcmd:\n- [sed, -i, s/b/priorityClassName/, " + podPath + "]": true,
		cloudInit + "- lineinfile: {path: " + podPath + ", line: c}":                true,

		butane:                                              false,
		butane + "  append: [{inline: c}]\n":                true,
		part + "#!/bin/sh\necho c >>/log\n--B--":            false,
		part + "#!/bin/sh\necho c >>" + podPath + "\n--B--": true,
		part + "write_files:\n" + fileEntry(podPath, "c") + "  append: true\n":    true,
		"#!/bin/sh\ncat <<E >/user-data\n" + cloudInit + "E\necho c >>/user-data": true,
	} {
		if got := podIn(t, data).Added != k8s.AddsNothing; got != want {
			t.Errorf("got %v, want %v for\n%s", got, want, data)
		}
	}
}

func object(apiVersion, kind, files string) string {
	return "apiVersion: " + apiVersion + "\nkind: " + kind + "\nfiles:\n" + files
}

func TestRollout(t *testing.T) {
	direct := fileEntry(podPath, podText)
	byScript := fileEntry("/up.sh", "#!/bin/sh\ncat <<E\n"+podText+"E\n")
	for data, want := range map[string]string{
		object("controlplane.cluster.x-k8s.io/v1beta2", "KubeadmControlPlane", byScript): "replaces its control-plane machines",
		object("bootstrap.cluster.x-k8s.io/v1beta1", "KubeadmConfigTemplate", direct):    "only new machines",
		object("bootstrap.cluster.x-k8s.io/v1beta1", "KubeadmConfig", direct):            "yet to boot",
		object("machineconfiguration.openshift.io/v1", "MachineConfig", direct):          "reboots",
		object("kops.k8s.io/v1alpha2", "InstanceGroup", direct):                          "rolling update",
		"variant: openshift\nfiles:\n" + direct:                                          "reboots",
		object("v1", "ConfigMap", direct):                                                "",
	} {
		got := podIn(t, data).Rollout
		if !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("got %q, want %q for\n%s", got, want, data)
		}
	}
}

// grow adds a comment of some length to a pod, and returns the reason why it cannot.
func grow(pod Document, length int) error {
	_, _, err := text.Edits{pod.Text: {{New: strings.Repeat("#", length-1) + "\n", Leading: true}}}.Lift()
	return err
}

func TestClusterAPIContentLimit(t *testing.T) {
	const room = 30
	fill := func(size int) string { return podText + strings.Repeat("#", size-len(podText)-1) + "\n" }
	plain := fileEntry(podPath, fill(clusterAPIContent-room))
	encoded := base64.StdEncoding.EncodeToString([]byte(fill(clusterAPIContent/4*3 - room)))
	folded := "- path: " + podPath + "\n  encoding: base64\n  content: " + encoded[:5000] + "\n    " + encoded[5000:] + "\n"
	for _, c := range []struct {
		name, kind, files string
		added             int
		declined          bool
	}{
		{"up to the limit", "KubeadmConfig", plain, room, false},
		{"past it", "KubeadmConfig", plain, room + 1, true},
		{"encoded, within it", "KubeadmConfig", folded, room / 2, false},
		{"encoded, past it", "KubeadmConfig", folded, room + 1, true},
		{"past it already", "KubeadmConfig", fileEntry(podPath, fill(clusterAPIContent+1)), room, false},
		{"another provider", "RKE2Config", plain, room + 1, false},
	} {
		err := grow(podIn(t, object("bootstrap.cluster.x-k8s.io/v1beta2", c.kind, c.files)), c.added)
		if declined := err != nil && strings.Contains(err.Error(), "10240"); declined != c.declined {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

func gzipped(t *testing.T, data string) string {
	t.Helper()
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	if _, err := w.Write([]byte(data)); err != nil || w.Close() != nil {
		t.Fatal("cannot compress:", err)
	}
	return out.String()
}

func TestGzipFile(t *testing.T) {
	pod := podIn(t, gzipped(t, "write_files:\n"+fileEntry(podPath, podText)))
	if at := pod.Text.Visible(pod.Text.All()); at != (text.Span{}) || !pod.Route.Static() {
		t.Errorf("the pod lies at %v and has the route %v", at, pod.Route)
	}
	if err := grow(pod, 2); !errors.Is(err, errCompressed) {
		t.Errorf("an edit gives %v, want %v", err, errCompressed)
	}
}

func TestLoneCR(t *testing.T) {
	for _, data := range []string{
		"# a\n" + podText,
		"#cloud-config\nwrite_files:\n" + fileEntry(podPath, podText),
		"#!/bin/sh\ncat <<E\n" + podText + "E\n",
	} {
		data = strings.ReplaceAll(data, "\n", "\r")
		pod := podIn(t, data)
		end := len(bytes.TrimSpace(pod.Text.Bytes))
		edits, _, err := text.Edits{pod.Text: {{Span: text.Span{Start: end, End: end}, New: "\n  c: d"}}}.Lift()
		edited := string(text.Apply([]byte(data), edits))
		if err != nil || strings.Contains(edited, "\n") || podIn(t, edited).Root().Get("spec", "c").Value() != "d" {
			t.Errorf("%q: got %q and %v", data, edited, err)
		}
	}
}

func TestBytesThatAreNoText(t *testing.T) {
	compressed := gzipped(t, podText)
	for _, c := range []struct {
		name, data string
		route      k8s.Route
		want       string
	}{
		{"NUL after a pod", podText + "\x00", k8s.KubeletDirectory, "invalid"},
		{"only NULs", "\x00\x00", k8s.KubeletDirectory, "note"},
		{"compressed for a kubelet", compressed, k8s.KubeletDirectory, "note"},
		{"binary payload", "{path: " + podPath + ", content: !!binary AAAAAAAA}", k8s.UnknownRoute, "note"},
		{"binary payload elsewhere", "{path: /a, content: !!binary AAAAAAAA}", k8s.UnknownRoute, ""},
		{"cut short", compressed[:len(compressed)-1], k8s.UnknownRoute, "note"},
		{"compressed binary", gzipped(t, "\x00"+podText), k8s.UnknownRoute, ""},
	} {
		var kinds []string
		for _, f := range readFile(c.data, c.route).Faults {
			if f.Invalid {
				kinds = append(kinds, "invalid")
			} else {
				kinds = append(kinds, "note")
			}
		}
		if got := strings.Join(kinds, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
