package summary

import (
	"bytes"
	"path"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
	"github.com/prioritylint/prioritylint/internal/syntax/template"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// A Write is a place outside comments and whole objects at which a file has a priority key or the
// name of a system class. A script, a task or a program may edit a pod there.
type Write struct {
	At locate.Location
	// IsData is set for a key of some YAML, a part of a pod, and a container's command. That
	// does nothing to a pod unless something else brings the two together.
	IsData bool
}

func (Write) topic() Topic { return Writes }

func readWrites(u *unit) []Fact {
	if isReport(u.file.Data) || skim.Describes(u.file.Bytes(u.Unit)) {
		return nil
	}
	if u.file.Shortcuts.On() && !u.Found.Any(skim.Payload) && !k8s.WritesPriority(u.file.Bytes(u.Unit)) {
		return nil
	}
	var facts []Fact
	for _, w := range WritesIn(u.read(), u.findObjects(), u.locator) {
		facts = append(facts, w)
	}
	return facts
}

// A Command is the first [Write] in a unit that is no data. It is a fact by itself, since most units can be seen to have none.
type Command struct{ At locate.Location }

func (Command) topic() Topic { return Commands }

func readCommands(u *unit) []Fact {
	if !u.Found.Any(skim.Payload) && u.IsDocument() && writesOnlyKeys(u.file.Bytes(u.Unit)) {
		return nil
	}
	for _, fact := range readWrites(u) {
		if w, _ := fact.(Write); !w.IsData {
			return []Fact{Command{w.At}}
		}
	}
	return nil
}

// writesOnlyKeys reports whether a document has no block scalar, and has its writes on lines that start with a priority key.
// Those are data even where the document does not parse, so this is a rule and no mere shortcut.
func writesOnlyKeys(data []byte) bool {
	hasWrites := false
	for at := range k8s.PriorityWrites(data) {
		hasWrites = true
		key, _, _ := bytes.Cut(data[text.LineStart(data, at):text.LineEnd(data, at)], []byte(":"))
		if _, isKey := k8s.PodKeys.Meant(string(bytes.Trim(key, ` "`))); !isKey {
			return false
		}
	}
	return !hasWrites || (!text.Has(data, ": |") && !text.Has(data, "- |") && !text.Has(data, ": >") && !text.Has(data, "- >"))
}

// reportStart matches the start of a linter's report, in each format that this one has.
var reportStart = pattern.Lazy(`\A(.+:\d+:\d+: (error|warning|note): |::(error|warning|notice) file=|` +
	`\{\s*"version": \d+,\s*"findings"|\{\s*"\$schema": "[^"]*sarif|\[\s*\{\s*"description": .*\s*"check_name"|<\?xml.*\s*<testsuites)`)

// isReport reports whether a file is a saved report, which names pods and their fields and edits nothing.
func isReport(data []byte) bool {
	const head = 1024
	return reportStart().Match(data[:min(len(data), head)])
}

// WritesIn returns the first write in a unit that is data, and the first that is not.
func WritesIn(reading *carrier.Reading, objects [][]object.Found, locator locate.Locator) []Write {
	parts := parts{}
	hasObject := map[*source.Document]bool{}
	for _, renderings := range objects {
		for _, o := range object.Join(object.Open(renderings, locator), object.Whole, nil) {
			parts.markObject(o)
			hasObject[o.Document.Document] = true
		}
	}
	for _, d := range reading.Documents {
		// Other payloads may not have been parsed, so all of them are taken for mere text.
		if !d.Embedded() || hasObject[d.Document] {
			parts.markKeys(d.Root(), "")
		}
		if d.Root().IsJSONPatch() {
			parts.mark(d.Root().Extent(), data)
		}
	}
	var writes []Write
	for _, t := range append([]*text.Text{reading.Text}, reading.Encoded...) {
		var bare []byte // made only if it is needed
		for _, at := range slices.Sorted(k8s.PriorityWrites(t.Bytes)) {
			role := parts.at(t, at)
			isData := role == data || role == command
			if role == recognised || slices.ContainsFunc(writes, func(w Write) bool { return w.IsData == isData }) {
				continue
			}
			if bare == nil {
				bare = template.WithoutComments(t.Bytes)
			}
			if bare[at] != ' ' {
				writes = append(writes, Write{locator.Range(text.Range{Text: t, Span: text.At(at)}), isData})
			}
		}
	}
	return writes
}

// A role is what a byte is a part of. Where several apply, the later in this list counts.
type role = byte

const (
	loose role = iota
	data
	recognised
	command
)

// parts has the role of each byte, by plain text.
type parts map[*text.Text][]role

func (p parts) at(t *text.Text, offset int) role {
	if p[t] == nil {
		return loose
	}
	return p[t][offset]
}

// mark gives a role to a range, and to the bytes that it is encoded in.
func (p parts) mark(r text.Range, as role) {
	for ; r.Text != nil; r = r.Outward() {
		r = r.Plain()
		if p[r.Text] == nil {
			p[r.Text] = make([]role, len(r.Text.Bytes))
		}
		roles := p[r.Text][r.Start:r.End]
		for i, was := range roles {
			roles[i] = max(was, as)
		}
	}
}

// markKeys marks the keys under a node that speak of priority, each with the rest of its line. The node is the value of a key, or of "".
func (p parts) markKeys(n source.Node, holder string) {
	if n.IsAlias() || n.IsScalar() {
		return
	}
	if k8s.Describes(n.Get("apiVersion").Value()) {
		p.mark(n.Extent(), recognised)
		return
	}
	for _, item := range n.Items() {
		p.markKeys(item, "-")
	}
	t := n.Document().Text
	for _, e := range n.Written() {
		line := func() text.Range {
			return text.Range{Text: t, Span: text.Span{Start: e.Key.Start(), End: text.LineEnd(t.Bytes, e.Key.Start())}}
		}
		switch name := e.Name(); {
		case name == k8s.NumberKey && holder != "" && holder != "spec" && !n.IsFlow():
			p.mark(line(), recognised) // a route, a package or a rule has one too
		case k8s.MentionsPriority([]byte(name)) || name == k8s.PolicyKey:
			p.mark(line(), data)
		}
		p.markKeys(e.Value, e.Name())
	}
}

func (p parts) markObject(o *object.Object) {
	// The linter follows what kubeadm and kustomize do with their own patches.
	isFollowed := o.IsKubeadmPatch() || (o.Document.IsPatch && slices.Contains(KustomizationNames, path.Base(o.Root.Location().Path)))
	if o.Shape == object.ClassName || (o.Fragment && o.Shape != object.Kubelet && !isFollowed) {
		p.mark(o.Extent(), data)
		return
	}
	p.mark(o.Extent(), recognised)
	for _, key := range k8s.ContainerLists {
		for _, container := range o.Spec.Node().Get(key).Items() {
			for _, words := range []source.Node{container.Get("command"), container.Get("args")} {
				if words.Exists() {
					p.mark(words.Extent(), command)
				}
			}
		}
	}
}
