package carrier

import (
	"bytes"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/pattern"
	"github.com/prioritylint/prioritylint/internal/syntax/shell"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

var scriptName = pattern.Lazy(`\.(ba|z|k)?sh(\.(j2|jinja|tpl|tmpl|tftpl|gotmpl|template|erb|in))?$`)

func isScript(data []byte, origin Origin) bool {
	switch {
	case strings.Contains(origin.name, "sh") && scriptName().MatchString(origin.name):
		return true
	case bytes.HasPrefix(data, []byte("#!/")):
		return true
	default:
		return hasHereDocument(data) || (!origin.Manifest && isDecodingCommand(data))
	}
}

var opener = pattern.Lazy(`(?:^|[^<])<<-?[ \t]*["'\\]?([A-Za-z_][\w.-]*)`)

// hasHereDocument reports whether data has <<WORD and then WORD at the start of
// a line. A script inside YAML is indented, so its here-documents do not count.
func hasHereDocument(data []byte) bool {
	opened := map[string]int{} // the offset at which each word first opens one
	for at := 0; ; {
		i := bytes.Index(data[at:], []byte("<<"))
		if i < 0 {
			break
		}
		line := data[text.LineStart(data, at+i):text.NextLine(data, at+i)]
		at = text.NextLine(data, at+i)
		if at == len(data) {
			break // no body follows, and a file of one line may be huge
		}
		match := opener().FindSubmatch(line)
		isComment := line[text.SkipSpace(line, 0)] == '#'
		if match != nil && !isComment && opened[string(match[1])] == 0 {
			opened[string(match[1])] = at
		}
	}
	if len(opened) == 0 {
		return false
	}
	for span, line := range text.Lines(data, 0) {
		if body, ok := opened[string(bytes.TrimLeft(line, "\t"))]; ok && span.Start >= body {
			return true
		}
	}
	return false
}

// base64Command is the start of a command that may decode a payload.
const base64Command = "base64 -"

// commandStart matches a line that starts as a command does, and as no document does.
var commandStart = pattern.Lazy(`^([\w/.][\w/.-]*( [^:]|=)|\(|\{ \w+ )`)

// isDecodingCommand reports whether data is commands, of which one may decode base64.
func isDecodingCommand(data []byte) bool {
	for _, line := range text.Lines(data, 0) {
		content := bytes.TrimSpace(line)
		if len(content) > 0 && content[0] != '#' {
			return commandStart().Match(content) && bytes.Contains(data, []byte(base64Command))
		}
	}
	return false
}

// script reads the manifests that a shell script holds.
func (r *Reading) script(t *text.Text, origin Origin) {
	signs := r.signs
	if t != r.Text {
		signs = skim.Scan(t.Bytes)
	}
	if r.file.Shortcuts.On() && !mayHoldManifests(t.Bytes, signs) {
		if origin.Embedded() {
			r.passOver(t)
		}
		return
	}
	script, err := shell.Read(t)
	if err != nil {
		r.limit(t, err)
		return
	}
	r.writes = append(r.writes, script.Writes...)
	for _, l := range script.Literals {
		w := wrapping{route: routeOf(l), paths: l.Paths, added: l.Added, base64: l.Base64}
		switch {
		case l.Base64 && l.Split && w.route.Static():
			r.note(l.Text, 0, "the script decodes this payload together with other text")
		case l.Base64:
			r.unwrap(l.Text, w, origin)
		default:
			r.embedded(l.Text, origin.inner(w))
		}
	}
	r.restOfScript(script)
}

// mayHoldManifests reports whether a script is worth parsing.
func mayHoldManifests(script []byte, signs skim.Signs) bool {
	if signs.Any(carrying&^skim.Payload) || (signs.Any(skim.KubeletPath) && mayWriteForKubelet(script)) {
		return true
	}
	if !signs.Any(skim.Payload) {
		return false
	}
	// Many scripts decode base64, and few hold what they decode.
	return bytes.Contains(script, []byte("<<")) || findBase64(script) >= 0 || namesKubeletFile(script)
}

// writingLead matches what may come before the path of a file that is written, at once or by way of a variable.
var writingLead = pattern.Lazy(`[>=]|\b(tee|mv|cp|install|cd|pushd|in)\b|\s-\w*[oO]|^\s*(\S+\s+)?\S*$`)

// mayWriteForKubelet reports whether a script does more with a kubelet directory than to read or edit its files.
func mayWriteForKubelet(script []byte) bool {
	for _, word := range []string{"manifests", "kubelet.d"} {
		for at := range text.Occurrences(script, word) {
			lead := script[text.LineStart(script, at) : at+len(word)]
			if k8s.MentionsKubeletDirectory(lead) && writingLead().Match(lead) {
				return true
			}
		}
	}
	return false
}

// routeOf tells from where a literal goes how it reaches a node.
func routeOf(l *shell.Literal) k8s.Route {
	route := k8s.UnknownRoute
	if l.Applied {
		route = k8s.ThroughAPI
	}
	for _, name := range l.Paths {
		switch own := k8s.RouteOf(name); {
		case own.Static():
			return own
		case own != k8s.UnknownRoute:
			route = own
		}
	}
	return route
}

// restOfScript notes a pod that a script holds in a way that is not read.
func (r *Reading) restOfScript(script *shell.Script) {
	rest := script.Rest.Bytes
	route := k8s.UnknownRoute
	if slices.ContainsFunc(script.Writes, writesForKubelet) || (script.Unparsed && namesKubeletFile(rest)) {
		route = k8s.KubeletDirectory
	}
	reason := "a script's manifest is read only in a here-document"
	if script.Unparsed {
		reason += ", and parts of this script do not parse"
	}
	signs := skim.Scan(rest)
	hasObject := signs.Any(skim.Pod|skim.Workload) && signs.Any(skim.Containers)
	if hasObject && seemsRelevant(signs, route) {
		r.note(script.Rest, max(0, bytes.Index(rest, []byte("containers"))), reason)
		return
	}
	if script.Unparsed && route.Static() && bytes.Contains(rest, []byte(base64Command)) {
		if payload := findBase64(rest); payload >= 0 {
			r.note(script.Rest, payload, "parts of the script that may decode this payload do not parse")
		}
	}
}

func writesForKubelet(w shell.Write) bool { return k8s.RouteOf(w.Paths[0]).Static() }

// namesKubeletFile reports whether a word of data is a kubelet directory, or a file in one.
func namesKubeletFile(data []byte) bool {
	if !slices.ContainsFunc(k8s.KubeletDirectoryNames(), func(name string) bool { return text.Has(data, name) }) {
		return false
	}
	endsWord := func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'<>=;|&()", r) }
	for word := range bytes.FieldsFuncSeq(data, endsWord) {
		if bytes.IndexByte(word, '/') < 0 {
			continue
		}
		if k8s.RouteOf(string(word)).Static() || k8s.IsKubeletDirectory(string(word)) {
			return true
		}
	}
	return false
}
