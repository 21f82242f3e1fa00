package template

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

func names(list ...string) text.Unseen     { return text.Unseen{Names: list} }
func files(list ...string) text.Unseen     { return text.Unseen{Files: list} }
func templates(list ...string) text.Unseen { return text.Unseen{Templates: list} }

var (
	computed   = text.Unseen{Computed: true}
	mentioning = text.Unseen{MentionsPriority: true}
)

// withoutInputs leaves those to TestInputsAreWhatMayWriteLines, and the number and the source of a gap to the fixtures of the rules.
var withoutInputs = cmp.Options{cmpopts.IgnoreFields(text.Unseen{}, "Inputs", "WritesNumber"), cmpopts.IgnoreFields(text.Gap{}, "Source")}

func sum(parts ...text.Unseen) text.Unseen {
	var s summary
	for _, part := range parts {
		s.add(part)
	}
	return s.result()
}

func firstRendering(t *text.Text) *text.Text {
	renderings, _ := Parse(t).Renderings()
	return renderings[0].Text
}

func gapsOf(template string) []text.Gap {
	rendering := firstRendering(&text.Text{Bytes: []byte(template)})
	return rendering.Gaps(rendering.All())
}

func TestGapTellsWhatItUses(t *testing.T) {
	for placeholder, want := range map[string]text.Unseen{
		`{{ common() }}`:                                           names("common"),
		`{{ m.common(a) | trim }}`:                                 names("a", "common", "m"),
		`{{ $x.y }}`:                                               names("$x"),
		`{{ .Values.priorityFields }}`:                             mentioning,
		`{{ template }}`:                                           names("template"),
		`{{ template "a" . }}`:                                     templates("a"),
		`{{ tpl (include "a" $) . | quote }}`:                      sum(templates("a"), names("tpl")),
		`{{ tpl "{{ include \"a\" . }}" . }}`:                      sum(templates("a"), names("tpl")),
		`{{ include .Name . }}`:                                    computed,
		`{{ $.Files.Get "a/b" }}`:                                  files("a/b"),
		`{{ include (print $.Template.BasePath "/a.yaml") . }}`:    sum(files("a.yaml"), names("print")),
		`{{ include (printf "%s/a.yaml" $.Template.BasePath) . }}`: sum(files("a.yaml"), names("printf")),
		`{{ with include "a" . }}{{ . }}{{ end }}`:                 templates("a"),
		`{{ lookup('template', 'a.j2') }}`:                         files("a.j2"),
		`{{ lookup('file', dir + '/a') }}`:                         sum(computed, names("dir")),
		`{{ lookup('env', 'A') }}`:                                 names("lookup"),
		`{%- include "a.j2" -%}`:                                   files("a.j2"),
		`{% include ['a', 'b'] %}`:                                 files("a", "b"),
		`{% include "a/" ~ b %}`:                                   sum(computed, names("b")),
		`{% extends "a" %}`:                                        files("a"),
		`{% call m() %}{% endcall %}`:                              names("m"),
		`${templatefile("${path.module}/a", {})}`:                  sum(files("a"), names("module", "path")),
		`${file("${dir}/a")}`:                                      sum(computed, names("dir")),
		`<%= File.read('a') %>`:                                    files("a"),
		`<%= render "a" -%>`:                                       files("a"),
		`<%= "#{@a}" + b %>`:                                       names("@a", "b"),
		`${A:-$B}`:                                                 names("A", "B"),
		`$A`:                                                       names("A"),
		`__A__`:                                                    names("A"),
		`$(cat "a" b | f)`:                                         sum(files("a", "b"), names("cat", "f")),
		`$(envsubst < $A)`:                                         sum(computed, names("A", "envsubst")),
	} {
		want := []text.Gap{{Unseen: want, Offset: len("a: 1\n")}}
		if diff := cmp.Diff(want, gapsOf("a: 1\n"+placeholder+"\nb: 2\n"), cmpopts.EquateEmpty(), withoutInputs); diff != "" {
			t.Errorf("%s (-want +got):\n%s", placeholder, diff)
		}
	}
}

func TestGapHasItsColumn(t *testing.T) {
	for template, want := range map[string]int{
		"a: 1\n  {{ x }}\n":                            0,
		"a: 1\n  {{- toYaml . | nindent 4 }}\n":        4,
		"a: 1\n{{ toYaml . | indent 6 }}\n":            6,
		"a: 1\n  {{ toYaml . | indent 6 | trim }}\n":   2,
		"a: 1\n{{ toYaml . | indent $n }}\n":           0,
		"a: 1\n  {{ x | indent(4) }}\n":                2,
		"a: 1\n{{ x | indent(width=4, first=True) }}":  4,
		"a: 1\n    ${indent(4, x)}\n":                  4,
		"a: {{- toYaml . | nindent 2 }}\n":             2,
		"a: 1{{ include \"b\" . | nindent 8 }}\nb: 2":  8,
		"a:\n  {{- include \"b\" . | nindent 2 }}\nb:": 2,
		"a: {{ include \"b\" . | nindent 2 }}\n  c: 1": 2,
	} {
		if gaps := gapsOf(template); len(gaps) != 1 || gaps[0].Column != want {
			t.Errorf("%q has the gaps %+v, want one at column %d", template, gaps, want)
		}
	}
}

func TestPriorityThatIsJoinedToAPlaceholderIsAGap(t *testing.T) {
	gaps := gapsOf("a:\n  b: 1\n{{ include \"c\" . -}}\n  priority: 1\n")
	if len(gaps) != 2 || !gaps[1].MentionsPriority {
		t.Errorf("got the gaps %+v, want a second one that mentions priority", gaps)
	}
}

func TestGapIsRepeatedAfterConditionalLines(t *testing.T) {
	for template, want := range map[string]int{
		"a:\n  - b\n{{ c }}\n{{ if d }}\n  - e\n{{ end }}\nf: 1": 2,
		"a:\n  - b\n{{ if d }}\n{{ c }}\n  - e\n{{ end }}\nf: 1": 1,
		"a:\n  - b\n{{ if d }}\n{{ c }}\n{{ end }}\n  - e":       1,
		"{{ c }}\n{{ if d }}\na:\n  - e\n{{ end }}":              1,
	} {
		if gaps := gapsOf(template); len(gaps) != want {
			t.Errorf("%q has the gaps %+v, want %d", template, gaps, want)
		}
	}
}

func TestFillerKeepsWhatTheOuterPlaceholderUses(t *testing.T) {
	outer := firstRendering(&text.Text{Bytes: []byte(`a: "{{ include "b" . }}"`)})
	filler := outer.Slice(text.Span{Start: len(`a: "`), End: len(outer.Bytes) - len(`"`)})
	inner := firstRendering(filler)
	if diff := cmp.Diff([]text.Gap{{Unseen: templates("b")}}, inner.Gaps(inner.All()), cmpopts.EquateEmpty(), withoutInputs); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestUnseenSumsUpAFile(t *testing.T) {
	for data, want := range map[string]text.Unseen{
		"  priority: 1\n":                                mentioning,
		"  a: \"# b\" # priority\n# priority\n":          {},
		"  a: \"b # priority: 1\"\n":                     mentioning,
		"{# priority #}{{/* priority */}}a: 1\n":         {},
		"# {{ priority }}\n{% if priority %}{% endif %}": {},
		"{% macro m() %}priority: 1{% endmacro %}":       mentioning,
		"{% set a = 'priority: 1' %}":                    mentioning,
		"{% include 'a' %}\n{{ b }}":                     sum(files("a"), names("b")),
	} {
		if diff := cmp.Diff(want, Unseen([]byte(data)), cmpopts.EquateEmpty(), withoutInputs); diff != "" {
			t.Errorf("%q (-want +got):\n%s", data, diff)
		}
	}
}

func TestDefinitions(t *testing.T) {
	type defined = map[string]text.Unseen
	for data, want := range map[string]defined{
		"{% macro a(x) %}priority: 1{% endmacro %}{% macro b() %}{{ a() }}{% endmacro %}": {"a": mentioning, "b": names("a")},
		"{% macro a(x='priority') %}{% endmacro %}":                                       {"a": mentioning},
		"{% set a %}# priority\n{% include 'f' %}{% endset %}":                            {"a": files("f")},
		"{% set a = b %}{% set a = c %}{% do a.append('priority') %}":                     {"a": sum(names("b", "c"), mentioning)},
		"{% for a, b in c %}{% endfor %}":                                                 {"a": names("c"), "b": names("c")},
		"{% import 'f' as m with context %}":                                              {"m": files("f")},
		"{% from 'f' import a, b as c %}":                                                 {"a": files("f"), "c": sum(files("f"), names("b"))},
		`{{- define "a.b" -}}{{ include "c" . }}{{- end }}`:                               {"a.b": templates("c")},
		`{{ $a := include "b" . }}{{ range $k, $v := $a }}{{ end }}`:                      {"$a": templates("b"), "$k": names("$a"), "$v": names("$a")},
		"<% a = 'priority: 1'; @b = c\nif d == 1 %><% end %>":                             {"a": mentioning, "@b": names("c")},
	} {
		if diff := cmp.Diff(want, Definitions([]byte(data)), cmpopts.EquateEmpty(), withoutInputs); diff != "" {
			t.Errorf("%q (-want +got):\n%s", data, diff)
		}
	}
}

func TestInputsAreWhatMayWriteLines(t *testing.T) {
	for template, want := range map[string][]string{
		"{{ extra.lines | indent(2) }}":                {"extra"},
		"  {{- toYaml .Values.spec | nindent 2 }}":     {".Values.spec", "toYaml"},
		"a:{{ $.Values.a | nindent 2 }}":               {"$.Values.a"},
		"image: {{ image }}:${TAG}":                    nil,
		`{{ include "a" (dict "b" .Values.b) }}`:       nil,
		`{{ include "a" . | default .Values.other }}`:  {".Values.other"},
		"{{ lookup('file', 'a') + more }}":             {"more"},
		`${templatefile("${path.module}/a", {b = c})}`: nil,
		"$(cat a | filter)":                            {"filter"},
	} {
		if diff := cmp.Diff(want, Unseen([]byte(template)).Inputs, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", template, diff)
		}
	}
}
