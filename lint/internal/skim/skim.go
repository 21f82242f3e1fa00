// Package skim tells, without parsing, what a text may hold.
//
// Scanning bytes is many times faster than parsing them, and most
// documents have nothing to do with priority. Every answer errs towards parsing.
package skim

import (
	"bytes"
	"strings"

	"github.com/prioritylint/prioritylint/internal/spell"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// Signs is a set of things that a text seems to hold.
type Signs uint

// The signs. A kind counts at any depth, and inside strings.
const (
	Pod        Signs = 1 << iota // a Pod, or a carrier that exists for static pods
	Workload                     // a built-in workload
	Class                        // a PriorityClass or a ResourceQuota
	Policy                       // a Karmada policy
	Containers                   // the key "containers"
	Host                         // a sign of the control plane, such as hostNetwork
	ClassKey                     // a key that is, or is near, priorityClassName or preemptionPolicy
	NumberKey                    // a key that is, or is near, priority
	Mention                      // the word priority, the critical-pod annotation, or an escaped key
	Payload                      // text that may be encoded
)

// Any reports whether s has at least one of the given signs.
func (s Signs) Any(of Signs) bool { return s&of != 0 }

// kinds gives the sign of each kind of object that is checked.
var kinds = map[string]Signs{
	"Pod": Pod, "PodList": Pod, "YurtStaticSet": Pod, "KubeStaticPodConfig": Pod,
	"Deployment": Workload, "DaemonSet": Workload, "StatefulSet": Workload, "ReplicaSet": Workload, "Job": Workload,
	"CronJob": Workload, "ReplicationController": Workload, "PodTemplate": Workload, "DeploymentConfig": Workload,
	"PriorityClass": Class, "ResourceQuota": Class,
	"PropagationPolicy": Policy, "ClusterPropagationPolicy": Policy,
}

// Kind returns the sign of a kind of object, or 0 if it is of no interest.
func Kind(kind string) Signs { return kinds[kind] }

var (
	priorityKeys = []spell.Target{
		spell.NewTarget("priority"),
		spell.NewTarget("priorityClassName"), spell.NewTarget("priorityClass"),
		spell.NewTarget("preemptionPolicy"), spell.NewTarget("preemptPolicy"),
	}

	words = []struct {
		text  string
		signs Signs
	}{
		{"riorit", Mention},
		{"RIORIT", Mention},
		{"critical-pod", Mention},
		{`\u00`, Mention},
		{`\x`, Mention},
		{"!!binary", Payload},
		{"static-pods", Payload},
		{"base64 -", Payload},
	}
)

// Scan returns the signs in data.
func Scan(data []byte) (signs Signs) {
	for _, word := range words {
		if bytes.Contains(data, []byte(word.text)) {
			signs |= word.signs
		}
	}
	for at := 0; ; at++ {
		i := bytes.IndexByte(data[at:], ':')
		if i < 0 {
			return signs
		}
		at += i
		key := keyBefore(data[:at])
		signs |= keySigns(data[key.Start:key.End], data[at+1:])
		// A slip may put a space or a mark into a key, and so make two words of it.
		for start := key.Start; start > 0 && key.End-start < longestMiss; {
			mark := start - 1
			if mark > 0 && !inWord[data[mark-1]] {
				mark--
			}
			if start = wordStart(data[:mark]); start == mark || data[mark] == '\n' || data[mark] == '\r' {
				break
			}
			signs |= nearMiss(data[start:key.End])
		}
	}
}

var inWord = func() (table [256]bool) {
	for c := range table {
		table[c] = !text.Space(byte(c)) && !strings.ContainsRune(`"'\{}[],:`, rune(c))
	}
	return table
}()

// keyBefore returns the word at the end of data, past any closing quote.
func keyBefore(data []byte) text.Span {
	end := len(data)
	for end > 0 && (text.Space(data[end-1]) || data[end-1] == '"' || data[end-1] == '\'' || data[end-1] == '\\') {
		end--
	}
	return text.Span{Start: wordStart(data[:end]), End: end}
}

// wordStart returns the offset of the word that data ends in.
func wordStart(data []byte) int {
	start := len(data)
	for start > 0 && inWord[data[start-1]] {
		start--
	}
	switch word := data[start:]; {
	case start == 0 || data[start-1] != '\\' || len(word) == 0:
		return start + text.AfterBOM(word)
	case len(word) > len("uFEFF") && bytes.EqualFold(word[:len("uFEFF")], []byte("uFEFF")):
		return start + len("uFEFF")
	case word[0] == 'n' || word[0] == 't':
		return start + 1 // past an escaped line break or tab
	default:
		return start
	}
}

// wordAfter returns the first word of a value, and whether only quotes and white
// space lead up to it.
func wordAfter(data []byte) (word []byte, direct bool) {
	start := 0
	for start < len(data) && (text.Space(data[start]) || data[start] == '"' || data[start] == '\'' || data[start] == '\\') {
		start++
	}
	end := start
	for end < len(data) && inWord[data[end]] {
		end++
	}
	return data[start:end], end > start && ('A' <= data[start] && data[start] <= 'Z' || 'a' <= data[start] && data[start] <= 'z')
}

func keySigns(key, value []byte) Signs {
	switch string(key) {
	case "name", "value", "image": // the most common keys
		return 0
	case "containers":
		return Containers
	case "hostNetwork", "tier":
		return Host
	case "pods", "encoding", "isBase64":
		return Payload
	case "data":
		if len(value) > 0 && inWord[value[0]] || bytes.HasPrefix(value, []byte(",")) {
			return Payload
		}
		return 0
	}
	if len(key) != len("kind") || !bytes.EqualFold(key, []byte("kind")) {
		return nearMiss(key)
	}
	word, direct := wordAfter(value)
	if !direct { // templated, aliased or tagged
		return Workload | Mention
	}
	return kinds[string(word)] | kinds[strings.TrimSuffix(string(word), "List")]
}

// longestMiss bounds the length of a near miss, with room for "_" between its words.
const longestMiss = 40

func nearMiss(key []byte) Signs {
	if len(key) < len("priority")-spell.Slips || len(key) > longestMiss {
		return 0
	}
	switch spell.Find(key, priorityKeys) {
	case -1:
		return 0
	case 0:
		return NumberKey
	default:
		return ClassKey
	}
}
