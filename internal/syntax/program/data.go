package program

import (
	"bytes"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
)

// afterKey matches what stands between a key and its value, in any language.
const afterKey = `["'\\]*\s*(:|=>?|\+:|\()\s*`

var (
	hasContainers = pattern.Lazy(`(?i)\bcontainers` + afterKey)
	hasTie        = pattern.Lazy(`(?i)\b(` + tieWords + `)` + afterKey)
	onHostNetwork = pattern.Lazy(`(?i)\bhost_?network` + afterKey + `(some[( ])?true`)
	hasHostPath   = pattern.Lazy(`(?i)\bhost_?path`)
	inSystem      = pattern.Lazy(`\b` + k8s.SystemNamespace + `\b`)
	controlPlane  = pattern.Lazy(`\btier` + afterKey + `\W*control-plane`)
	// anotherObject matches the start of an object that has a pod template.
	anotherObject = pattern.Lazy(`(?i)\bkind` + afterKey + `\W*(Deployment|DaemonSet|StatefulSet|Job|CronJob|Replica)`)
)

const (
	// longestPod is the most text after its kind that is taken to be part of a pod.
	longestPod = 32 << 10
	// nearby is how far before a pod a mention of static pods is taken to be about it.
	nearby = 600
)

// dataNotes notes each pod in code that seems to be static. The code has the offsets of the file.
func (f file) dataNotes(code []byte, reason string) []Note {
	var notes []Note
	starts := podStarts(code)
	applies := len(starts) > 0 && appliesThroughAPI(f.Bytes)
	for i, start := range starts {
		end := min(len(code), start+longestPod)
		if i+1 < len(starts) {
			end = min(end, starts[i+1])
		}
		pod := code[start:end]
		if other := anotherObject().FindIndex(pod); other != nil {
			pod = pod[:other[0]]
		}
		unbound := hasContainers().Match(pod) && !hasTie().Match(pod)
		inferred := unbound && !applies && showsHost(pod)
		if inferred || (unbound && f.isDeclaredNear(start, start+len(pod))) {
			notes = append(notes, Note{Offset: start, Reason: reason})
		}
	}
	return notes
}

// podStarts returns the offsets at which code gives something the kind or the type Pod.
func podStarts(code []byte) []int {
	var starts []int
	for at := 0; ; at += len(k8s.Pod) {
		distance := bytes.Index(code[at:], []byte(k8s.Pod))
		if distance < 0 {
			return starts
		}
		at += distance
		if key, isKind := skim.PodKindAt(code, at); isKind {
			starts = append(starts, key)
		} else if isConstructorAt(code, at) {
			starts = append(starts, at)
		}
	}
}

// showsHost reports whether a pod has the fields from which a manifest is inferred to be static.
func showsHost(pod []byte) bool {
	if controlPlane().Match(pod) {
		return true
	}
	return onHostNetwork().Match(pod) && (inSystem().Match(pod) || hasHostPath().Match(pod))
}

// isDeclaredNear reports whether the file's path, or its text around a pod, speaks of static pods.
func (f file) isDeclaredNear(start, end int) bool {
	switch {
	case !f.mentionsStatic:
		return false
	case f.namedStatic:
		return true
	}
	before := f.Bytes[max(0, start-nearby):start]
	own := f.Bytes[start:min(end, start+nearby)]
	return speaksOfStaticPods(before) || k8s.MentionsKubeletDirectory(own) || onHostNetwork().Match(f.Bytes[start:end])
}
