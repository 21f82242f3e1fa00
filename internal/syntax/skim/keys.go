package skim

import (
	"bytes"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/spell"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// keySigns returns the signs in a key, and in the text after its colon.
func keySigns(key, value []byte) Signs {
	switch string(key) {
	case "name", "value", "image": // the most common keys
		return 0
	case "containers":
		return Containers
	case "hostNetwork":
		return Host
	case "tier":
		return signIf(string(wordAfter(value)) == k8s.ControlPlaneTier, Host)
	case "machine": // Talos's
		return Payload | Platform
	case "isBase64", k8s.KubesprayPatches:
		return Payload
	case "kubelet-arg", "kubelet-arg+", "kube_network_plugin":
		return Platform
	case "apiVersion":
		version := wordAfter(value)
		if bytes.Contains(version, []byte("toolkit.fluxcd.io")) || bytes.Contains(version, []byte("extensions.fluxcd.io")) || bytes.HasPrefix(version, []byte("argoproj.io")) {
			return Applier
		}
		return signIf(bytes.HasPrefix(version, []byte("kops")) || bytes.HasPrefix(version, []byte("kubeadm")) || string(version) == "v1alpha1", Platform)
	case "encoding":
		return encodingSigns(value)
	case "path", "dest":
		return pointerSigns(wordAfter(value)) | patchFileSigns(wordAfter(value)) | signIf(string(key) == "dest", Installer)
	case "hosts", "local", "salt": // the last is a URL's scheme
		return Installer
	case "substitute": // Flux's variables may name a class
		return Variables
	case "directory":
		return Directory
	case "data":
		return dataURLSigns(value)
	}
	if len(key) == len("kind") && bytes.EqualFold(key, []byte("kind")) {
		return kindSigns(value)
	}
	return nearMissSigns(key)
}

// namesClass reports whether the key before a colon may have a class's name as its
// value, or beside it.
func namesClass(data []byte, key text.Span, colon int) bool {
	name := data[key.Start:key.End]
	value := data[colon+1:]
	if string(name) == "name" {
		name = wordAfter(value)
		value = nil
	}
	if string(name) == "priorityClass" {
		return bytes.HasPrefix(wordAfter(value), []byte("sys"))
	}
	if len(name) < len(k8s.ClassKey) || (!k8s.NamesClass(string(name)) && !k8s.NamesClasses(string(name))) {
		return false
	}
	// Most charts offer the key with no name, or in a comment.
	before := data[max(0, key.Start-longestKey):key.Start]
	lineStart := bytes.LastIndexByte(before, '\n')
	inComment := lineStart >= 0 && bytes.HasPrefix(bytes.TrimLeft(before[lineStart+1:], " "), []byte("#"))
	value = bytes.TrimLeft(value, " ")
	isEmpty := slices.ContainsFunc([]string{`""`, "''", "{{", `"{{`}, func(start string) bool { return bytes.HasPrefix(value, []byte(start)) })
	return !inComment && !isEmpty
}

func pointerSigns(pointer []byte) Signs {
	if bytes.HasPrefix(pointer, []byte("/machine/pods")) {
		return Payload
	}
	slash := bytes.LastIndexByte(pointer, '/')
	if slash < 0 || pointer[0] != '/' {
		return 0
	}
	key := pointer[slash+1:]
	_, isClassField := k8s.ClassKeys.Meant(string(key))
	if (isClassField && slash == 0) || nearMissSigns(key) != 0 || k8s.NamesClass(string(key)) {
		return Pointer
	}
	return 0
}

// encodingSigns passes over plain words that are no encoding of a payload, such as "json".
func encodingSigns(value []byte) Signs {
	word := wordAfter(value)
	isPlain := len(word) > 0 && isLetter(word[0])
	line := value[:min(len(value), longestKey)]
	line = line[:text.NextLine(line, text.SkipSpace(line, 0))]
	if isPlain && !bytes.Contains(line, []byte("64")) && !bytes.Contains(line, []byte("gz")) {
		return 0
	}
	return Payload
}

// dataURLSigns tells the scheme "data:" from the key, which a space follows.
func dataURLSigns(rest []byte) Signs {
	if len(rest) > 0 && (inWord[rest[0]] || rest[0] == ',') {
		return Payload
	}
	return 0
}

func kindSigns(value []byte) Signs {
	word := wordAfter(value)
	switch {
	case len(word) > 0 && strings.IndexByte("*&!|>#", word[0]) >= 0:
		return Workload | OpenKind
	case len(word) == 0 || !isLetter(word[0]):
		return Workload // a template may choose one
	}
	kind := strings.TrimSuffix(string(word), "List")
	if kind == k8s.YurtStaticSet || kind == k8s.TalosStaticPod {
		return Pod | Payload
	}
	return categorySigns[k8s.KindOf(kind).Category]
}

// brokenKeySigns looks at the words before the last one of data, which starts at
// start. A slip may put a space or a mark into a key, and so make two words of it.
func brokenKeySigns(data []byte, start int) Signs {
	var signs Signs
	for start > 0 && len(data)-start < longestMiss {
		mark := start - 1
		if mark > 0 && !inWord[data[mark-1]] {
			mark--
		}
		if data[mark] == '\n' || data[mark] == '\r' {
			break
		}
		if start = wordStart(data[:mark]); start == mark {
			break
		}
		signs |= nearMissSigns(data[start:])
	}
	return signs
}

// The bounds on the length of a near miss, with room for "_" between its words.
const (
	shortestMiss = len(k8s.NumberKey) - spell.Slips
	longestMiss  = 40
)

// scannedKeys are those whose near misses are looked for.
var (
	scannedKeys = slices.Concat(k8s.PodKeys.Spellings, k8s.ShutdownKeys.Spellings, []string{k8s.StaticPodPathKey})
	keyTargets  = spell.Targets(scannedKeys)
)

func nearMissSigns(key []byte) Signs {
	if len(key) < shortestMiss || len(key) > longestMiss {
		return 0
	}
	i := spell.Find(key, keyTargets)
	switch {
	case i < 0:
		return 0
	case scannedKeys[i] == k8s.NumberKey:
		return NumberKey
	case i < len(k8s.PodKeys.Spellings):
		return ClassKey
	default:
		return Kubelet
	}
}

func signIf(holds bool, sign Signs) Signs {
	if holds {
		return sign
	}
	return 0
}
