package chart

import (
	"slices"
	"strings"
	"text/template/parse"
)

// In a template's output, each of these private characters stands for text that is
// not known.
const (
	someValue = "\uE001" // one of the chart's values
	someYAML  = "\uE002" // what toYaml writes, which is never empty
	someText  = "\uE003" // anything, from nothing to many lines
)

// A piece is a part of a template's output.
type piece struct {
	text string

	// node and offset tell where text is written in a template, if it is.
	node   *parse.TextNode
	offset int
	// call is the outermost call through which it came, if it is from another template.
	call parse.Node

	// printed is the value that someValue stands for, and action is the tag that prints it.
	printed *value
	action  *parse.ActionNode
}

// isOwnText reports whether p is written in the template that is being checked.
func (p piece) isOwnText() bool { return p.node != nil && p.call == nil }

// print returns the output for v. The result must not be changed.
func (v value) print() []piece {
	switch {
	case v.output != nil:
		return v.output
	case len(v.paths) > 0 || v.truth == always:
		return []piece{{text: someValue, printed: &v}}
	default:
		return []piece{{text: someText}}
	}
}

// slice returns a part of p.
func (p piece) slice(start, end int) piece {
	p.text = p.text[start:end]
	p.offset += start
	return p
}

func join(pieces []piece) string {
	var b strings.Builder
	for _, p := range pieces {
		b.WriteString(p.text)
	}
	return b.String()
}

// indented puts spaces before each line.
func indented(pieces []piece, width int) []piece {
	margin := piece{text: strings.Repeat(" ", width)}
	result := []piece{margin}
	for _, p := range pieces {
		start := 0
		for line := range strings.Lines(p.text) {
			result = append(result, p.slice(start, start+len(line)))
			start += len(line)
			if strings.HasSuffix(line, "\n") {
				result = append(result, margin)
			}
		}
	}
	return result
}

const whiteSpace = " \t\r\n"

// trimmed takes the white space off both ends.
func trimmed(pieces []piece) []piece {
	isBlank := func(p piece) bool { return strings.Trim(p.text, whiteSpace) == "" }
	result := slices.Clone(pieces)
	for len(result) > 0 && isBlank(result[0]) {
		result = result[1:]
	}
	for len(result) > 0 && isBlank(result[len(result)-1]) {
		result = result[:len(result)-1]
	}
	if len(result) == 0 {
		return []piece{}
	}
	first := &result[0]
	*first = first.slice(len(first.text)-len(strings.TrimLeft(first.text, whiteSpace)), len(first.text))
	last := &result[len(result)-1]
	last.text = strings.TrimRight(last.text, whiteSpace)
	return result
}

// withoutBreaks returns the output as it stands between quotes, where it is one line.
func withoutBreaks(pieces []piece) []piece {
	if strings.Contains(join(pieces), "\n") {
		return []piece{{text: someText}}
	}
	return pieces
}
