package template

import "testing"

func TestMask(t *testing.T) {
	for template, want := range map[string]string{
		"a {{ .B }}/c":                    "a ________/c",
		"{{- if .A }}b {{ end }}":         "            b          ",
		"a{% if b %}c{% endif %}":         "a__________c           ",
		"{# a #}<% b %> <%= c %>":         "               ________",
		"%{ if a }${b.c} ${d(e)}":         "         ______ _______",
		"${a} ${a:-b.c} ${#a} # #} %{ok}": "${a} ${a:-b.c} ${#a} # #} %{ok}",
	} {
		if got := string(Mask([]byte(template), '_')); got != want {
			t.Errorf("%q: got %q, want %q", template, got, want)
		}
	}
}
