package chart

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/lint/internal/text"
)

const lost = "so Helm fails, or writes the pod without its class"

// layoutFault returns the fault of a field whose text is written, but is no field of a pod spec.
func (k *sketch) layoutFault(f field) (Fault, bool) {
	if !f.isInBlockMapping() {
		return Fault{}, false
	}
	if k.repeatsKey(f) {
		name, _ := calleeOf(k.site.call)
		return k.brokenAtSite(fmt.Sprintf("the template %q writes the key %s a second time, %s", name, k8s.ClassKey, lost)), true
	}
	var joins []Fault
	for _, check := range []func(field) (Fault, bool){k.joinAbove, k.joinAtColon, k.joinBelow} {
		if fault, found := check(f); found {
			joins = append(joins, fault)
		}
	}
	if len(joins) > 0 {
		return combined(joins), true
	}
	return k.indentFault(f)
}

// combined returns the first of some faults on one line, with the edits of them all.
func combined(faults []Fault) Fault {
	first := faults[0]
	for _, other := range faults[1:] {
		if len(first.Fix.Edits) > 0 {
			first.Fix.Edits = append(first.Fix.Edits, other.Fix.Edits...)
			first.Fix.Title = "Remove the trim marks"
		}
	}
	slices.SortFunc(first.Fix.Edits, func(a, b text.Edit) int { return a.Start - b.Start })
	first.Fix.Edits = slices.Compact(first.Fix.Edits)
	return first
}

func (k *sketch) brokenAtSite(message string) Fault {
	return Fault{Kind: BrokenTemplate, At: k.siteSpan(), Message: message}
}

func trimFault(mark text.Span, does string) Fault {
	return Fault{
		Kind:    BrokenTemplate,
		At:      mark,
		Message: fmt.Sprintf("this trim mark %s, %s", does, lost),
		Fix:     Fix{Title: "Remove the trim mark", Edits: []text.Edit{{Span: mark}}},
	}
}

// repeatsKey reports whether a helper writes the whole field where only its value is wanted.
func (k *sketch) repeatsKey(f field) bool {
	if k.site.call == nil {
		return false
	}
	if strings.Contains(f.before, keyAndColon) {
		return true
	}
	if len(f.lines) == 0 {
		return false
	}
	above := f.lines[len(f.lines)-1]
	return above.content == keyAndColon && above.column != f.own.column
}

// markBeforeKey returns the trim mark that takes the indentation of the site's key.
func (k *sketch) markBeforeKey() (text.Span, bool) {
	if k.site.call != nil {
		return text.Span{}, false
	}
	file := k.template.file
	mark, found := file.markBefore(k.site.offset)
	return mark, found && file.startsLine(k.site.offset)
}

// joinAbove finds a key that is written at the end of the line above.
func (k *sketch) joinAbove(f field) (Fault, bool) {
	if strings.Trim(f.before, " \t-"+someText+someValue) == "" {
		return Fault{}, false
	}
	does := "joins " + k8s.ClassKey + " to the line above"
	if mark, found := k.markBeforeKey(); found {
		return trimFault(mark, does), true
	}
	// Unknown text may end with the line break and the indentation.
	isCertain := !strings.HasSuffix(strings.TrimRight(f.before, " "), someText)
	if k.site.call != nil && isCertain && k.template.file.startsLine(k.tagStart()) {
		return k.brokenAtSite(fmt.Sprintf("this call %s, %s", does, lost)), true
	}
	return Fault{}, false
}

// tagStart returns the offset of the tag that has the site's call.
func (k *sketch) tagStart() int {
	return max(0, strings.LastIndex(string(k.template.file.data[:k.site.call.Position()]), "{{"))
}

// joinAtColon finds a value that follows the colon without a space.
func (k *sketch) joinAtColon(f field) (Fault, bool) {
	isApart := f.after == "" || text.Space(f.after[0]) || strings.HasPrefix(f.after, someText)
	if isApart || k.site.call != nil {
		return Fault{}, false
	}
	afterColon := k.site.offset + len(keyAndColon)
	if mark, found := k.template.file.markAfter(afterColon); found {
		return trimFault(mark, "joins "+k8s.ClassKey+" and its value into one word"), true
	}
	fault := k.brokenAtSite(fmt.Sprintf("no space follows the colon of %s, %s", k8s.ClassKey, lost))
	fault.Fix = Fix{Title: "Add a space", Edits: []text.Edit{{Span: text.At(afterColon), New: " "}}}
	return fault, true
}

var entryStart = regexp.MustCompile(`^(- |---|[\w./-]+:(\s|$))`)

// joinBelow finds a line that is written at the end of the field's.
func (k *sketch) joinBelow(f field) (Fault, bool) {
	file := k.template.file
	value := ""
	for _, p := range k.between(f.key+len(keyAndColon), f.end) {
		value = strings.TrimLeft(value, " ")
		// A comment may follow a closing quote at once, but not a bare word.
		spoilsValue := strings.HasPrefix(p.text, "#") && strings.HasSuffix(value, someValue)
		isLine := entryStart.MatchString(p.text) || spoilsValue
		if p.node != nil && p.call == nil && isLine && file.startsLine(p.offset) && !strings.HasSuffix(value, someText) {
			if mark, found := file.markBefore(p.offset); found {
				return trimFault(mark, "joins the line below to "+k8s.ClassKey), true
			}
		}
		value += p.text
	}
	return Fault{}, false
}

// indentFault finds a field on a line of its own that is indented wrongly.
func (k *sketch) indentFault(f field) (Fault, bool) {
	var problem string
	switch {
	case strings.Trim(f.before, " \t-") != "":
		return Fault{}, false
	case strings.Contains(f.before, "\t"):
		problem = "is indented with a tab, so Helm cannot parse the manifest"
	case f.breaksIndentation():
		problem = fmt.Sprintf("is indented by %d, which does not fit the lines around it, so Helm cannot parse the manifest", f.own.indent)
	default:
		parent, isLost := k.lostUnder(f)
		if !isLost {
			return Fault{}, false
		}
		problem = fmt.Sprintf("is written %s and not in the pod spec, so the pod has no class", parent)
	}
	if mark, found := k.markBeforeKey(); found && k.isShifted(f) {
		return trimFault(mark, "takes the indentation of "+k8s.ClassKey), true
	}
	return k.brokenAtSite(k8s.ClassKey + " " + problem), true
}

// breaksIndentation reports whether the lines around the field fit without it, and not with it.
func (f field) breaksIndentation() bool {
	if len(f.below) == 0 {
		return !fits(f.own, f.lines)
	}
	withField := append(slices.Clip(f.lines), f.own)
	if !fits(f.own, f.lines) {
		return fits(f.below[0], f.lines)
	}
	return !fits(f.below[0], withField) && fits(f.below[0], f.lines)
}

// isShifted reports whether the key is written in another column than the template shows.
func (k *sketch) isShifted(f field) bool {
	data := k.template.file.data
	return k.site.call != nil || f.own.column != k.site.offset-text.LineStart(data, k.site.offset)
}

// lostUnder says where a workload's field is written, if that is not in its pod spec. It leaves
// to other rules a field that the template plainly shows in a container or around the pod spec.
func (k *sketch) lostUnder(f field) (where string, isLost bool) {
	kind := k8s.KindOf(f.kind())
	ancestors, complete := f.ancestors()
	if !complete || (kind.Category != k8s.Workloads && kind.Category != k8s.Pods) {
		return "", false
	}
	var keys []string
	for _, ancestor := range ancestors {
		if ancestor.content != "" {
			keys = append(keys, ancestor.key())
		}
	}
	if len(keys) == 0 {
		return "at the top level", k.isShifted(f)
	}
	parent := keys[len(keys)-1]
	isFreeForm := parent == "labels" || parent == "annotations" || parent == "matchLabels"
	isUnknown := strings.ContainsAny(strings.Join(keys, ""), someText+someValue+someYAML+`"'`)
	if slices.Equal(keys, kind.Spec) || isFreeForm || isUnknown {
		return "", false
	}
	isInsideSpec := len(keys) > len(kind.Spec) && slices.Equal(keys[:len(kind.Spec)], kind.Spec)
	isPlainMistake := !isInsideSpec || parent == "securityContext" || slices.Contains(k8s.ContainerLists, parent)
	return fmt.Sprintf("under %q", parent), k.isShifted(f) || !isPlainMistake
}
