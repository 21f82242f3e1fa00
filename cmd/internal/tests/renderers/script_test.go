//go:build integration

package renderers

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// manifest is where a script writes its pod, below the directory that it runs in.
const manifest = "etc/kubernetes/manifests/pod.yaml"

var bash = &language{
	name: "bash", file: "up.sh", assemble: assembleScript, render: renderBash,
	habits: []habit{{}},
	input:  func(name string) string { return "${" + name + "}" },
	values: []string{"x$a", "x${a:-1}", "$(echo 1)", "x`echo 1`", `x\$a`, "x\\\n1"},
	inclusions: []func(*generator, block) block{
		func(g *generator, b block) block {
			if b.hasTags {
				return b
			}
			name := g.newName()
			assignment := fmt.Sprintf(`%s="%s"`, name, b.text())
			if g.oneIn(2) {
				assignment = g.guarded(assignment)
			}
			g.prelude = append(g.prelude, assignment)
			return tagged(pick(g, "$"+name, "${"+name+"}"))
		},
		func(g *generator, b block) block {
			if b.hasTags {
				return b
			}
			return tagged(fmt.Sprintf(`$([ -n "$%s" ] && echo "%s")`, pick(g, conditions...), b.text()))
		},
		func(g *generator, b block) block {
			if b.hasTags {
				return b
			}
			name := g.newName() + ".txt"
			g.addFile(name, b.text()+"\n")
			return tagged("$(cat " + name + ")")
		},
	},
}

// assembleScript returns a script that writes a pod, and may go on to append to it.
func assembleScript(g *generator) string {
	spec := g.spec()
	var appended block
	if last := len(spec) - 1; last > 0 && g.oneIn(3) {
		appended = spec[last]
		spec = spec[:last]
	}
	destination := func() string { return pick(g, manifest, `"$pod"`, "${pod}", `"$dir/pod.yaml"`, "./"+manifest) }
	commands := []string{g.hereDocument(pick(g, "cat > %s <<EOF", "cat <<EOF > %s", "tee %s >/dev/null <<EOF"), destination(), g.wholePod(spec))}
	switch {
	case len(appended.lines) == 0:
	case !appended.hasTags && g.oneIn(4):
		commands = []string{"{", g.hereDocument("cat <<EOF%s", "", g.wholePod(spec)), `echo "` + appended.text() + `"`, "} > " + destination()}
	case !appended.hasTags && g.oneIn(2):
		commands = append(commands, g.guarded(`echo "`+appended.text()+`" >> `+destination()))
	default:
		commands = append(commands, g.hereDocument(pick(g, "cat >> %s <<EOF", "tee -a %s >/dev/null <<EOF"), destination(), appended))
	}
	head := []string{"#!/bin/bash", "dir=etc/kubernetes/manifests", `pod="$dir/pod.yaml"`}
	for _, name := range slices.Sorted(maps.Keys(g.values)) {
		g.addFile(name+".env", fmt.Sprintf("%s='%s'\n", name, g.values[name]))
		head = append(head, ". ./"+name+".env")
	}
	switch lower := "sed -i s/" + nodeCritical + "/" + clusterCritical + "/ "; g.IntN(10) {
	case 0:
		commands = append(commands, pick(g, lower+destination(), `find "$dir" -type f | xargs `+lower))
	case 1:
		g.files["lower.sh"] = lower + manifest + "\n"
		commands = append(commands, ". ./lower.sh")
	}
	return strings.Join(slices.Concat(head, g.prelude, commands), "\n") + "\n"
}

func (g *generator) hereDocument(command, destination string, body block) string {
	command = fmt.Sprintf(command, destination)
	if g.oneIn(6) && !body.hasTags {
		return strings.Replace(command, "<<", "<<-", 1) + "\n\t" + strings.Join(body.lines, "\n\t") + "\n\tEOF"
	}
	return command + "\n" + body.text() + "\nEOF"
}

// guarded returns a command that runs only if some condition holds.
func (g *generator) guarded(command string) string {
	return fmt.Sprintf("if [ -n \"$%s\" ]; then\n  %s\nfi", pick(g, conditions...), command)
}
