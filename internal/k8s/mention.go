package k8s

import (
	"bytes"
	"iter"
	"strings"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// MentionStems are what any name of a priority field has in it, in any language's spelling.
var MentionStems = []string{"riority", "RIORITY"}

// Mentions yields the offset of each of the [MentionStems] in data, a stem at a time.
func Mentions(data []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, stem := range MentionStems {
			for at := range text.Occurrences(data, stem) {
				if !yield(at) {
					return
				}
			}
		}
	}
}

// MentionsPriority reports whether any text speaks of priority.
func MentionsPriority(data []byte) bool {
	for range Mentions(data) {
		return true
	}
	return false
}

// CriticalStem ends the name of each system class.
const CriticalStem = "-critical"

// PriorityWrites yields the offsets at which a text of any language may write a pod's priority. Those
// are the names of the system classes, and the words that are used as one of its priority keys.
//
// It is narrower than [Mentions], since scripts speak of many other priorities: an admission plug-in,
// a feature gate, keepalived's.
func PriorityWrites(data []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, stem := range []string{MentionStems[0], CriticalStem, PolicyKey[1:]} {
			for at := range text.Occurrences(data, stem) {
				start, end := wordAround(data, at)
				if writesPriority(data[:start], string(data[start:end]), data[end:]) && !yield(start) {
					return
				}
			}
		}
	}
}

// WritesPriority reports whether a text has any of the [PriorityWrites].
func WritesPriority(data []byte) bool {
	for range PriorityWrites(data) {
		return true
	}
	return false
}

// WritesNumber reports whether one of the [PriorityWrites] in a text is the key of the number.
func WritesNumber(data []byte) bool {
	for at := range PriorityWrites(data) {
		if _, end := wordAround(data, at); string(data[at:end]) == NumberKey {
			return true
		}
	}
	return false
}

// wordAround returns the bounds of the word at an offset, or of as much of it as could be a key.
func wordAround(data []byte, at int) (start, end int) {
	const reach = 32
	inWord := func(c byte) bool { return c == '-' || c == '_' || ('a' <= c|0x20 && c|0x20 <= 'z') }
	for start = at; start > max(0, at-reach) && inWord(data[start-1]); {
		start--
	}
	if start > 0 && start < at && data[start-1] == '\\' && (data[start] == 'n' || data[start] == 't') {
		start++ // past an escaped line break or tab
	}
	for end = at; end < min(len(data), at+reach) && inWord(data[end]); {
		end++
	}
	return start, end
}

func writesPriority(before []byte, word string, after []byte) bool {
	if bytes.HasSuffix(bytes.TrimRight(before, `:= "',`), []byte("static-class")) {
		return false // that is this program's own setting
	}
	for _, telling := range []string{ClassKey[1:], PolicyKey[1:], "node" + CriticalStem, "cluster" + CriticalStem} {
		if strings.Contains(word, telling) {
			return true
		}
	}
	// Any other word has to be used as a key: it is given a value, or it is a step of a path into an object.
	unquoted := bytes.TrimLeft(after, `"'\`)
	hasColon := bytes.HasPrefix(unquoted, []byte(":"))
	if strings.EqualFold(word, NumberKey) {
		// Routes, packages and firewalls have one too, so it has to stand as in a pod's YAML, or next to "spec".
		const near = 12
		lead := bytes.TrimRight(before, ` "'`)
		isBeside := bytes.HasSuffix(lead, []byte("-")) || bytes.HasSuffix(lead, []byte(","))
		return (hasColon && !isBeside) || bytes.Contains(bytes.ToLower(before[max(0, len(before)-near):]), []byte("spec"))
	}
	isAssigned := hasColon || bytes.HasPrefix(bytes.TrimLeft(unquoted, " "), []byte("="))
	isSelected := len(before) > 0 && strings.IndexByte(`./"'`, before[len(before)-1]) >= 0 && !bytes.HasPrefix(after, []byte("."))
	key, isKey := PodKeys.Meant(word)
	return isKey && key != NumberKey && (isAssigned || isSelected)
}
