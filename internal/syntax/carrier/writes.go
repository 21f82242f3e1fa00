package carrier

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/shell"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// appendKey is true in cloud-init, and in Ignition a list of what to append.
const appendKey = "append"

// addingKeys hold the text that Ansible's lineinfile, blockinfile and replace put into a file.
var addingKeys = []string{"line", "block", "replace"}

// searchWrites adds the writes of the files and the commands under n. It passes over
// the scalars that were read as payloads.
func (r *Reading) searchWrites(n source.Node, opened func(source.Node) bool) {
	switch {
	case n.IsAlias():
	case n.IsScalar():
		if !opened(n) && mayWriteByCommand(n.Value()) {
			r.searchScript(n.Content())
			r.searchCommandLines(n.Content())
		}
	case n.IsList():
		r.searchCommand(n)
		for _, item := range n.Items() {
			r.searchWrites(item, opened)
		}
	case n.IsMapping():
		r.addFile(n)
		for _, e := range n.Written() {
			// A container's commands act on its own files.
			if !slices.Contains(k8s.ContainerLists, e.Name()) {
				r.searchWrites(e.Value, opened)
			}
		}
	}
}

// searchText adds the writes in a text that may be a document or a script.
func (r *Reading) searchText(t *text.Text) {
	if d, err := source.Parse(t, source.Options{Template: true}); err == nil && !d.Root().IsScalar() {
		r.searchWrites(d.Root(), func(source.Node) bool { return false })
	}
	r.searchScript(t)
}

func (r *Reading) searchScript(t *text.Text) {
	if script, err := shell.Read(t); err == nil {
		r.writes = append(r.writes, script.Writes...)
	}
}

// commandLine matches a line of a Makefile, a systemd unit or a Terraform provisioner. One of its groups is the command.
var commandLine = pattern.Lazy(`^(?:(?:\t[@-]*|Exec\w+=[-+!]*)(.*)|\s*(?:\w+ *= *\[?)?"(.*)"\]?,?)$`)

// searchCommandLines adds the writes to a kubelet directory in a text that is no script, and has a command on some lines.
func (r *Reading) searchCommandLines(t *text.Text) {
	for line, content := range text.Lines(t.Bytes, 0) {
		if !k8s.MentionsKubeletDirectory(content) {
			continue
		}
		if match := commandLine().FindSubmatchIndex(content); match != nil {
			r.searchScript(t.Slice(text.Span{Start: line.Start + max(match[2], match[4]), End: line.Start + max(match[3], match[5])}))
		}
	}
}

// searchCommand adds the edits of a command that is a list of words, as in
// cloud-init's runcmd.
func (r *Reading) searchCommand(list source.Node) {
	program := list.Item(0).Value()
	if strings.Contains(program, " ") || !mayWriteByCommand(program+" ") {
		return
	}
	var command strings.Builder
	for _, word := range list.Items() {
		command.WriteString("'" + strings.ReplaceAll(word.Value(), "'", `'\''`) + "' ")
	}
	r.searchScript(list.Document().Text.Decoded(list.Span(), []byte(command.String()), bytes.Clone))
}

// addFile adds the writes of a mapping that describes a file.
func (r *Reading) addFile(mapping source.Node) {
	destination := destinationIn(mapping)
	if destination.Value() == "" {
		return
	}
	write := func(at, content source.Node, mode shell.Mode) {
		r.writes = append(r.writes, shell.Write{Paths: []string{destination.Display()}, Mode: mode, At: at.Range(), Adds: additionOf(content)})
	}
	remote := cmp.Or(mapping.Get("url"), mapping.Get("contents", "source"))
	if mapping.Get("contentFrom").Exists() || strings.Contains(remote.Value(), "://") && !isDataURL(remote.Value()) {
		r.writes = append(r.writes, shell.Write{Paths: []string{destination.Display()}, At: destination.Range(), FromProgram: true})
	}
	appends := mapping.Get(appendKey)
	for _, item := range appends.Items() {
		write(item, item, shell.Append)
	}
	for _, e := range mapping.Written() {
		hasContent := isContent(e.Name()) && !e.Value.Empty()
		mayAppend := appends.True() || appends.Templated()
		switch {
		case slices.Contains(addingKeys, e.Name()), hasContent && mayAppend:
			write(e.Key, e.Value, shell.Append)
		case hasContent:
			write(e.Key, e.Value, shell.Replace)
		}
	}
}

// additionOf returns what some content adds to a file. It is text, or a mapping with that in it.
func additionOf(content source.Node) k8s.Addition {
	if content.IsMapping() {
		content = cmp.Or(content.Get("inline"), content.Get("source"))
	}
	if content.Value() == "" {
		return k8s.AddsText
	}
	addition, _ := k8s.AdditionOf([]byte(content.Display()))
	return addition
}

// amendingWords are the marks of a command that adds to a file or edits it.
var amendingWords = []string{">>", "tee ", "sponge ", "oflag=", "sed ", "yq ", "perl ", "awk "}

// mayWriteByCommand reports whether a text may have a command that amends a file, or that writes one for a kubelet.
func mayWriteByCommand(s string) bool {
	amends := slices.ContainsFunc(amendingWords, func(word string) bool { return strings.Contains(s, word) })
	return amends || (strings.Contains(s, " ") && k8s.MentionsKubeletDirectory([]byte(s)))
}
