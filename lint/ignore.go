package lint

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/carrier"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

const ignoreAnnotation = "prioritylint/ignore"

// ignoreComment also matches the comments of Jinja, ERB and Go templates.
var ignoreComment = regexp.MustCompile(`(?:(?:^|[^"'])#|/\*)[ \t]*(prioritylint:ignore)\b(?:[ \t]+(\w[\w-]*(?:[ \t]*,[ \t]*\w[\w-]*)*))?`)

// An ignore silences one rule.
type ignore struct {
	at   spot
	rule string
}

// An ignoreID is the same for an ignore in every rendering and layer that shows it.
type ignoreID struct {
	place text.Address
	rule  string
}

func (i ignore) id() ignoreID { return ignoreID{i.at.place(), i.rule} }

// A line is the start of a line in a text.
type line struct {
	text  *text.Text
	start int
}

// ignores holds the ignore comments and annotations of one unit.
type ignores struct {
	all      []ignore
	byLine   map[line][]ignore
	byObject map[*Object][]ignore // keyed by an object's first rendering
	used     map[ignoreID]bool
}

func findIgnores(reading *carrier.Reading) *ignores {
	ig := &ignores{byLine: map[line][]ignore{}, byObject: map[*Object][]ignore{}, used: map[ignoreID]bool{}}
	for _, t := range append([]*text.Text{reading.Text}, reading.Payloads...) {
		if !bytes.Contains(t.Bytes, []byte("prioritylint:ignore")) {
			continue
		}
		for _, match := range ignoreComment.FindAllSubmatchIndex(t.Bytes, -1) {
			at := spot{t, text.Span{Start: match[2], End: match[1]}}
			found := ig.add(at, string(t.Bytes[max(0, match[4]):max(0, match[5])]))
			for _, start := range []int{text.LineStart(t.Bytes, at.Start), text.NextLine(t.Bytes, at.Start)} {
				ig.byLine[line{t, start}] = append(ig.byLine[line{t, start}], found...)
			}
		}
	}
	return ig
}

func (ig *ignores) add(at spot, rules string) []ignore {
	first := len(ig.all)
	for rule := range strings.SplitSeq(rules, ",") {
		id, _, _ := strings.Cut(strings.TrimSpace(rule), " ") // a reason may follow
		ig.all = append(ig.all, ignore{at, id})
	}
	return slices.Clip(ig.all[first:])
}

// addAnnotations takes in the annotations of an object and of its pod template.
func (ig *ignores) addAnnotations(siblings []*Object) {
	for _, o := range siblings {
		for _, metadata := range []Field{o.Root.Get("metadata"), o.Metadata()} {
			f := metadata.Get("annotations", ignoreAnnotation)
			if rules, ok := f.Str(); ok {
				ig.byObject[siblings[0]] = append(ig.byObject[siblings[0]], ig.add(f.spot(), rules)...)
			}
		}
	}
}

// silences reports whether an ignore covers r, and marks each that does as used.
func (ig *ignores) silences(r *report) (silenced bool) {
	if len(ig.all) == 0 {
		return false
	}
	var candidates []ignore
	if r.object != nil {
		candidates = slices.Clone(ig.byObject[r.object.siblings[0]])
	}
	for at := r.at; at.text != nil; at = at.outward() {
		candidates = append(candidates, ig.byLine[line{at.text, text.LineStart(at.text.Bytes, at.Start)}]...)
	}
	for _, i := range candidates {
		if i.rule == r.rule {
			ig.used[i.id()], silenced = true, true
		}
	}
	return silenced
}

// above reports whether an ignore comment stands on the line above s.
func (ig *ignores) above(s spot) bool {
	for ; s.text != nil && len(ig.byLine) > 0; s = s.outward() {
		start := text.LineStart(s.text.Bytes, s.Start)
		if slices.ContainsFunc(ig.byLine[line{s.text, start}], func(i ignore) bool { return i.at.Start < start }) {
			return true
		}
	}
	return false
}

// unused reports the ignores that silenced nothing.
func (ig *ignores) unused(l *Linter) (reports []*report) {
	const rule = "unused-ignore"
	for _, i := range ig.all {
		if ig.used[i.id()] || i.rule == rule {
			continue
		}
		ig.used[i.id()] = true // so that it is reported once
		r := &report{rule: rule, at: i.at}
		ids := ruleIDs(l.options.Rules)
		_, ran := l.running[i.rule]
		nearest, near := Nearest(i.rule, ids)
		switch {
		case ran:
			r.Message = fmt.Sprintf("this ignore of %q matches no finding; remove it", i.rule)
		case slices.Contains(ids, i.rule):
			continue
		case i.rule == "":
			r.Message = "this ignore names no rule, so it silences nothing"
		case near:
			r.Message = fmt.Sprintf("this ignore names %q, which is no rule; did you mean %q?", i.rule, nearest)
		default:
			r.Message = fmt.Sprintf("this ignore names %q, which is no rule", i.rule)
		}
		reports = append(reports, r)
	}
	return reports
}
