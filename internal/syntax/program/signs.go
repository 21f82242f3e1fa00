package program

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// MayHoldPod reports whether the source at a slash-separated path is worth reading.
// For most files it takes one quick pass.
func MayHoldPod(data []byte, name string) bool {
	kind, typed := podSigns(data)
	switch {
	case kind:
		return true
	case typed:
		return pathSpeaksOfStaticPods(name) || speaksOfStaticPods(data) || (mayRunOnHost(data) && (languageOf(name) != golang || serialises(data)))
	default:
		// It may be user data, in which a pod is encoded.
		return languageOf(name).declarative && k8s.MentionsKubeletDirectory(data)
	}
}

// podSigns reports whether data gives something the kind Pod and, failing that, whether
// it builds a value of that type or sets its class.
func podSigns(data []byte) (kind, typed bool) {
	for at := range text.Offsets(data, 'P') {
		if !bytes.HasPrefix(data[at:], []byte(k8s.Pod)) {
			typed = typed || bytes.HasPrefix(data[at:], []byte(classField))
			continue
		}
		if _, kind = skim.PodKindAt(data, at); kind {
			return true, typed
		}
		typed = typed || isConstructorAt(data, at)
	}
	return false, typed
}

// isConstructorAt reports whether the word Pod at an offset starts a value of that type,
// as in Go, in Rust, and in the clients that call it V1Pod.
func isConstructorAt(data []byte, at int) bool {
	before := data[:at]
	after := data[at+len(k8s.Pod):]
	switch {
	case bytes.HasPrefix(after, []byte("{")):
		return bytes.HasSuffix(before, []byte("."))
	case bytes.HasPrefix(after, []byte(" {")):
		return bytes.HasSuffix(before, []byte(" ")) && !bytes.HasSuffix(before, []byte("-> "))
	default:
		return bytes.HasPrefix(after, []byte("(")) && bytes.HasSuffix(before, []byte("V1"))
	}
}

// mayRunOnHost reports whether data has a field without which no pod is inferred to be static.
func mayRunOnHost(data []byte) bool {
	return text.Has(data, "ostNetwork") || text.Has(data, "ost_network") || (text.Has(data, k8s.ControlPlaneTier) && text.Has(data, "tier"))
}

// serialises reports whether Go source may turn a value into a manifest.
func serialises(data []byte) bool { return text.Has(data, "Marshal") || text.Has(data, "Encode") }

func containsAny(data []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return text.Has(data, word) })
}

// staticPhrases each speak of static pods. They are spelled as [lowerLetter] leaves them.
var staticPhrases = []string{
	"staticpod", "staticmanifest", "manifestsstatic", "kubeletmanifest", "podmanifestpath", "podmanifestsdir", "podmanifestdir",
}

// speaksOfStaticPods reports whether data names static pods, in any spelling, or a kubelet directory.
func speaksOfStaticPods(data []byte) bool {
	if !containsAny(data, "tatic", "TATIC", "anifest", "ANIFEST", "kubelet.d") {
		return false // the usual case, which spares a copy
	}
	return containsAny(bytes.Map(lowerLetter, data), staticPhrases...) || k8s.MentionsKubeletDirectory(data)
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
	return speaksOfStaticPods([]byte(path.Base(path.Dir(name)) + "/" + path.Base(name)))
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
