package skim

import (
	"bytes"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// isBulkKey reports whether a key is one of those whose values make up most of a
// pod, and say nothing about its priority.
func isBulkKey(key string) bool {
	switch key {
	case "args", "command", "env", "ports", "resources", "volumeMounts", "volumes", "lifecycle",
		"livenessProbe", "readinessProbe", "startupProbe", "affinity", "tolerations", "selector", "labels",
		"nodeSelector", "topologySpreadConstraints", "managedFields", "conditions", "containerStatuses", "initContainerStatuses":
		return true
	default:
		return false
	}
}

// MaySkip reports whether the value of a key may have been left unparsed, in whole or in part.
func (s Shortcuts) MaySkip(key string) bool {
	return isBulkKey(key) && !s.mentionedIn([]byte(key))
}

// A bulkField is a field with a bulk key, whose value is a collection.
type bulkField struct {
	key    []byte
	column int
	value  text.Span
	// start is that of the key's line, or of the value if the key is the first of its
	// mapping. Without that key there might be no mapping.
	start int
	// isInline is set for one whose value is on the line of its key. That is always parsed.
	isInline bool
}

var templateTags = [][]byte{[]byte("{{"), []byte("{%"), []byte("{#"), []byte("%{"), []byte("<%")}

// mayHaveTags reports whether data may have a template's tag that does more than stand for a value.
func mayHaveTags(data []byte) bool {
	return slices.ContainsFunc(templateTags, func(tag []byte) bool { return bytes.Contains(data, tag) })
}

// Bulk returns the parts of a document that no rule is about. Without them their fields
// are absent or empty. It returns nothing unless the document is JSON or surely valid YAML,
// and is no template.
//
// A document that may hold a static pod keeps what tells whether it does. A Pod that is an
// item of a dump is none.
func (s Shortcuts) Bulk(data []byte, found Found, isItem bool) []text.Span {
	if !s.on || !s.SkipsBulk || mayHaveTags(data) {
		return nil
	}
	fields := bulkFields(data)
	if len(fields) == 0 {
		return nil
	}
	mayBeStatic := found.Any(Payload) || (found.Any(Pod|OpenKind) && !isItem)
	if mayBeStatic && slices.ContainsFunc(k8s.IdleWords, func(word string) bool { return text.Has(data, word) }) {
		return nil // its commands tell whether it is static
	}
	unneeded := make([]text.Span, 0, len(fields))
	kept := map[string]bool{} // a later field with such a key may override that one, and so stays as null
	for _, field := range fields {
		if field.isInline {
			kept[string(field.key)] = true
			continue
		}
		span := text.Span{Start: field.start, End: field.value.End}
		if kept[string(field.key)] {
			span = field.value
		}
		if mayBeStatic && string(field.key) == "volumes" {
			span.Start = field.value.Start + tellingVolumes(data[field.value.Start:field.value.End])
			kept[string(field.key)] = true
		}
		lines := data[span.Start:span.End]
		// These tell whether it needs an API server, and what harm can come to it.
		isEvidence := mayBeStatic && (string(field.key) == "resources" || text.Has(lines, "Ref"))
		isWanted := s.mentionedIn(field.key) || s.mentionedIn(lines)
		if isEvidence || isWanted || found.hasSignIn(span) {
			kept[string(field.key)] = true
		} else if !span.Empty() {
			unneeded = append(unneeded, span)
		}
	}
	return unneeded
}

// tellingVolumes returns how much of a list of volumes tells whether its pod is static. Unless one may
// need an API server, that is up to the end of the first hostPath.
func tellingVolumes(list []byte) int {
	has := func(word string) bool { return text.Has(list, word) }
	dash := text.Indent(list)
	if !bytes.HasPrefix(list[dash:], []byte("- ")) || slices.ContainsFunc(k8s.APIVolumes, has) || has("projected") || has("|") || has(">") {
		return len(list)
	}
	isSeen := false
	for span, line := range text.Lines(list, 0) {
		if isSeen && bytes.HasPrefix(line, list[:dash+len("- ")]) {
			return span.Start
		}
		if rest, isInItem := bytes.CutPrefix(line, list[:dash]); isInItem {
			isSeen = isSeen || string(rest) == "- hostPath:" || string(rest) == "  hostPath:"
		}
	}
	return len(list)
}

func bulkFields(data []byte) []bulkField {
	if fields, isJSON := jsonBulk(data); isJSON {
		return fields
	}
	var o outline
	if !o.read(data) {
		return nil
	}
	return o.bulk
}

// enterBulk takes in the field on this line, if its key is of that sort.
func (o *outline) enterBulk(key []byte, column int) {
	if isQuote(key[0]) {
		key = key[1 : len(key)-1]
	}
	if o.inBulk || !isBulkKey(string(key)) {
		return
	}
	if !o.needsValue {
		o.bulk = append(o.bulk, bulkField{key: key, isInline: true})
		return
	}
	field := bulkField{key: key, column: column, value: text.Span{Start: o.nextLine}, start: o.thisLine}
	if o.justOpened {
		field.start = o.nextLine
	}
	o.bulk = append(o.bulk, field)
	o.inBulk = true
}

// leaveBulk ends the bulk field at this line, if the line adds to a block outside it.
func (o *outline) leaveBulk(b block) {
	if !o.inBulk {
		return
	}
	field := &o.bulk[len(o.bulk)-1]
	if !b.nestsIn(block{column: field.column}) {
		field.value.End = o.thisLine
		o.inBulk = false
	}
}
