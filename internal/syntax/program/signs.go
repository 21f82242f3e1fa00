package program

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// MayHoldPod reports whether the source at a slash-separated path is worth reading.
// For most files it takes one quick pass.
func MayHoldPod(data []byte, name string) bool {
	if languageOf(name) == golang {
		return MayHoldStruct(data) // other files may show that its pod is static
	}
	switch podSign(data) {
	case podKind:
		return true
	case podValue:
		return pathSpeaksOfStaticPods(name) || SpeaksOfStaticPods(data) || mayRunOnHost(data)
	default:
		// It may be user data, in which a pod is encoded.
		return languageOf(name).declarative && k8s.MentionsKubeletDirectory(data)
	}
}

// classField is Go's name for the class.
const classField = "PriorityClassName"

// setsClassAt reports whether a text gives the field that starts at an offset a value of its own. Most
// operators copy it from their custom resource, or give it to a pod template.
func setsClassAt(data []byte, at int) bool {
	if !bytes.HasPrefix(data[at:], []byte(classField)) {
		return false
	}
	value := bytes.TrimSpace(data[at+len(classField) : text.LineEnd(data, at)])
	isSet := bytes.HasPrefix(value, []byte(":")) || bytes.HasPrefix(value, []byte("= "))
	return isSet && !text.Has(value, "."+classField) && !text.Has(data[text.LineStart(data, at):at], "emplate.")
}

// MayHoldStruct reports whether Go source may build a pod, or set the class of one.
func MayHoldStruct(data []byte) bool {
	sign := podSign(data)
	return sign >= podValue || (sign == podType && putsOnHost(data))
}

// MayHandlePod reports whether some Go source has anything to do with a pod that may be static. It
// spares the interpretation of most declarations in a file for which [MayBuildStaticPod] holds.
func MayHandlePod(source []byte) bool {
	for at := range text.Occurrences(source, k8s.Pod) {
		// A spec that is written in place is a part of what is around it, which is mostly a template.
		if isTypeAt(source, at) && !bytes.HasPrefix(bytes.TrimSpace(source[text.LineStart(source, at):at]), []byte("Spec:")) {
			return true
		}
	}
	mayWriteOne := text.Has(source, `"manifests"`) || (text.Has(source, "anifest") && text.Has(source, "Write"))
	return mayWriteOne || setsSpec(source) || SpeaksOfStaticPods(source)
}

var directoryWords = text.NewWords("manifests", "kubelet.d")

// MayBuildStaticPod reports whether the Go source at a slash-separated path has a sign of a static pod.
func MayBuildStaticPod(data []byte, name string) bool {
	if directoryWords.AnyIn(data) && (k8s.MentionsKubeletDirectory(data) || text.Has(data, `"manifests"`)) {
		return true
	}
	hasPod := MayHoldStruct(data) || setsSpec(data)
	return hasPod && (putsOnHost(data) || pathSpeaksOfStaticPods(name) || SpeaksOfStaticPods(data))
}

// setsSpec reports whether Go source may assign to the class or the network of a spec.
func setsSpec(data []byte) bool {
	return maySet(data, "Spec."+classField) || maySet(data, "Spec.HostNetwork")
}

// putsOnHost is [mayRunOnHost] for Go, in which most controllers only read the field.
func putsOnHost(data []byte) bool { return maySet(data, "ostNetwork") || mayBeInControlPlane(data) }

// maySet reports whether Go source gives a value to a field, or to a key in a string, that ends in a word.
func maySet(data []byte, word string) bool {
	for at := range text.Occurrences(data, word) {
		rest := bytes.TrimLeft(data[at+len(word):text.LineEnd(data, at)], " \t\"'\\]")
		isAssigned := bytes.HasPrefix(rest, []byte("=")) && !bytes.HasPrefix(rest, []byte("=="))
		isAssignedWithOthers := bytes.HasPrefix(rest, []byte(",")) && text.Has(rest, " = ")
		if bytes.HasPrefix(rest, []byte(":")) || isAssigned || isAssignedWithOthers {
			return true
		}
	}
	return false
}

// A Talk is where a file speaks of static pods.
type Talk struct {
	InPath   bool // or in the name of its package
	Anywhere bool
}

// TalkOf returns that of the Go source at a slash-separated path.
func TalkOf(name, packageName string, data []byte) Talk {
	inPath := pathSpeaksOfStaticPods(name) || SpeaksOfStaticPods([]byte(packageName))
	return Talk{InPath: inPath, Anywhere: inPath || SpeaksOfStaticPods(data)}
}

// A sign is what source shows of a pod. Each says more than the one before.
type sign int

const (
	noPod    sign = iota
	podType       // it names the type, or that of its spec
	podValue      // it builds a value of that type, or sets its class
	podKind       // it gives something the kind Pod
)

// podSign returns the strongest sign in data.
func podSign(data []byte) (strongest sign) {
	for at := range text.Offsets(data, 'P') {
		isPod := bytes.HasPrefix(data[at:], []byte(k8s.Pod))
		if isPod {
			if _, isKind := skim.PodKindAt(data, at); isKind {
				return podKind
			}
		}
		switch {
		case setsClassAt(data, at), isPod && isConstructorAt(data, at):
			strongest = podValue
		case isPod && isTypeAt(data, at):
			strongest = max(strongest, podType)
		}
	}
	return strongest
}

// isTypeAt reports whether the word Pod at an offset is Go's type for a pod or its spec. An
// empty value that is only asked for its name does not count.
func isTypeAt(data []byte, at int) bool {
	rest := bytes.TrimPrefix(data[at+len(k8s.Pod):], []byte("Spec"))
	isWholeWord := len(rest) == 0 || !unicode.IsLetter(rune(rest[0]))
	return isWholeWord && bytes.HasSuffix(data[:at], []byte(".")) && !bytes.HasPrefix(rest, []byte("{}."))
}

// isConstructorAt reports whether the word Pod at an offset starts a value of that type,
// as in Go, in Rust, and in the clients that call it V1Pod.
func isConstructorAt(data []byte, at int) bool {
	before := data[:at]
	after := data[at+len(k8s.Pod):]
	switch {
	case bytes.HasPrefix(after, []byte("{")):
		return isTypeAt(data, at)
	case bytes.HasPrefix(after, []byte(" {")):
		return bytes.HasSuffix(before, []byte(" ")) && !bytes.HasSuffix(before, []byte("-> "))
	default:
		return bytes.HasPrefix(after, []byte("(")) && bytes.HasSuffix(before, []byte("V1"))
	}
}

// mayRunOnHost reports whether data has a field without which no pod is inferred to be static.
func mayRunOnHost(data []byte) bool {
	return text.Has(data, "ostNetwork") || text.Has(data, "ost_network") || mayBeInControlPlane(data)
}

func mayBeInControlPlane(data []byte) bool {
	return text.Has(data, k8s.ControlPlaneTier) && text.Has(data, "tier")
}

func containsAny(data []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return text.Has(data, word) })
}

// staticPhrases each speak of static pods. They are spelled as [lowerLetter] leaves them.
var staticPhrases = []string{
	"staticpod", "staticmanifest", "manifestsstatic", "kubeletmanifest", "podmanifestpath", "podmanifestsdir", "podmanifestdir",
}

// phraseWords has a part of each phrase, and of each kubelet directory.
var phraseWords = text.NewWords("tatic", "TATIC", "anifest", "ANIFEST", "kubelet.d")

// SpeaksOfStaticPods reports whether data names static pods, in any spelling, or a kubelet directory.
func SpeaksOfStaticPods(data []byte) bool {
	const reach = 48 // more than any phrase or directory, with what may stand between its words
	for at := range phraseWords.In(data) {
		around := data[max(0, at-reach):min(len(data), at+reach)]
		if containsAny(bytes.Map(lowerLetter, around), staticPhrases...) || k8s.MentionsKubeletDirectory(around) {
			return true
		}
	}
	return false
}

// lowerLetter drops what may stand between the words of a name, and lowers the case of the rest.
func lowerLetter(r rune) rune {
	switch {
	case r == ' ' || r == '_' || r == '-' || r == '.' || r == '/':
		return -1
	case 'A' <= r && r <= 'Z':
		return r - 'A' + 'a'
	default:
		return r
	}
}

// pathSpeaksOfStaticPods looks at the names of a file and of its directory. Those above
// say more of where a repository was put.
func pathSpeaksOfStaticPods(name string) bool {
	return SpeaksOfStaticPods([]byte(path.Base(path.Dir(name)) + "/" + path.Base(name)))
}

// tieWords are the keys, in any language's spelling, for which a pod needs an API server
// or which show that it is sent to one.
const tieWords = `service_?account(_?name)?|node_?name|generate_?name|owner_?references|image_?pull_?secrets|resource_?claims|` +
	`config_?map|(config_?map|secret)_?(key_?)?ref|secret_?name|persistent_?volume_?claim`

// appliesThroughAPI reports whether source hands manifests to an API server.
func appliesThroughAPI(data []byte) bool {
	return containsAny(data,
		"kubectl apply", "kubectl create", "oc apply", "oc create", `"apply"`, `'apply'`,
		"kubectl_manifest", "kubernetes_manifest", "create_namespaced_pod", "createNamespacedPod", "create_from_",
	)
}

// IsTest reports whether a file of program source is, by its name, one of the program's tests.
func IsTest(name string) bool {
	base := path.Base(name)
	stem := strings.TrimSuffix(base, path.Ext(base))
	for _, ending := range []string{"_test", "_tests", "_spec", ".test", ".spec", ".tftest", "Test", "Tests"} {
		// A Go file may well be named after a pod spec.
		if strings.HasSuffix(stem, ending) && (ending != "_spec" || languageOf(name) == another) {
			return true
		}
	}
	return languageOf(name) == python && (strings.HasPrefix(stem, "test_") || stem == "conftest" || stem == "tests")
}

// importsTests reports whether source is a test by the library that it uses.
func importsTests(data []byte, l *language) bool {
	switch l {
	case golang:
		return containsAny(data, "\t\"testing\"", "import \"testing\"", "\"github.com/onsi/ginkgo", "\"github.com/onsi/gomega")
	case python:
		return containsAny(data, "import pytest", "import unittest", "from unittest ")
	default:
		return false
	}
}

// ImportsTests reports whether Go source is a test by the library that it uses.
func ImportsTests(data []byte) bool { return importsTests(data, golang) }

var tieField = pattern.Lazy(`(?i)^(deprecated)?(` + tieWords + `)$`)

// IsTie reports whether a field of that name, if it is set, ties a pod to the API server.
func IsTie(field string) bool { return tieField().MatchString(field) }
