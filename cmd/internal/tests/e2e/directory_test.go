package e2e

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// TestWhichFilesAKubeletReads checks the facts behind shadowed-manifest, and behind
// the way in which fix writes: a backup would win, and a dot file is invisible.
func TestWhichFilesAKubeletReads(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, manifestDir)
	// A pod's number tells which file it came from.
	files := []struct{ path, pod string }{
		1: {"etcd.yaml", "etcd"},
		2: {"etcd.yaml.bak", "etcd"},
		3: {"notes.txt", "text"},
		4: {"../linked.yaml", "linked"},
		5: {".hidden.yaml", "hidden"},
		6: {"below/nested.yaml", "nested"},
	}
	for i := 1; i < len(files); i++ {
		writeFile(t, dir, files[i].path, newPod(blockYAML, files[i].pod, "default", class{Name: "any", Value: int32(i)}).file())
	}
	must(t, os.Symlink("../linked.yaml", filepath.Join(dir, "link.yaml")))

	k := startKubelet(t, root)
	want := map[string]string{"etcd": "etcd.yaml.bak", "text": "notes.txt", "linked": "../linked.yaml"}
	got := map[string]string{}
	for name, held := range k.awaitPods(t, len(want)) {
		got[name] = files[*held[0].Spec.Priority].path
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the file behind each pod (-want +got):\n%s", diff)
	}
	if added := k.timesAdded(t); !slices.Equal(slices.Sorted(maps.Keys(added)), slices.Sorted(maps.Keys(want))) {
		t.Errorf("the kubelet added %v", added)
	}

	findings := lint(t, dir, "--only=shadowed-manifest")
	if diff := cmp.Diff([]string{"etcd.yaml", "etcd.yaml.bak"}, slices.Sorted(maps.Keys(findings))); diff != "" {
		t.Fatalf("files that lint reports (-want +got):\n%s", diff)
	}
	if message := findings["etcd.yaml"][0].Message; !strings.Contains(message, `only the one in "`+got["etcd"]+`"`) {
		t.Errorf("the finding does not name the kubelet's choice: %s", message)
	}
}
