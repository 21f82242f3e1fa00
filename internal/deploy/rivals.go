package deploy

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/summary"
)

// Rivals are the other files of a kubelet directory that define the same pod, in
// the order in which the kubelet reads them. It runs the last of all. A file that
// it rejects is no rival. The slices are shared.
type Rivals struct {
	Before, After []summary.StaticPod
}

// Rivals returns the rivals of the file's pod, given its [summary.StaticPod.Name].
func (v *View) Rivals(name string) Rivals {
	if v.alone || v.workspace.route(v.file.Entry) != k8s.KubeletDirectory {
		return Rivals{}
	}
	pods := v.workspace.podsIn(v.dir)[name]
	i, onDisk := slices.BinarySearchFunc(pods, v.Path(), func(pod summary.StaticPod, path string) int {
		return strings.Compare(pod.At.Path, path)
	})
	if onDisk {
		return Rivals{Before: pods[:i], After: pods[i+1:]}
	}
	return Rivals{Before: pods[:i], After: pods[i:]}
}

// podsIn returns the pods of a kubelet directory by name, in order of their paths.
func (w *Workspace) podsIn(dir string) map[string][]summary.StaticPod {
	read := func(f File) summary.StaticPod {
		return summary.ReadStaticPod(w.Open(f, filepath.ToSlash(f.Abs)))
	}
	return w.pods.Get(dir, func() map[string][]summary.StaticPod {
		all := slices.Collect(readArea(w, area{dir: dir}, read))
		slices.SortFunc(all, func(a, b summary.StaticPod) int { return strings.Compare(a.At.Path, b.At.Path) })
		byName := map[string][]summary.StaticPod{}
		for _, pod := range all {
			if pod.Name != "" && !pod.Rejected {
				byName[pod.Name] = append(byName[pod.Name], pod)
			}
		}
		return byName
	})
}
