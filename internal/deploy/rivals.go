package deploy

import (
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/snapshot"
	"github.com/prioritylint/prioritylint/internal/summary"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
)

// Rivals are the other files of a kubelet directory that define the same pod. The kubelet
// runs the last in the order of their names. A file that it rejects is no rival.
type Rivals struct {
	First []locate.Location // a few, in that order
	Last  locate.Location
	Total int
	// Outranked is set if the last comes after the view's own file.
	Outranked bool
}

// pods has those of a kubelet directory by name, in order of their paths.
var pods = snapshot.Index[string, map[string][]summary.StaticPod]{Topics: summary.Pods}

// Rivals returns the rivals of the file's pod, given its [summary.StaticPod.Name].
func (v *View) Rivals(name string) Rivals {
	if v.file.Alone || v.query.Route(v.file.Entry) != k8s.KubeletDirectory {
		return Rivals{}
	}
	byName := pods.Get(v.query, v.dir, func() map[string][]summary.StaticPod {
		byName := map[string][]summary.StaticPod{}
		for _, pod := range snapshot.Search[summary.StaticPod](v.query, snapshot.Area{Dir: v.dir}, nil) {
			if !pod.Rejected {
				byName[pod.Name] = append(byName[pod.Name], pod)
			}
		}
		for _, same := range byName {
			slices.SortFunc(same, func(a, b summary.StaticPod) int { return strings.Compare(a.At.Path, b.At.Path) })
		}
		return byName
	})
	same := byName[name]
	i, isAmong := slices.BinarySearchFunc(same, v.path(), func(pod summary.StaticPod, path string) int {
		return strings.Compare(pod.At.Path, path)
	})
	before, after := same[:i], same[i:]
	if isAmong {
		after = after[1:]
	}
	rivals := Rivals{Total: len(before) + len(after), Outranked: len(after) > 0}
	for _, side := range [][]summary.StaticPod{before, after} {
		for _, pod := range side[:min(len(side), Few-len(rivals.First))] {
			rivals.First = append(rivals.First, v.named(pod.At))
		}
		if len(side) > 0 {
			rivals.Last = v.named(side[len(side)-1].At)
		}
	}
	return rivals
}
