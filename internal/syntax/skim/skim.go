// Package skim tells, without parsing, what a text may hold.
//
// Scanning bytes is many times faster than parsing them, and most
// documents have nothing to do with priority. Every answer errs towards parsing.
// The keys and kinds that are looked for are those of package k8s and of the rules.
package skim

import (
	"bytes"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// Signs is a set of things that a text seems to hold.
type Signs uint32

// The signs. A kind counts at any depth, and inside strings.
const (
	Pod         Signs = 1 << iota // a Pod, or a carrier that exists for static pods
	Workload                      // a built-in workload
	Class                         // a PriorityClass or a ResourceQuota
	Policy                        // a Karmada policy
	Containers                    // the key "containers"
	Host                          // a sign of the control plane, such as hostNetwork
	ClassKey                      // a key that is, or is near, a pod's class or preemption policy
	NumberKey                     // a key that is, or is near, a pod's number
	Mention                       // the word priority
	Disguise                      // an escape that may hide a key
	OpenKind                      // a kind that is written as an alias or with a tag
	Kubelet                       // a kubelet's settings, or a key or a flag that is near one for its shutdown
	ClassName                     // a key that names a class wherever it is written
	Pointer                       // the path of a JSON patch that ends in a priority field, or near one
	Payload                       // a carrier, whose pod may be encoded or may be one of kubeadm's patches
	Installer                     // a key or an argument by which Ansible, Butane or Salt put a file on a node
	Directory                     // the key by which kubeadm is told where its patches are
	Variables                     // the key of the variables that Flux fills in
	Applier                       // the group of a Flux Kustomization, a HelmRelease or an Argo CD Application
	Platform                      // a document of a platform that has its own defaults for a kubelet
	SystemClass                   // the end of the name of a system class
	KubeletPath                   // the path of a kubelet directory
	RuleKey                       // a key that some rule has asked for
	Ignore                        // a comment or an annotation that silences a rule
)

// OfOthers are the signs of what bears only on other files.
const OfOthers = Installer | Directory | Platform | Applier | Variables

// Any reports whether s has at least one of the given signs.
func (s Signs) Any(of Signs) bool { return s&of != 0 }

var categorySigns = [...]Signs{
	k8s.Pods:      Pod,
	k8s.Workloads: Workload,
	k8s.Classes:   Class,
	k8s.Quotas:    Class,
	k8s.Policies:  Policy,
	k8s.Kubelets:  Kubelet,
}

// words are the signs that need not be keys.
var words = []struct {
	text string
	sign Signs
}{
	{k8s.MentionStems[0], Mention},
	{k8s.MentionStems[1], Mention},
	{"hutdown", Kubelet},
	{"HUTDOWN", Kubelet},
	{k8s.DelayKey, Kubelet},
	{"!!binary", Payload},
	{"static-pods", Payload},
	{"base64 -", Payload},
	{k8s.CriticalStem, SystemClass},
	{"manifests", KubeletPath},
	{"kubelet.d", KubeletPath},
	{patchesDirectory, Payload},
}

const patchesDirectory = "patches/"

var wordFinder = func() *text.Words {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.text
	}
	return text.NewWords(texts...)
}()

// Scan returns the signs in data.
func Scan(data []byte) Signs {
	var found Found
	found.scan(data)
	return found.Signs
}

// Found is what came of scanning a text.
type Found struct {
	Signs
	locates bool
	offsets []int // of each sign, if it locates them
}

// hasSignIn reports whether there is one in a span.
func (s *Found) hasSignIn(span text.Span) bool {
	first, _ := slices.BinarySearch(s.offsets, span.Start)
	return first < len(s.offsets) && s.offsets[first] < span.End
}

func (s *Found) add(signs Signs, offset int) {
	if signs == 0 {
		return
	}
	s.Signs |= signs
	if s.locates && signs.Any(^OfOthers) {
		s.offsets = append(s.offsets, offset)
	}
}

func (s *Found) scan(data []byte) {
	for offset, word := range wordFinder.In(data) {
		const reach = 32
		end := offset + len(words[word].text)
		isSign := true
		switch sign := words[word].sign; {
		case words[word].text == patchesDirectory:
			isSign = patchFileSigns(nameAt(data[end:])) != 0
		case sign == KubeletPath:
			isSign = k8s.MentionsKubeletDirectory(data[max(0, offset-reach):end])
		case sign == Kubelet:
			isSign = isShutdownSetting(data[max(0, offset-reach):end], data[end:min(len(data), end+reach)])
		}
		s.add(signIf(isSign, words[word].sign), offset)
	}
	for backslash := range text.Offsets(data, '\\') {
		if escape := data[backslash+1:]; bytes.HasPrefix(escape, []byte("u00")) || bytes.HasPrefix(escape, []byte("x")) {
			s.add(Disguise, backslash)
		}
	}
	for equals := range text.Offsets(data, '=') {
		s.add(signIf(bytes.HasSuffix(data[:equals], []byte("dest")), Installer), equals)
	}
	for colon := range text.Offsets(data, ':') {
		s.key(data, colon)
	}
	if s.Any(ClassKey|NumberKey) && !s.Any(Pod|Workload|Payload) {
		s.patchFiles(data)
	}
}

// patchFiles takes in the paths of kubeadm's patches, wherever they stand. Such a patch
// has no kind that would tell of it.
func (s *Found) patchFiles(data []byte) {
	for slash := range text.Offsets(data, '/') {
		rest := data[slash+1:]
		s.add(patchFileSigns(nameAt(rest))|signIf(bytes.HasPrefix(rest, []byte(patchesDirectory)), Payload), slash)
	}
}

// nameAt returns the name of the file that data starts with, or nothing if that is long.
func nameAt(data []byte) []byte {
	data = data[:min(len(data), longestKey)]
	return data[:max(0, bytes.IndexAny(data, "/ \t\r\n\"'\\:<"))]
}

func patchFileSigns(file []byte) Signs {
	if _, isPatch := k8s.ParsePatchName(string(file)); isPatch {
		return Payload
	}
	return 0
}

// key takes in the key before a colon.
func (s *Found) key(data []byte, colon int) {
	key := keyBefore(data[:colon])
	signs := keySigns(data[key.Start:key.End], data[colon+1:])
	if s.Any(Mention) && namesClass(data, key, colon) {
		signs |= ClassName
	}
	if isIndented := bytes.HasSuffix(data[:key.Start], []byte("   ")); !isIndented {
		signs |= brokenKeySigns(data[:key.End], key.Start)
	}
	s.add(signs, colon)
}

// isShutdownSetting tells a period in any spelling, a gate or logind's key from other talk of a shutdown. It gets
// the text up to the end of the word, and some of what follows.
func isShutdownSetting(upTo, after []byte) bool {
	isPeriod := bytes.HasPrefix(bytes.ToLower(bytes.TrimLeft(after, "-_")), []byte("grace"))
	return isPeriod || bytes.HasSuffix(upTo, []byte(k8s.ShutdownGate)) || bytes.HasSuffix(upTo, []byte(k8s.DelayKey))
}
