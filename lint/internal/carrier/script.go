package carrier

import (
	"bytes"
	"cmp"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/skim"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

// Scripts are read line by line and not by a shell parser, since they are often
// templates too.
var (
	scriptName = regexp.MustCompile(`\.(ba|z|k)?sh(\.(j2|jinja|tpl|tmpl|tftpl|gotmpl|template|erb|in))?$`)
	target     = regexp.MustCompile(`(?:>|\btee(?:\s+-[\w-]+)*\s|\bof=)\s*([^\s<>|&;]+)`)
	appends    = regexp.MustCompile(`(?:>>|\btee\s+(?:-a|--append)\s)\s*([^\s<>|&;]+)`)
	assignment = regexp.MustCompile(`(?m)^[ \t]*(?:export |local |readonly )?(\w+)=(\S*)`)
	applies    = regexp.MustCompile(`(?i)\b(kubectl|oc)\b.*\b(apply|create|replace)\b`)
)

func isScript(name string, data []byte) bool {
	if strings.Contains(name, "sh") && scriptName.MatchString(name) {
		return true
	}
	// A script inside YAML is indented, so its here-documents do not end there.
	return bytes.HasPrefix(data[text.AfterBOM(data):], []byte("#!/")) || len(hereDocuments(data)) > 0
}

// script reads the here-documents of a shell script.
func (r *Reading) script(t *text.Text, origin Origin) {
	if !skim.Scan(t.Bytes).Any(carrying) {
		return
	}
	appended := map[string]bool{} // the files that are built in several steps
	for _, match := range appends.FindAllSubmatch(t.Bytes, -1) {
		appended[string(match[1])] = true
	}
	variables, done := shellVariables{}, text.AfterBOM(t.Bytes)
	for _, h := range hereDocuments(t.Bytes) {
		for _, match := range assignment.FindAllSubmatch(t.Bytes[done:h.body.Start], -1) {
			variables[string(match[1])] = variables.expand(string(match[2]))
		}
		r.commands(t.Slice(text.Span{Start: done, End: h.body.Start}))
		body, origin := h.text(t), origin
		origin.Partial = slices.ContainsFunc(target.FindAllStringSubmatch(h.command, -1), func(match []string) bool {
			return appended[match[1]] && !appends.MatchString(h.command)
		})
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
	if signs := skim.Scan(t.Bytes); signs.Any(skim.Pod|skim.Workload) && signs.Any(skim.Containers) && seemsRelevant(signs, k8s.UnknownRoute) {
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
func (h hereDocument) route(variables shellVariables) k8s.Route {
	for _, match := range target.FindAllStringSubmatch(h.command, -1) {
		if route := k8s.RouteOf(variables.expand(match[1])); route != k8s.UnknownRoute {
			return route
		}
	}
	if applies.MatchString(h.command) {
		return k8s.ThroughAPI
	}
	return k8s.UnknownRoute
}
