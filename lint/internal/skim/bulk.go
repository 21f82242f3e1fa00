package skim

import (
	"bytes"
	"slices"

	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// Bulk returns the lines of a document that say nothing about priority: the
// arguments, variables, probes and the like that make up most of a pod. The
// document means the same without them, but for those keys being null. It returns
// nothing unless the document is [WellFormed] and is no template.
func Bulk(data []byte, signs Signs) []text.Span {
	for _, tag := range []string{"{{", "{%", "{#", "%{", "<%"} {
		if bytes.Contains(data, []byte(tag)) {
			return nil
		}
	}
	var o outline
	if !o.read(data) {
		return nil
	}
	return slices.DeleteFunc(o.bulk, func(s text.Span) bool {
		// A Pod's volumes and references tell whether it is static.
		telling := bytes.Contains(data[s.Start:s.End], []byte("Ref")) || bytes.HasPrefix(bytes.TrimLeft(data[text.LineStart(data, s.Start-1):], " -"), []byte("volumes:"))
		return s.Start == s.End || telling && signs.Any(Pod|Payload) || Scan(data[s.Start:s.End]) != 0
	})
}

func (o *outline) enterBulk(key []byte, column int) {
	switch string(key) {
	case "args", "command", "env", "ports", "resources", "volumeMounts", "volumes", "lifecycle",
		"livenessProbe", "readinessProbe", "startupProbe", "affinity", "tolerations", "selector",
		"managedFields", "conditions", "containerStatuses":
		if !o.inBulk {
			o.bulk, o.inBulk, o.bulkColumn = append(o.bulk, text.Span{Start: o.next}), true, column
		}
	}
}

// leaveBulk ends the bulk at this line, if the line adds to a block outside it.
func (o *outline) leaveBulk(b block) {
	if o.inBulk && (b.column < o.bulkColumn || b.column == o.bulkColumn && !b.list) {
		o.bulk[len(o.bulk)-1].End, o.inBulk = o.at, false
	}
}
