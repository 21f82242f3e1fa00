package carrier

import (
	"bytes"
	"cmp"
	"iter"
	"os"
	"regexp"
	"strings"

	"github.com/prioritylint/prioritylint/lint/internal/skim"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// Scripts are read line by line and not by a shell parser, since they are often
// templates too.
var (
	scriptName = regexp.MustCompile(`\.(ba|z|k)?sh(\.(j2|jinja|tpl|tmpl|tftpl|gotmpl|template|erb|in))?$`)
	opener     = regexp.MustCompile(`(?:^|[^<])<<(-?)[ \t]*["'\\]?([A-Za-z_][\w.-]*)`)
	target     = regexp.MustCompile(`(?:>|\btee(?:\s+-[\w-]+)*\s|\bof=)\s*([^\s<>|&;]+)`)
	assignment = regexp.MustCompile(`(?m)^[ \t]*(?:export |local |readonly )?(\w+)=(\S*)`)
	applies    = regexp.MustCompile(`(?i)\b(kubectl|oc)\b.*\b(apply|create|replace)\b`)

	joinLines = strings.NewReplacer("\\\r\n", " ", "\\\n", " ")
)

func isScript(name string, data []byte) bool {
	if strings.Contains(name, "sh") && scriptName.MatchString(name) {
		return true
	}
	// A script inside YAML is indented, so its here-documents do not end there.
	return bytes.HasPrefix(data[text.AfterBOM(data):], []byte("#!/")) || len(hereDocuments(data)) > 0
}

// A hereDocument is the text between <<WORD and WORD.
type hereDocument struct {
	command string
	body    text.Span
	tabs    bool // it was opened by <<-, which strips leading tabs
}

func hereDocuments(data []byte) (found []hereDocument) {
	// Knowing where each word last ends one saves looking for an end that never comes.
	lastEnd := map[string]int{}
	for _, word := range openers(data) {
		lastEnd[strings.TrimPrefix(word, "-")] = -1
	}
	if len(lastEnd) == 0 {
		return nil
	}
	for s, line := range text.Lines(data, 0) {
		if word := bytes.TrimLeft(line, "\t"); lastEnd[string(word)] != 0 {
			lastEnd[string(word)] = max(1, s.Start)
		}
	}
	done := 0
	for command, opening := range openers(data) {
		word, tabs := strings.CutPrefix(opening, "-")
		if command.Start < done || lastEnd[word] < command.End {
			continue
		}
		for s, line := range text.Lines(data, command.End) {
			if done = s.Start; string(bytes.TrimLeft(line, "\t")) == word {
				break
			}
		}
		for command.Start > 1 && bytes.HasSuffix(data[:text.LineEnd(data, command.Start-1)], []byte(`\`)) {
			command.Start = text.LineStart(data, command.Start-1)
		}
		found = append(found, hereDocument{joinLines.Replace(string(data[command.Start:command.End])), text.Span{Start: command.End, End: done}, tabs})
	}
	return found
}

// openers yields each line that has <<WORD or <<-WORD, and that word with its dash.
func openers(data []byte) iter.Seq2[text.Span, string] {
	return func(yield func(text.Span, string) bool) {
		for at := 0; ; {
			i := bytes.Index(data[at:], []byte("<<"))
			if i < 0 {
				return
			}
			s := text.Span{Start: text.LineStart(data, at+i), End: text.NextLine(data, at+i)}
			line := data[s.Start:s.End]
			if match := opener.FindSubmatch(line); match != nil && line[text.SkipSpace(line, 0)] != '#' && !yield(s, string(match[1])+string(match[2])) {
				return
			}
			at = s.End
		}
	}
}

// script reads the here-documents of a shell script.
func (r *Reading) script(t *text.Text, origin Origin) {
	if !skim.Scan(t.Bytes).Any(carrying) {
		return
	}
	variables, done := shellVariables{}, text.AfterBOM(t.Bytes)
	for _, h := range hereDocuments(t.Bytes) {
		for _, match := range assignment.FindAllSubmatch(t.Bytes[done:h.body.Start], -1) {
			variables[string(match[1])] = variables.expand(string(match[2]))
		}
		r.commands(t.Slice(text.Span{Start: done, End: h.body.Start}))
		body := t.Slice(h.body)
		if h.tabs {
			body = withoutTabs(body)
		}
		if strings.Contains(h.command, "base64 -d") || strings.Contains(h.command, "base64 --decode") {
			r.unwrap(body, wrapping{route: h.route(variables), base64: true}, origin)
		} else {
			r.embedded(body, origin, h.route(variables))
		}
		done = h.body.End
	}
	r.commands(t.Slice(text.Span{Start: done, End: len(t.Bytes)}))
}

// commands notes a pod that a script writes without a here-document.
func (r *Reading) commands(t *text.Text) {
	if signs := skim.Scan(t.Bytes); signs.Any(skim.Pod|skim.Workload) && signs.Any(skim.Containers) && seemsRelevant(signs, Unknown) {
		offset := max(0, bytes.Index(t.Bytes, []byte("containers")))
		r.Faults = append(r.Faults, Fault{Text: t, Offset: offset, Reason: "a script's manifest is read only in a here-document"})
	}
}

// shellVariables holds what a script has assigned so far.
type shellVariables map[string]string

// expand returns a word without its quotes, and with the variables that are known
// filled in. Only the end of a long word is kept, as that is what tells a route.
func (v shellVariables) expand(word string) string {
	expanded := os.Expand(strings.NewReplacer(`"`, "", "'", "").Replace(word), func(expression string) string {
		name, fallback, _ := strings.Cut(expression, ":-")
		return cmp.Or(v[name], fallback, text.Filler)
	})
	return expanded[max(0, len(expanded)-256):]
}

// route tells from its command where a here-document goes.
func (h hereDocument) route(variables shellVariables) Route {
	for _, match := range target.FindAllStringSubmatch(h.command, -1) {
		if route := RouteOf(variables.expand(match[1])); route != Unknown {
			return route
		}
	}
	if applies.MatchString(h.command) {
		return API
	}
	return Unknown
}

func withoutTabs(t *text.Text) *text.Text {
	b, margin := t.Derive(t.All()), ""
	for s, line := range text.Lines(t.Bytes, 0) {
		tabs := len(line) - len(bytes.TrimLeft(line, "\t"))
		margin = cmp.Or(margin, string(line[:tabs]))
		b.Copy(text.Span{Start: s.Start + tabs, End: text.NextLine(t.Bytes, s.End)})
	}
	stripped := b.Text()
	stripped.Escape = strings.NewReplacer("\n", "\n"+margin).Replace
	return stripped
}
