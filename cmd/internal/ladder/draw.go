package ladder

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/prioritylint/prioritylint/cmd/internal/report"
)

const (
	width = 80
	// critical is where shutdownGracePeriod divides its two groups.
	critical = 2_000_000_000
	// A ladder of more than brief pods shows only the first few of each band.
	brief, few = 40, 4
)

// band returns the heading that the pod stands under.
func (p Pod) band() string {
	switch {
	case p.Class == nil:
		return "class set by a template"
	case *p.Class != "":
		return *p.Class
	case p.DefaultClass != "":
		return p.DefaultClass + " (the default class)"
	default:
		return "no class"
	}
}

type drawing struct {
	out   strings.Builder
	style report.Style
	marks map[string]bool
}

// Draw returns the ladder for a terminal of 80 columns. With all, it leaves out no pod.
func (v View) Draw(style report.Style, all bool) string {
	d := drawing{style: style, marks: map[string]bool{}}
	all = all || len(v.Pods) <= brief
	if len(v.Pods) > 0 {
		d.row(" ", "POD", "KUBELET", "API SERVER", "FROM", "FILE", color.Faint)
	}
	placed := slices.IndexFunc(append(slices.Clip(v.Pods), Pod{}), func(p Pod) bool { return p.Kubelet == nil })
	ordinary := slices.IndexFunc(append(slices.Clip(v.Pods[:placed]), Pod{Kubelet: new(int32)}), func(p Pod) bool { return *p.Kubelet < critical })
	d.bands(v.Pods[:ordinary], all)
	if placed > 0 {
		d.rule("graceful node shutdown stops the pods below this line first")
	}
	d.bands(v.Pods[ordinary:placed], all)
	if placed < len(v.Pods) {
		d.rule("not on the ladder: unknown, or never run")
		d.bands(v.Pods[placed:], all)
	}
	d.policies(v.Policies, all)
	d.legend()
	return d.out.String()
}

func (d *drawing) bands(pods []Pod, all bool) {
	for len(pods) > 0 {
		first, n := pods[0], 1
		for n < len(pods) && pods[n].band() == first.band() && same(pods[n].Kubelet, first.Kubelet) && same(pods[n].API, first.API) {
			n++
		}
		heading := d.style.Paint(clip(first.band(), width-16), color.Bold)
		if n > 1 {
			heading += d.style.Paint("  "+report.Plural(n, "pod"), color.Faint)
		}
		d.out.WriteString(heading + "\n")
		for _, p := range pods[:shown(n, all)] {
			d.pod(p)
		}
		d.more(n, all)
		pods = pods[n:]
	}
}

func shown(n int, all bool) int {
	if all || n <= few+1 {
		return n
	}
	return few
}

func (d *drawing) more(n int, all bool) {
	if hidden := n - shown(n, all); hidden > 0 {
		d.marks["..."] = true
		d.out.WriteString(d.style.Paint(fmt.Sprintf("  ... %d more", hidden), color.Faint) + "\n")
	}
}

func (d *drawing) pod(p Pod) {
	name, kubelet, api := label(p.Object), number(p.Kubelet, ""), number(p.API, p.Fate)
	if p.Static {
		name = "static/" + p.Object.Name
	}
	switch {
	case p.differs():
		d.row("!", name, kubelet, api, string(p.Source), p.place(), color.FgRed)
	case p.Fate != "":
		d.row("x", name, "-", api, string(p.Source), p.place(), color.FgYellow)
	default:
		d.row(" ", name, kubelet, api, string(p.Source), p.place())
	}
}

func (d *drawing) policies(policies []Policy, all bool) {
	if len(policies) == 0 {
		return
	}
	all = all || len(policies) <= brief
	d.rule("Karmada policies")
	format := "  %-24s %-19s %11s  %s"
	d.out.WriteString(d.style.Paint(fmt.Sprintf(format, "POLICY", "CLASS", "PRIORITY", "FILE"), color.Faint) + "\n")
	for _, p := range policies[:shown(len(policies), all)] {
		class := "?"
		if p.Class != nil {
			class = *p.Class
		}
		fmt.Fprintf(&d.out, format+"\n", clip(p.Object.Name, 24), clip(class, 19), number(p.Priority, p.Fate), tail(p.place(), 20))
	}
	d.more(len(policies), all)
}

func (d *drawing) row(mark, name, kubelet, api, from, file string, attributes ...color.Attribute) {
	d.marks[mark] = true
	d.marks["?"] = d.marks["?"] || kubelet == "?" || api == "?"
	line := fmt.Sprintf("%s %-26s%11s %11s  %-8s %s", mark, clip(name, 26), kubelet, api, from, tail(file, 18))
	if len(attributes) > 0 {
		line = d.style.Paint(line, attributes...)
	}
	d.out.WriteString(line + "\n")
}

func number(n *int32, fate Fate) string {
	switch {
	case n != nil:
		return fmt.Sprint(*n)
	case fate != "":
		return string(fate)
	default:
		return "?"
	}
}

func (d *drawing) rule(text string) {
	text = "── " + text + " "
	d.out.WriteString(d.style.Paint(text+strings.Repeat("─", width-len([]rune(text))), color.FgCyan) + "\n")
}

func (d *drawing) legend() {
	gap := "\n"
	for _, entry := range [][2]string{
		{"!", "the kubelet acts on a number that kubectl does not show"},
		{"x", "the pod is rejected as it is written"},
		{"?", "a template decides, or the class is not known (see --classes)"},
		{"...", "--all lists every pod"},
	} {
		if d.marks[entry[0]] {
			fmt.Fprintf(&d.out, "%s%-3s %s\n", gap, entry[0], entry[1])
			gap = ""
		}
	}
}

// shortKinds are kubectl's short names.
var shortKinds = map[string]string{
	"Deployment": "deploy", "DaemonSet": "ds", "StatefulSet": "sts", "ReplicaSet": "rs", "ReplicationController": "rc", "CronJob": "cj",
}

func label(o report.Object) string {
	return cmp.Or(shortKinds[o.Kind], strings.ToLower(o.Kind)) + "/" + o.Name
}

func (e entry) place() string { return fmt.Sprintf("%s:%d", e.Path, e.Line) }

// clip shortens s to n characters, and keeps both its ends.
func clip(s string, n int) string {
	runes := []rune(report.Clean(s))
	if len(runes) <= n {
		return string(runes)
	}
	end := n / 3
	return string(runes[:n-end-1]) + "…" + string(runes[len(runes)-end:])
}

// tail shortens s to its last n characters.
func tail(s string, n int) string {
	runes := []rune(report.Clean(s))
	if len(runes) <= n {
		return string(runes)
	}
	return "…" + string(runes[len(runes)-n+1:])
}
