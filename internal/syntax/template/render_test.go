package template

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// checkRenderings demands the renderings of each template, with "?" for a filler.
func checkRenderings(t *testing.T, cases map[string][]string) {
	t.Helper()
	for template, want := range cases {
		for _, lineBreak := range []string{"\n", "\r\n"} {
			renderings, _ := Parse(&text.Text{Bytes: []byte(strings.ReplaceAll(template, "\n", lineBreak))}).Renderings()
			var got []string
			for _, r := range renderings {
				got = append(got, strings.NewReplacer(text.Filler, "?", "\r\n", "\n").Replace(string(r.Text.Bytes)))
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%q (-want +got):\n%s", template, diff)
			}
		}
	}
}

func TestMarksTrimAsTheirEnginesDo(t *testing.T) {
	checkRenderings(t, map[string][]string{
		"a\n  {{ if x -}}\n      b\n  {{- end }}\nc":  {"a\n  b\nc"},
		"a\n  {{- if x -}}\n  b{{ end }}":             {"ab"},
		"a\n  {{- /* c */ -}}\n  b":                   {"ab"},
		"a: {{ .B -}}\n  c":                           {"a: ?c"},
		"a: {{-1}}":                                   {"a: ?"},
		"a\n  {% if x -%}\n    b\n{%- endif %}\nc":    {"a\n  b\nc"},
		"a\n  {#- c #} b":                             {"a b"},
		"a\n  {%+ if x +%}\n  b\n{% endif %}":         {"a\n  b\n"},
		"a\n  %{ if x ~}\n  b\n%{ endif ~}\n\nc":      {"a\n    b\nc"},
		"a\n  %{~ if x ~}\n  b\n%{~ endif }c":         {"a\n  bc"},
		"a: ${b ~}\n  c":                              {"a: ?  c"},
		"a\n  <% if x -%>\n  b\n  <%- end -%>\nc":     {"a\n    b\nc"},
		"a <%- if x -%> \nb<% end %>":                 {"a  \nb"},
		"a: b-\n  {{- .C }}\nd":                       {"a: b-?\nd"},
		"a:\n  {{- toYaml . | nindent 2 -}}\nb":       {"a:\n  ?\nb"},
		"a: {{- include \"b\" . -}}\nc":               {"a: ?\nc"},
		"a\n{{- if x -}}\n{{ y }}\n{{- end -}}\n  b":  {"a\n  b"},
		"{{ define \"x\" -}}\n  a\n  b\n{{- end }}\n": {"", "\n  a\n  b\n"},
	})
}

func TestLineOfPlaceholdersMayBeAValue(t *testing.T) {
	checkRenderings(t, map[string][]string{
		"a:\n{{ b }}\n{{ c }}\nd: 1": {"a:\n  ?\nd: 1"},
		"a:\n{{ b }}\n  c: 1":        {"a:\n  c: 1"},
		"- a: |4-\n{{ b }}\n- c":     {"- a: |4-\n      ?\n- c"},
		"a: >\n{{ b }}\n c":          {"a: >\n c"},
	})
}

func TestTagsOfSeveralLinesAndStatements(t *testing.T) {
	checkRenderings(t, map[string][]string{
		"<% n = 1\n if a # b\n%>1<% else; m = 2 %>2<% end %>": {"1", "2"},
		"<% if a %>1<% end; if !a %>2<% end %>":               {"1", "2"},
		"<% if a &&\n b then c = '; end' end %>1":             {"1"},
		"<% h = {\n a: 1 }\n l.each { |x| %>1<% } %>2":        {"12"},
		"<% if a\n b\n end\n c = 1 if d %>1":                  {"1"},
		"a: {{\nb }}\nc: ${join(\n  d)}\n":                    {"a: ?\nc: ?\n"},
	})
}

func TestBranchesThatMentionPriorityAreCombined(t *testing.T) {
	checkRenderings(t, map[string][]string{
		"{{ if a }}priority1 {{ end }}priority2":                    {"priority1 priority2", "priority2"},
		"{{ if a }}priority1 {{ end }}b":                            {"priority1 b"},
		"{{ range a }}priority1 {{ end }}priority2":                 {"priority1 priority2"},
		"{{ if a }}priority1 {{ else }}a {{ end }}priority2":        {"priority1 priority2", "a priority2"},
		"{{ if a }}priority1 {{ end }}{{ if a }}priority2{{ end }}": {"priority1 priority2", ""},
		"{{ if a }}priority1 {{ end }}{{ if b }}priority2{{ end }}": {"priority1 priority2", "priority2", "priority1 ", ""},
		"{{ if a }}priority1 {{ else }}priority2 {{ end }}{{ if b }}priority3{{ else }}priority4{{ end }}": {
			"priority1 priority3", "priority2 priority4", "priority1 priority4", "priority2 priority3",
		},
		"{{ if a }}{{ if a }}priority1 {{ end }}priority2{{ end }}rest": {"priority1 priority2rest"},
	})
}

func TestFailedRenderingIsTriedUnderTheOtherOptions(t *testing.T) {
	renderings, _ := Parse(&text.Text{Bytes: []byte("a:\n  <% if x -%>\n  priority: 1\n  <% end -%>\n  b: 2\n")}).Renderings()
	next, ok := renderings[0].Without(len("a:\n    p"))
	if got := string(next.Text.Bytes); !ok || got != "a:\n  priority: 1\n  b: 2\n" {
		t.Errorf("got %q", got)
	}
	if _, ok := next.Without(len("a:\n  p")); ok {
		t.Error("there is yet another rendering to try")
	}
}
