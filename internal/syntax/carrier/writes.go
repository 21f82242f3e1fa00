package carrier

import (
	"bytes"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/shell"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// appendKey is true in cloud-init, and in Ignition a list of what to append.
const appendKey = "append"

// addingKeys hold the text that Ansible's lineinfile, blockinfile and replace put into a file.
var addingKeys = []string{"line", "block", "replace"}

// search adds the writes of the files and the commands under n. It passes over
// the scalars that were read as payloads.
func (f writtenFiles) search(n source.Node, opened func(source.Node) bool) {
	switch {
	case n.IsAlias():
	case n.IsScalar():
		if !opened(n) && mayAmendByCommand(n.Value()) {
			f.searchScript(n.Content())
		}
	case n.IsList():
		f.searchCommand(n)
		for _, item := range n.Items() {
			f.search(item, opened)
		}
	case n.IsMapping():
		f.addFile(n)
		for _, e := range n.Written() {
			// A container's commands act on its own files.
			if !slices.Contains(k8s.ContainerLists, e.Name()) {
				f.search(e.Value, opened)
			}
		}
	}
}

// searchText adds the writes in a text that may be a document or a script.
func (f writtenFiles) searchText(t *text.Text) {
	if d, err := source.Parse(t, source.Options{Template: true}); err == nil && !d.Root().IsScalar() {
		f.search(d.Root(), func(source.Node) bool { return false })
	}
	f.searchScript(t)
}

func (f writtenFiles) searchScript(t *text.Text) {
	if script, err := shell.Read(t); err == nil {
		f.add(script.Writes...)
	}
}

// searchCommand adds the edits of a command that is a list of words, as in
// cloud-init's runcmd.
func (f writtenFiles) searchCommand(list source.Node) {
	program := list.Item(0).Value()
	if strings.Contains(program, " ") || !mayAmendByCommand(program+" ") {
		return
	}
	var command strings.Builder
	for _, word := range list.Items() {
		command.WriteString("'" + strings.ReplaceAll(word.Value(), "'", `'\''`) + "' ")
	}
	f.searchScript(list.Document().Text.Decoded(list.Span(), []byte(command.String()), bytes.Clone))
}

// addFile adds the writes of a mapping that describes a file.
func (f writtenFiles) addFile(mapping source.Node) {
	destination := destinationIn(mapping)
	if destination.Value() == "" {
		return
	}
	write := func(n source.Node, mode shell.Mode) {
		f.add(shell.Write{Paths: []string{destination.Display()}, Mode: mode, At: n.Address()})
	}
	appends := mapping.Get(appendKey)
	for _, item := range appends.Items() {
		write(item, shell.Append)
	}
	for _, e := range mapping.Written() {
		hasContent := isContent(e.Name()) && !e.Value.Empty()
		mayAppend := appends.True() || appends.Templated()
		switch {
		case slices.Contains(addingKeys, e.Name()), hasContent && mayAppend:
			write(e.Key, shell.Append)
		case hasContent:
			write(e.Key, shell.Replace)
		}
	}
}

// amendingWords are the marks of a command that adds to a file or edits it.
var amendingWords = []string{">>", "tee ", "sponge ", "oflag=", "sed ", "yq ", "perl ", "awk "}

func mayAmendByCommand(s string) bool {
	return slices.ContainsFunc(amendingWords, func(word string) bool { return strings.Contains(s, word) })
}
