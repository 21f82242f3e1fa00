//go:build integration

package renderers

import (
	"fmt"
	"strings"
	"testing"
)

// A language is how one engine's templates are written and rendered.
type language struct {
	name       string
	file       string // the path of the pod
	allowsCRLF bool
	assemble   func(*generator) string
	// rarity, if set, says how many times fewer samples it gets, since its engine is slow.
	rarity int

	// The delimiters of a statement, and the statements of a conditional.
	open, close string
	opening     func(condition, negation string) string
	orElse      func(condition string) string
	not, end    string

	habits  []habit
	comment string
	values  []string // placeholders for a scalar
	// Each inclusion moves a block elsewhere, and returns what writes it in its stead.
	inclusions []func(*generator, block) block
	// input returns a placeholder for one of the sample's values.
	input func(name string) string
	// Each caller moves a pod into a file of its own, and returns a template that writes it and adds to it.
	callers []func(g *generator, pod string) string

	// render returns what the sample in each directory under root gives for every
	// assignment, and then again for each further set of the engine's options.
	render func(t *testing.T, root string, names []string) [][]string
}

// A habit is a way to lay out statements: their indentation and their trim marks.
type habit struct {
	indented      bool
	before, after string
}

func (l *language) tag(code string, h habit) string {
	return l.open + h.before + " " + code + " " + h.after + l.close
}

// habits returns the layouts that make sense, several times over, and then all with the marks.
func habits(mark string, usual ...habit) (all []habit) {
	for range 4 {
		all = append(all, usual...)
	}
	for _, indented := range []bool{false, true} {
		for _, before := range []string{"", mark} {
			all = append(all, habit{indented, before, ""}, habit{indented, before, mark})
		}
	}
	return all
}

var languages = []*language{jinja, goTemplate, helm, erb, terraform, bash, ytt, kustomize, kubeadm}

var jinja = &language{
	name: "jinja", file: "pod.yaml.j2", allowsCRLF: true, assemble: assembleTemplate, render: renderJinja,
	open: "{%", close: "%}", not: "not ", end: "endif",
	opening: func(condition, negation string) string { return "if " + negation + condition },
	orElse:  func(condition string) string { return "elif " + condition },
	habits:  habits("-", habit{}, habit{}, habit{indented: true}, habit{true, "-", ""}, habit{true, "+", "+"}),
	comment: "{# remark #}",
	values:  []string{"{{ 1 }}", "x{{\n  a }}", "{% if a %}1{% else %}2{% endif %}", "{{ 1 -}}\n  0"},
	input:   func(name string) string { return "{{ " + name + " }}" },
	callers: []func(*generator, string) string{
		func(g *generator, pod string) string {
			parent := g.inner(pod + "{% block more %}\n{% endblock %}\n")
			return fmt.Sprintf("{%% extends %q %%}\n{%% block more %%}\n%s\n{%% endblock %%}\n", parent, g.extra())
		},
		func(g *generator, pod string) string {
			g.files[g.language.file] = "" // only a reader of this file can know what it adds
			return fmt.Sprintf("{%% include %q %%}\n\n%s\n", g.inner(pod), g.extra())
		},
		func(g *generator, pod string) string {
			macros := g.inner("{% macro pod() %}\n" + pod + "{{ caller() }}\n{% endmacro %}\n")
			return fmt.Sprintf("{%% from %q import pod with context %%}\n{%% call pod() %%}\n%s\n{%% endcall %%}\n", macros, g.extra())
		},
	},
	inclusions: []func(*generator, block) block{
		func(g *generator, b block) block {
			name := g.newName() + ".j2"
			g.addFile(name, b.text()+"\n\n") // Jinja drops the last line break
			return tagged(`{% include "` + name + `" %}`)
		},
		func(g *generator, b block) block {
			name := g.newName()
			g.prelude = append(g.prelude, "{% macro "+name+"() %}", b.text(), "{% endmacro %}")
			return tagged("{{ " + name + "() }}")
		},
		func(g *generator, b block) block {
			name := g.newName()
			g.prelude = append(g.prelude, "{% set "+name+" %}", b.text(), "{% endset %}")
			return tagged("{{ " + name + " }}")
		},
		func(g *generator, b block) block {
			if strings.Contains(b.text(), g.name) && b.hasTags {
				return b // it may use a name that another file cannot see
			}
			name := g.newName()
			g.addFile(name+".j2", "{% macro "+name+"() %}\n"+b.text()+"\n{% endmacro %}\n")
			g.prelude = append(g.prelude, fmt.Sprintf(`{%% import "%s.j2" as from%s with context %%}`, name, name))
			return tagged(fmt.Sprintf("{{ from%s.%s() }}", name, name))
		},
	},
}

var goTemplate = goLanguage("go", "pod.yaml.tmpl", renderGo, defineHere, assignGo)

var helm = goLanguage("helm", "templates/pod.yaml", renderHelm, defineInHelpers, defineInHelpers, includeChartFile, getChartFile)

func goLanguage(name, file string, render func(*testing.T, string, []string) [][]string, inclusions ...func(*generator, block) block) *language {
	return &language{
		name: name, file: file, allowsCRLF: true, render: render, inclusions: inclusions,
		assemble: func(g *generator) string {
			if name == "helm" {
				g.files["Chart.yaml"] = chart
			}
			return assembleTemplate(g)
		},
		open: "{{", close: "}}", not: "not ", end: "end",
		opening: func(condition, negation string) string { return "if " + negation + "$.Values." + condition },
		orElse:  func(condition string) string { return "else if $.Values." + condition },
		habits:  habits("-", habit{}, habit{true, "-", ""}, habit{false, "-", ""}, habit{true, "", "-"}),
		comment: "{{/* remark */}}",
		input:   func(name string) string { return "{{ $.Values." + name + " }}" },
		callers: []func(*generator, string) string{func(g *generator, pod string) string {
			definition := fmt.Sprintf("{{ define %q }}\n%s{{ end }}\n", g.name, pod)
			call := fmt.Sprintf("{{ template %q $ }}\n%s\n", g.name, g.extra())
			if name != "helm" {
				return definition + call
			}
			g.inner(definition)
			return call
		}},
		values: []string{"{{ 1 }}", "x{{\n  $.Values.a }}", "{{ if $.Values.a }}1{{ else }}2{{ end }}", "{{ 1 -}}\n  0"},
	}
}

const chart = "apiVersion: v2\nname: pods\nversion: 1.0.0\n"

func defineHere(g *generator, b block) block {
	if strings.Contains(b.text(), "$"+g.name) {
		return b // a named template sees no variables
	}
	name := g.newName()
	g.prelude = append(g.prelude, `{{ define "`+name+`" }}`, b.text(), "{{- end }}")
	return tagged(`{{- template "` + name + `" $ }}`)
}

func assignGo(g *generator, b block) block {
	if b.hasTags || strings.Contains(b.text(), "{{") {
		return b
	}
	name := "$" + g.newName()
	g.prelude = append(g.prelude, fmt.Sprintf("{{ %s := %q }}", name, b.text()))
	return tagged("{{ " + name + " }}")
}

func defineInHelpers(g *generator, b block) block {
	name := g.newName()
	body := "\n" + b.text()
	call := `{{- include "` + name + `" $ }}`
	if indentation := g.margin + "  "; !b.hasTags {
		body = strings.ReplaceAll(body, "\n"+indentation, "\n")[1:]
		call = fmt.Sprintf(`%s{{- include %q $ | nindent %d }}`, indentation, name, len(indentation))
	}
	g.addFile("templates/_"+name+".tpl", `{{- define "`+name+`" }}`+body+"\n{{- end }}\n")
	return tagged(call)
}

func includeChartFile(g *generator, b block) block {
	name := "/_" + g.newName() + ".yaml"
	g.addFile("templates"+name, b.text())
	return tagged(`{{ include (print $.Template.BasePath "` + name + `") $ }}`)
}

func getChartFile(g *generator, b block) block {
	name := "files/" + g.newName() + ".txt"
	g.addFile(name, b.text())
	return tagged(`{{ tpl ($.Files.Get "` + name + `") $ }}`)
}

var erb = &language{
	name: "erb", file: "pod.yaml.erb", assemble: assembleTemplate, render: renderERB,
	open: "<%", close: "%>", not: "!", end: "end",
	opening: func(condition, negation string) string {
		lead := map[string]string{"a": "", "b": "n = 1; ", "c": "n = 1 # remark\n  "}[condition]
		return lead + "if " + negation + "@" + condition
	},
	orElse:  func(condition string) string { return "elsif @" + condition },
	habits:  habits("-", habit{}, habit{after: "-"}, habit{true, "-", "-"}, habit{indented: true}),
	comment: "<%# remark %>",
	input:   func(name string) string { return "<%= @" + name + " %>" },
	callers: []func(*generator, string) string{func(g *generator, pod string) string {
		g.files[g.language.file] = "" // only a reader of this file can know what it adds
		return fmt.Sprintf("<%%= render %q %%>\n%s\n", g.inner(pod), g.extra())
	}},
	values: []string{"<%= 1 %>", "x<%=\n  @a %>", "<% if @a %>1<% else %>2<% end %>", "<%= 1 -%>\n0"},
	inclusions: []func(*generator, block) block{
		func(g *generator, b block) block {
			name := g.newName() + ".erb"
			g.addFile(name, b.text())
			return tagged(`<%= render "` + name + `" %>`)
		},
		func(g *generator, b block) block {
			if b.hasTags || strings.Contains(b.text(), "<%") {
				return b
			}
			name := "@" + g.newName()
			g.prelude = append(g.prelude, fmt.Sprintf("<%% %s = %q -%%>", name, b.text()))
			return tagged("<%= " + name + " %>")
		},
	},
}

var terraform = &language{
	name: "terraform", file: "pod.yaml.tftpl", assemble: assembleTemplate, render: renderTerraform,
	open: "%{", close: "}", not: "!", end: "endif",
	opening: func(condition, negation string) string { return "if " + negation + condition },
	habits:  habits("~", habit{}, habit{after: "~"}, habit{true, "~", "~"}, habit{indented: true}),
	values:  []string{"${1}", "x${max(\n  1, 2)}", "%{ if a }1%{ else }2%{ endif }", "${1 ~}\n0"},
	input:   func(name string) string { return "${values." + name + "}" },
	callers: []func(*generator, string) string{func(g *generator, pod string) string {
		return fmt.Sprintf("${templatefile(\"${path.module}/%s\", {a = a, b = b, c = c, path = path, values = values, more = %q})}", g.inner(pod+"${more}\n"), g.extra())
	}},
	inclusions: []func(*generator, block) block{
		func(g *generator, b block) block {
			name := g.newName() + ".tftpl"
			g.addFile(name, b.text()+"\n")
			return tagged(`${templatefile("${path.module}/` + name + `", {a = a, b = b, c = c, path = path, values = values})}`)
		},
	},
}
