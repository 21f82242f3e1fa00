package e2e

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"
)

const liveYAML = `apiVersion: v1
kind: Pod
metadata:
  name: %s
  namespace: kube-system
spec:
  %s
  containers:
  - name: main
    image: example.invalid/main:1
`

const liveJSON = `{
  "apiVersion": "v1",
  "kind": "Pod",
  "metadata": {"name": "%s", "namespace": "kube-system"},
  "spec": {
    %s,
    "containers": [{"name": "main", "image": "example.invalid/main:1"}]
  }
}
`

// faultyPods are the files of a control plane whose pods all lack a number.
var faultyPods = []struct{ name, extension, format, line string }{
	{"no-number", ".yaml", liveYAML, "priorityClassName: system-node-critical"},
	{"no-class", ".yaml", liveYAML, "restartPolicy: Always"},
	{"misspelled", ".yaml", liveYAML, "priorityClass: system-node-critical"},
	{"wrong-class", ".yml", liveYAML, "priorityClassName: system-cluster-critical"},
	{"misplaced", "", liveYAML, "securityContext:\n    runAsUser: 1\n    priorityClassName: system-node-critical"},
	{"json-no-number", ".json", liveJSON, `"priorityClassName": "system-node-critical"`},
	{"json-no-class", ".manifest", liveJSON, `"restartPolicy": "Always"`},
	{"json-misspelled", ".manifest", liveJSON, `"priorityClass": "system-node-critical"`},
}

// TestFixUnderRunningKubelet fixes a directory that a kubelet is watching. Three
// witnesses must see each pod go from old to new in one step: the kubelet's list
// of pods, its log, and the directory's events.
func TestFixUnderRunningKubelet(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, manifestDir)
	wantEvents := map[string][]uint32{}
	wantAdded := map[string]int{}
	for _, p := range faultyPods {
		writeFile(t, dir, p.name+p.extension, fmt.Sprintf(p.format, p.name, p.line))
		wantEvents[p.name+p.extension] = []uint32{unix.IN_MOVED_TO}
		wantAdded[p.name] = 2
	}
	k := startKubelet(t, root)
	before := k.awaitPods(t, len(faultyPods))
	for name, held := range before {
		if number := held[0].Spec.Priority; number != nil {
			t.Errorf("before the fix, %s has priority %d, want none", name, *number)
		}
	}

	events := watchDirectory(t, dir)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	polled := make(chan error, 1)
	go func() { polled <- pollOldOrFixed(ctx, k, before) }()

	prioritylint(t, root, "fix", "--write", dir)

	k.waitFor(t, func() error {
		pods, err := k.pods()
		for name := range before {
			if len(pods[name]) != 1 || !isFixed(pods[name][0]) {
				err = errors.Join(err, fmt.Errorf("%s is not fixed", name))
			}
		}
		return err
	})
	stop()
	if err := <-polled; err != nil {
		t.Error(err)
	}
	if diff := cmp.Diff(wantEvents, events()); diff != "" {
		t.Errorf("inotify events of the files that a kubelet reads (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(wantAdded, k.timesAdded(t)); diff != "" {
		t.Errorf("times that the kubelet added each pod (-want +got):\n%s", diff)
	}
	for _, entry := range k.logged(t, logRejected, logWatchFailed) {
		t.Errorf("the kubelet could not read a file: %s", entry.Err)
	}
	if findings := lint(t, root); len(findings) > 0 {
		t.Errorf("findings after the fix: %v", findings)
	}
}

func isFixed(p pod) bool {
	return p.Spec.Class == nodeCritical && is(p.Spec.Priority, nodeCriticalValue)
}

// pollOldOrFixed asks the kubelet for its pods until ctx ends. It returns an error
// for a pod that is there twice, or that is neither as it was before nor fixed.
func pollOldOrFixed(ctx context.Context, k kubelet, before map[string][]pod) error {
	for ; ctx.Err() == nil; time.Sleep(time.Millisecond) {
		pods, err := k.pods()
		if err != nil {
			return err
		}
		maps.DeleteFunc(pods, func(name string, held []pod) bool {
			old, known := before[name]
			replaced := known && len(held) == 1 && isFixed(held[0])
			return replaced || cmp.Equal(held, old)
		})
		if len(pods) > 0 {
			return fmt.Errorf("during the fix, the kubelet held %+v", pods)
		}
	}
	return nil
}

// watchDirectory starts to record changes in dir. The function that it returns
// gives the inotify events so far, by file name, less those of dot files.
func watchDirectory(t *testing.T, dir string) func() map[string][]uint32 {
	t.Helper()
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	must(t, err)
	t.Cleanup(func() { must(t, unix.Close(fd)) })
	_, err = unix.InotifyAddWatch(fd, dir, unix.IN_CREATE|unix.IN_MODIFY|unix.IN_ATTRIB|unix.IN_MOVE|unix.IN_DELETE)
	must(t, err)

	return func() map[string][]uint32 {
		buffer := make([]byte, 1<<20)
		n, err := unix.Read(fd, buffer)
		must(t, err)
		events := map[string][]uint32{}
		for queue := bytes.NewBuffer(buffer[:n]); queue.Len() > 0; {
			var event unix.InotifyEvent
			must(t, binary.Read(queue, binary.NativeEndian, &event))
			if name := unix.ByteSliceToString(queue.Next(int(event.Len))); !strings.HasPrefix(name, ".") {
				events[name] = append(events[name], event.Mask)
			}
		}
		return events
	}
}
