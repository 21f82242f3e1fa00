package check

import (
	"bytes"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

const (
	ignoreAnnotation = "prioritylint/ignore"
	ignoreWord       = "prioritylint:ignore"
)

// ignoreComment also matches the comments of Jinja, ERB, Go and its templates. Its
// groups are the word and the rules.
var ignoreComment = pattern.Lazy(`(?:(?:^|[^"'])(?:#|//)|/\*)[ \t]*(` + ignoreWord + `)\b(?:[ \t]+(\w[\w-]*(?:[ \t]*,[ \t]*\w[\w-]*)*))?`)

// An ignore silences one rule.
type ignore struct {
	at   text.Range
	rule string
}

// identity is the same for an ignore in every rendering and layer that shows it.
func (i ignore) identity() identity { return identity{i.rule, i.at.Address()} }

// parseIgnores reads a list of rules.
func parseIgnores(at text.Range, rules string) []ignore {
	var parsed []ignore
	for rule := range strings.SplitSeq(rules, ",") {
		id, _, _ := strings.Cut(strings.TrimSpace(rule), " ") // a reason may follow
		parsed = append(parsed, ignore{at, id})
	}
	return parsed
}

// A line is the start of a line in a text.
type line struct {
	text  *text.Text
	start int
}

func lineOf(r text.Range) line { return line{r.Text, text.LineStart(r.Text.Bytes, r.Start)} }

// ignores are the ignore comments of a unit, and the annotations of one object in it.
type ignores struct {
	comments    []ignore
	byLine      map[line][]ignore // a comment covers its own line and the next
	annotations []ignore
}

func ignoreComments(reading *carrier.Reading) ignores {
	found := ignores{byLine: map[line][]ignore{}}
	for _, t := range slices.Concat([]*text.Text{reading.Text}, reading.Payloads) {
		if !bytes.Contains(t.Bytes, []byte(ignoreWord)) {
			continue
		}
		for _, match := range ignoreComment().FindAllSubmatchIndex(t.Bytes, -1) {
			at := text.Range{Text: t, Span: text.Span{Start: match[2], End: match[1]}}
			rules := ignoreComment().Expand(nil, []byte("$2"), t.Bytes, match)
			comment := parseIgnores(at, string(rules))
			found.comments = append(found.comments, comment...)
			for _, covered := range []line{lineOf(at), {t, text.NextLine(t.Bytes, at.Start)}} {
				found.byLine[covered] = append(found.byLine[covered], comment...)
			}
		}
	}
	return found
}

// withAnnotations adds the annotations of an object and of its pod template.
func (ig ignores) withAnnotations(renderings []*object.Object) ignores {
	for _, o := range renderings {
		for _, metadata := range []object.Field{o.Root.Get("metadata"), o.Metadata()} {
			annotation := metadata.Get("annotations", ignoreAnnotation)
			if rules, ok := annotation.Str(); ok {
				ig.annotations = append(ig.annotations, parseIgnores(annotation.Range(), rules)...)
			}
		}
	}
	return ig
}

// matching returns the ignores that cover a finding of a rule.
func (ig ignores) matching(rule string, at text.Range) []ignore {
	candidates := slices.Clone(ig.annotations)
	for ; at.Text != nil && len(ig.comments) > 0; at = at.Outward() {
		candidates = append(candidates, ig.byLine[lineOf(at)]...)
	}
	return slices.DeleteFunc(candidates, func(i ignore) bool { return i.rule != rule })
}

// An ignoreAudit gathers the ignores of a unit, and those that silenced something.
type ignoreAudit struct {
	written, used []ignore
}
